// The board, fitted to the window, with the line above it and the evaluation bar.

import { drawConnect4 } from "../board/connect4.js";
import { drawIsola } from "../board/isola.js";
import { listeners } from "../board/spots.js";
import { drag, mayMove, press, takeBackStep } from "../game/moves.js";
import { redraw, state } from "../game/state.js";
import { keyOf } from "../model/position.js";
import { GAMES, lookOf, playerName, statusText, variationText } from "../model/words.js";
import { button, iconButton } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { token } from "../ui/pieces.js";

/** @import { Scene, Setup, Tab } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

/** Pixels to a cell. Zooming is offered for cells smaller than a fingertip. */
const [FINGERTIP, LARGEST_CELL] = [30, 124];
const ZOOM_STEP = 1.6;

/** The space that the styles leave for the board. */
let room = { width: 600, height: 600 };
let zoom = { shape: "", factor: 1 };

const ruler = new ResizeObserver(([{ contentRect }]) => {
  room = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
  redraw();
});

/** Keeps the middle of the view where it is. @type {(factor: number) => void} */
function zoomBy(factor) {
  const view = /** @type {HTMLElement} */ (document.querySelector(".viewport"));
  const x = (view.scrollLeft + view.clientWidth / 2) * factor;
  const y = (view.scrollTop + view.clientHeight / 2) * factor;
  zoom.factor = Math.max(1, zoom.factor * factor);
  redraw();
  requestAnimationFrame(() => view.scrollTo(x - view.clientWidth / 2, y - view.clientHeight / 2));
}

/** @type {(chances: Record<string, number> | undefined) => View} */
function evaluationBar(chances) {
  const { position } = state;
  if (!chances) return h("div", { class: "bar unused" });
  const players = [...position.players].sort((a, b) => lookOf(position, a) - lookOf(position, b));
  const share = (/** @type {string} */ player) => Math.round(100 * (chances[player] ?? 0));
  const label = `Evaluation: ${players.map((player) => `${playerName(position, player)} ${share(player)}%`).join(", ")}`;
  const parts = players.map((player) =>
    h("i", { class: `look-${lookOf(position, player)}`, style: `flex-grow:${share(player)}` }),
  );
  return h("div", { class: "bar", role: "img", "aria-label": label, title: label }, parts);
}

/** @type {(tab: Tab, setup: Setup, extra: View) => View} */
function headline(tab, setup, extra) {
  const { position, step, record } = state;
  const player = tab.board ? undefined : (position.turn ?? position.winner);
  const words = step ? "Now cross a square" : (tab.headline?.() ?? statusText(position));
  return h(
    "div",
    { class: "headline" },
    player && token(position, player),
    h("h2", {}, record ? words : "Starting the engine…"),
    step ? button("Take back", takeBackStep, { icon: "undo", kind: "small" }) : h("p", {}, variationText(setup)),
    extra,
  );
}

/** @type {(tab: Tab) => View} */
export function stage(tab) {
  const setup = tab.board?.() ?? state.trial ?? state.position;
  const mode = tab.paint ? "paint" : mayMove(tab) ? "move" : "look";
  /** @type {Scene} */
  const scene = { setup, mode, overlay: (!state.trial && tab.overlay?.()) || {}, step: state.step };
  const { width, height, view } = setup.game === "c4" ? drawConnect4(scene) : drawIsola(scene, room);
  const shape = `${setup.game} ${keyOf(setup.size)}`;
  if (zoom.shape !== shape) zoom = { shape, factor: 1 };
  const fit = Math.min(room.width / width, room.height / height, LARGEST_CELL / 100);
  const [isZoomed, scale] = [zoom.factor > 1.01, fit * zoom.factor];
  const zoomers = (100 * fit < FINGERTIP || isZoomed) && [
    iconButton("minus", "Zoom out", () => zoomBy(1 / ZOOM_STEP), { off: !isZoomed }),
    iconButton("plus", "Zoom in", () => zoomBy(ZOOM_STEP), { off: 100 * scale > 1.5 * FINGERTIP }),
  ];
  const board = {
    key: shape,
    class: classes("board", setup.game, 100 * scale < 60 && "small"),
    viewBox: `0 0 ${width} ${height}`,
    width: Math.floor(width * scale),
    height: Math.floor(height * scale),
    role: "group",
    "aria-label": `${GAMES[setup.game]} board, ${variationText(setup)}`,
    ...listeners(setup.size[0], {
      press: (cell) => press(tab, cell),
      sweep: (cell) => tab.paint?.(cell, true),
      drag: (from, to) => drag(tab, from, to),
    }),
  };
  const limits = `max-width:${room.width}px;max-height:${room.height}px`;
  return h(
    "section",
    {
      class: "stage",
      "aria-label": "Board",
      style: `--board:${Math.min(room.width, board.width)}px;--cell:${100 * scale}px`,
    },
    h("div", {
      class: "ruler",
      drawn: (/** @type {Element} */ own, /** @type {boolean} */ isNew) => isNew && ruler.observe(own),
    }),
    headline(tab, setup, zoomers),
    h(
      "div",
      { class: `table ${setup.game}` },
      evaluationBar(tab.chances?.()),
      h("div", { class: classes("viewport", isZoomed && "zoomed"), style: limits }, h("svg", board, view)),
    ),
  );
}
