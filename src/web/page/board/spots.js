// The parts of a board that can be pressed. They are one tab stop, and the arrow keys move among them.

import { state, update } from "../game/state.js";
import { cellOf, keyOf } from "../model/cells.js";
import { isEcho } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";

/** @import { Cell } from "../model/types.js" */
/** @import { Props, Tree, View } from "../ui/dom.js" */
/** @typedef {{ cell: Cell, area: number[], label: string, isLive: boolean, preview?: View }} Spot */

/** @type {Record<string, number[]>} */
const DIRECTIONS = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  PageUp: [0, 0, -1],
  PageDown: [0, 0, 1],
};

/** `stop` is the key of the one that Tab reaches. @type {(list: Spot[], stop: string) => Tree} */
export function spots(list, stop) {
  /** @type {(spot: Spot) => View} */
  const spot = ({ cell, area: [x, y, width, height], label, isLive, preview }) => {
    const key = keyOf(cell);
    const named = { role: "button", "aria-label": label, "aria-disabled": !isLive || undefined };
    const props = { key, class: classes("spot", isLive && "live"), "data-cell": key, tabindex: key === stop ? 0 : -1 };
    const shape = { x, y, width, height, rx: 15 };
    if (preview === undefined) return h("rect", { ...props, ...named, ...shape });
    return h("g", { ...props, ...named }, h("rect", shape), preview);
  };
  const [x, y, width, height] = list.find(({ cell }) => keyOf(cell) === state.pointer.cursor)?.area ?? [];
  // Dark on light, so that it shows on any board.
  const ring = (/** @type {string} */ kind) =>
    h("rect", { class: kind, x: x + 3, y: y + 3, width: width - 6, height: height - 6, rx: 14 });
  return h("g", {}, list.map(spot), width && h("g", { class: "cursor" }, ring("halo"), ring("core")));
}

/** @type {(target: EventTarget | null) => string} */
const keyAt = (target) => (target instanceof Element && target.closest(".spot")?.getAttribute("data-cell")) || "";

/** @type {(changes: Partial<typeof state.pointer>) => void} */
const point = (changes) => update(state.pointer, changes);

/** A step past a layer's side goes on in the next layer. @type {(event: KeyboardEvent, width: number) => void} */
function moveCursor(event, width) {
  const cell = cellOf(keyAt(event.target)).map((value, axis) => value + DIRECTIONS[event.key][axis]);
  if (cell.length === 3 && cell[0] > width) [cell[0], cell[2]] = [1, cell[2] + 1];
  if (cell.length === 3 && cell[0] < 1) [cell[0], cell[2]] = [width, cell[2] - 1];
  const next = document.querySelector(`.spot[data-cell="${keyOf(cell)}"]`);
  if (next instanceof SVGElement) next.focus();
}

/**
 * The listeners of a board that is `width` cells wide. They go on a box around it, since an SVG element that listens
 * for the focus becomes a tab stop.
 * @param {number} width
 * @param {{ press: (cell: Cell) => void, sweep: (cell: Cell) => void, drag: (from: Cell, to: Cell) => void }} on
 * @returns {Props}
 */
export const listeners = (width, on) => ({
  onclick: (/** @type {MouseEvent} */ event) =>
    keyAt(event.target) && !isEcho(event) && on.press(cellOf(keyAt(event.target))),
  // A click leaves no focus on the board, so the arrow keys still move through the game.
  onmousedown(/** @type {MouseEvent} */ event) {
    if (!keyAt(event.target)) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    point({ origin: event.button === 0 ? keyAt(event.target) : "" });
  },
  onmouseup(/** @type {MouseEvent} */ { target }) {
    const { origin } = state.pointer;
    if (origin && keyAt(target) && keyAt(target) !== origin) on.drag(cellOf(origin), cellOf(keyAt(target)));
    point({ origin: "" });
  },
  onmouseover(/** @type {MouseEvent} */ { target, buttons }) {
    const [hover, origin] = [keyAt(target), buttons === 1 ? state.pointer.origin : ""];
    if (origin && hover && hover !== origin) for (const key of [origin, hover]) on.sweep(cellOf(key));
    point({ hover, origin });
  },
  onmouseleave: () => point({ hover: "" }),
  onfocusin: (/** @type {FocusEvent} */ { target }) => point({ cursor: keyAt(target) }),
  onfocusout: () => point({ cursor: "" }),
  onkeydown(/** @type {KeyboardEvent} */ event) {
    if (event.altKey || event.ctrlKey || event.metaKey || !keyAt(event.target)) return;
    if (event.key in DIRECTIONS) moveCursor(event, width);
    else if (event.key === "Enter" || event.key === " ") isEcho(event) || on.press(cellOf(keyAt(event.target)));
    else return;
    event.preventDefault();
  },
});
