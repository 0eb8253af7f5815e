// What the whole page shares. Each tab and dialog keeps the rest for itself.

import { positionOf } from "../model/position.js";

/** @import { Move, Position, Scene } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */
/** @typedef {{ title: string, body: () => View }} Dialog */
/** @typedef {{ text: string, isError: boolean }} Notice */

export const state = {
  /** An empty board stands in until the engine answers. */
  position: positionOf({ game: "c4", size: [7, 6], players: 2 }, 0),
  /** The engine's record of the whole game, the moves that can be redone included. */
  record: "",
  /** @type {Move[]} */
  moves: [],
  /** @type {string[]} */
  movers: [],
  /** For each player "person", or a level. */
  seats: ["person", "4"],
  /** Whether the computer waits to be told to move. */
  paused: false,
  hints: false,
  tab: "play",
  /** The id of the position that is a puzzle. */
  puzzle: "",
  /** A step that waits for its cross. @type {Scene["step"]} */
  step: undefined,
  /** The position after a move that is being judged. @type {Position | undefined} */
  trial: undefined,
  /** Work that is too long for a link, kept in the browser's history so that it outlives a reload. @type {Record<string, any>} */
  kept: {},
  /** @type {"starting" | "native" | "wasm" | "lost"} */
  engine: "starting",
  /** Why the engine is lost. */
  loss: "",
  /** Whether something that the person asked for is still under way. */
  busy: true,
  showsConsole: false,
  /** @type {Dialog | undefined} */
  dialog: undefined,
  /** @type {Notice | undefined} */
  notice: undefined,
  /** The last few sentences for screen readers. @type {{ key: number, text: string }[]} */
  spoken: [],
};

let draw = () => {};
let isDue = false;

/** @type {(view: () => void) => void} */
export function drawWith(view) {
  draw = view;
  draw();
}

/** Draws once, before the next frame. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    draw();
  });
}

/** @type {(changes: Partial<typeof state>) => void} */
export function set(changes) {
  Object.assign(state, changes);
  redraw();
}

/** @type {(text: string) => void} */
export function announce(text) {
  set({ spoken: [...state.spoken.slice(-3), { key: (state.spoken.at(-1)?.key ?? 0) + 1, text }] });
}

/** An error stays until it is dismissed or the next move is made. @type {(error: unknown) => void} */
export function complain(error) {
  const text = error instanceof Error ? error.message : String(error);
  set({ notice: { text: text.replace(/^[a-z](?=[a-z]+ )/, (first) => first.toUpperCase()), isError: true } });
}

/** @type {(text: string) => void} */
export function inform(text) {
  const notice = { text, isError: false };
  set({ notice });
  setTimeout(() => state.notice === notice && set({ notice: undefined }), 4000);
}

/** @type {(dialog: Dialog | undefined) => void} */
export const showDialog = (dialog) => set({ dialog, notice: undefined });
