// All that the page remembers, and the call that draws it again.

import { blank } from "../model/setup.js";
import { treeOf } from "../model/tree.js";
import { capitalised } from "../model/words.js";

/** @import { Claim, Game, GradedMove, Key, Line, Move, Position, Replies, Scene, Setup } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */
/** @typedef {{ title: string, body: () => View, footer?: () => View }} Dialog */
/** @typedef {{ text: string, isError: boolean, undo?: () => void }} Notice */
/** @typedef {{ start: string, moves: GradedMove[], accuracy: Record<string, number> }} Review */
/** @typedef {{ move: Move, why: Replies["why"] }} Guess A move tried in a retry or a puzzle, and the verdict on it. */
/** @typedef {{ setup: Setup, walls: string, seats: string[], first: string }} NewGameForm */
/** @typedef {"columnsandplayers" | "notstackedteammates" | "notdiagonalteammates" | "fewestdrops"} Query */

/** Work that no link holds. It is kept in the browser's history, so that it outlives a reload. */
const kept = {
  /** The last link of each game. @type {Partial<Record<Game, string>>} */
  links: {},
  /** @type {Partial<Record<Game, Review>>} */
  reviews: {},
  /** What is drawn in Edit, with any part that its size hides. @type {Partial<Record<Game, Setup>>} */
  drafts: {},
  queriesUseDrawing: false,
  /** How far the puzzle with this id has been solved. @type {{ id: string, moves: Move[], isSolved: boolean } | undefined} */
  solving: undefined,
  /** Files that were opened together, and wait their turn. @type {{ name: string, text: string }[]} */
  files: [],
};

/** The game, as the engine holds it. */
const game = {
  /** An empty board stands in until the engine answers. @type {Position} */
  position: { ...blank("c4", [7, 6]), id: "", ply: 0, targets: [], line: [] },
  tree: treeOf({ nodes: [], movers: [], comments: [], at: 0 }, ""),
  record: "",
  /** Whether something was replaced or deleted since the address was written. */
  isReplaced: false,
  /** For each player "person", or a level. */
  seats: ["person", "4"],
  /** Whether a coin chose who started. */
  tossed: false,
  /** Whether the computer waits to be told to move. */
  paused: false,
  hints: false,
  showsClaims: false,
  /** @type {Claim[] | undefined} */
  claims: undefined,
  /** A step that waits for its cross. @type {Scene["step"]} */
  step: undefined,
  /** A position that is shown in place of the game's, and is not in the tree. @type {Position | undefined} */
  preview: undefined,
};

/** What each tab keeps. An `id` is that of the position which the rest is about. */
const tabs = {
  play: { hinted: "", takenBack: "", movedTo: "" },
  /** @type {{ id: string, lines: Line[], depth: number, searches: number[], pointed?: Line }} */
  analysis: { id: "", lines: [], depth: 0, searches: [] },
  /** The bar keeps these until the next answer, so that it glides. @type {Record<string, number>} */
  chances: {},
  review: { progress: 0, isStopped: false, revealed: "" },
  /** @type {{ id: string, fault: GradedMove, guess?: Guess, isShown?: boolean } | undefined} */
  retry: undefined,
  puzzles: { difficulty: "2", isLooking: false },
  /** @type {{ id: string, guess?: Guess, answer?: Move }} */
  puzzle: { id: "" },
  /** A player, "x", or "" to erase. */
  brush: "x",
  query: { name: "fewestDrops", player: "1" },
  /** @type {{ id: string, board?: Setup, flaw?: string, replies: Partial<Pick<Replies, Query>>, paths: number[][], limit: number, shown: number }} */
  answers: { id: "", replies: {}, paths: [], limit: 0, shown: 0 },
};

const dialogs = {
  /** @type {Dialog | undefined} */
  dialog: undefined,
  /** @type {NewGameForm} */
  newGame: { setup: game.position, walls: "none", seats: [], first: "" },
  open: { text: "", game: "", keys: "" },
  share: { link: "", format: "game", text: "" },
};

const shell = {
  tab: "play",
  /** The space that the styles leave for the board. */
  space: { width: 600, height: 600 },
  zoom: { shape: "", factor: 1 },
  /** The spots with the keyboard's focus, under the pointer, and where the pointer went down. */
  pointer: { cursor: "", hover: "", origin: "" },
  /** How many moves the board showed last, since only a move forward falls. */
  shownPly: 0,
  /** The comment being written. @type {{ id: string, text: string } | undefined} */
  writing: undefined,
  /** `recalled` is a place in `typed`. The log `follows` new lines while it is scrolled to its end. */
  console: { isOpen: false, text: "", typed: /** @type {string[]} */ ([]), recalled: 0, showsAll: true, follows: true },
  /** @type {Notice | undefined} */
  notice: undefined,
  /** The last few sentences for screen readers. @type {{ key: number, text: string }[]} */
  spoken: [],
};

export const state = {
  ...game,
  ...tabs,
  ...dialogs,
  ...shell,
  /** @type {typeof kept} */
  kept: { ...kept, ...history.state?.kept },
  /** A viewer can only go through a game. @type {"starting" | "native" | "wasm" | "viewer" | "lost"} */
  engine: "starting",
  /** Why the engine is lost. */
  loss: "",
  /** Each game's keys, as the engine declares them. @type {Record<Game, Key[]>} */
  keys: { c4: [], isola: [] },
  /** Whether something that the person asked for is still under way. */
  busy: true,
};

const frame = { draw() {}, isDue: false };

/** @type {(draw: () => void) => void} */
export function drawWith(draw) {
  frame.draw = draw;
  draw();
}

/** Draws once, before the next frame. */
export function redraw() {
  if (frame.isDue) return;
  frame.isDue = true;
  requestAnimationFrame(() => {
    frame.isDue = false;
    frame.draw();
  });
}

/** Changes a part of the state. @type {<Part extends object>(part: Part, changes: Partial<Part>) => void} */
export function update(part, changes) {
  Object.assign(part, changes);
  redraw();
}

/** @type {(changes: Partial<typeof state>) => void} */
export const set = (changes) => update(state, changes);

/** @type {(text: string) => void} */
export function announce(text) {
  set({ spoken: [...state.spoken.slice(-3), { key: (state.spoken.at(-1)?.key ?? 0) + 1, text }] });
}

/** An error stays until it is dismissed or something else succeeds. @type {(error: unknown) => void} */
export function complain(error) {
  const text = error instanceof Error ? error.message : String(error);
  set({ notice: { text: capitalised(text), isError: true } });
}

/** @type {(text: string, undo?: () => void) => void} */
export function inform(text, undo) {
  const notice = { text, isError: false, undo };
  set({ notice });
  setTimeout(() => state.notice === notice && set({ notice: undefined }), undo ? 10_000 : 4000);
}

/** @type {(dialog: Dialog | undefined) => void} */
export const showDialog = (dialog) => set({ dialog, notice: undefined });
