// The board, fitted to the window, with the line above it and the evaluation bar.

import { drawConnect4 } from "../board/connect4.js";
import { drawIsola } from "../board/isola.js";
import { listeners } from "../board/spots.js";
import { drag, mayMove, press, takeBackStep } from "../game/moves.js";
import { set, state, update } from "../game/state.js";
import { keyOf } from "../model/cells.js";
import { GAMES } from "../model/games.js";
import { lookOf, playerName, statusText, variationText } from "../model/words.js";
import { button, iconButton } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { token } from "../ui/pieces.js";

/** @import { Scene, Setup, Tab } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

/** Pixels to a cell. Zooming is offered for cells smaller than a fingertip. */
const [FINGERTIP, LARGEST_CELL] = [30, 124];
const ZOOM_STEP = 1.6;

const BOARDS = { c4: drawConnect4, isola: drawIsola };

const ruler = new ResizeObserver(([{ contentRect }]) =>
  set({ space: { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) } }),
);

/** Keeps the middle of the view where it is. @type {(factor: number) => void} */
function zoomBy(factor) {
  const view = /** @type {HTMLElement} */ (document.querySelector(".viewport"));
  const x = (view.scrollLeft + view.clientWidth / 2) * factor;
  const y = (view.scrollTop + view.clientHeight / 2) * factor;
  update(state.zoom, { factor: Math.max(1, state.zoom.factor * factor) });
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
  const { step, record, preview } = state;
  const position = preview ?? state.position;
  const player = tab.board?.() ? undefined : (position.turn ?? position.winner);
  const words = step ? "Cross a square" : (tab.headline?.() ?? statusText(position));
  return h(
    "div",
    { class: "headline" },
    player && token(position, player),
    h("h2", {}, record ? words : "Starting the engine…"),
    step ? button("Take back", takeBackStep, { icon: "undo", kind: "small terse" }) : h("p", {}, variationText(setup)),
    extra,
  );
}

/** @type {(tab: Tab) => Scene} */
function sceneOf(tab) {
  const { preview, position, step, claims } = state;
  const setup = tab.board?.() ?? preview ?? position;
  const mode = tab.paint ? "paint" : mayMove(tab) ? "move" : "look";
  const overlay = (!preview && tab.overlay?.()) || {};
  return { setup, mode, overlay, step, claims: setup === position && tab.showsMoves?.() ? claims : undefined };
}

/** @type {(tab: Tab) => View} */
export function stage(tab) {
  const [scene, space] = [sceneOf(tab), state.space];
  const { setup } = scene;
  const { width, height, view } = BOARDS[setup.game](scene, space);
  const shape = `${setup.game} ${keyOf(setup.size)}`;
  if (state.zoom.shape !== shape) state.zoom = { shape, factor: 1 };
  const fit = Math.min(space.width / width, space.height / height, LARGEST_CELL / 100);
  const [isZoomed, scale] = [state.zoom.factor > 1.01, fit * state.zoom.factor];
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
    "aria-label": `${GAMES[setup.game].title} board, ${variationText(setup)}`,
  };
  const viewport = {
    class: classes("viewport", isZoomed && "zoomed"),
    style: `max-width:${space.width}px;max-height:${space.height}px`,
    ...listeners(setup.size[0], {
      press: (cell) => press(tab, cell),
      sweep: (cell) => tab.paint?.(cell, true),
      drag: (from, to) => drag(tab, from, to),
    }),
  };
  return h(
    "section",
    {
      class: "stage",
      "aria-label": "Board",
      style: `--board:${Math.min(space.width, board.width)}px;--cell:${100 * scale}px`,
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
      h("div", viewport, h("svg", board, view)),
    ),
  );
}
