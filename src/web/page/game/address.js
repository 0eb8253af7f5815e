// Keeps the game in the page's address. A game that is replaced stays in the browser's history, so Back returns to it.

import { readLink, writeLink } from "../model/link.js";
import { ask } from "./client.js";
import { keepUndone, markAsPuzzle, reworded, sync } from "./game.js";
import { complain, set, state } from "./state.js";

/** @import { Game } from "../model/types.js" */

/** Browsers refuse a page that rewrites its address more often than this. */
const WRITE_INTERVAL = 110;

/** The parts of the state that a link turns on, by their names in it. */
const FLAGS = /** @type {const} */ ({ hints: "hints", paused: "paused", claims: "showsClaims", toss: "tossed" });

/** An entry of the history that has just been reached holds no earlier game to keep. */
const entry = { isFresh: true, lastWrite: 0, timer: 0 };

export function currentLink(record = state.record, tab = state.tab) {
  const flags = Object.entries(FLAGS).flatMap(([flag, name]) => (state[name] ? flag : []));
  return writeLink({ game: state.position.game, record, seats: state.seats, tab, flags });
}

export async function writeAddress() {
  if (!state.record) return;
  clearTimeout(entry.timer);
  const link = await currentLink();
  state.kept.links[state.position.game] = link;
  const write = () => {
    history[state.isReplaced && !entry.isFresh ? "pushState" : "replaceState"]({ kept: state.kept }, "", link);
    [state.isReplaced, entry.isFresh, entry.lastWrite] = [false, false, Date.now()];
  };
  const wait = entry.lastWrite + WRITE_INTERVAL - Date.now();
  if (wait > 0) entry.timer = setTimeout(write, wait);
  else write();
}

/** @type {(fragment: string) => Promise<void>} */
export async function openLink(fragment) {
  const { game, record, back, seats, tab, flags } = await readLink(fragment);
  try {
    await ask("import", JSON.stringify(record), game).catch(reworded({ ...state.position, game }));
    if (back) await ask("undo", back, game).then(() => keepUndone(game));
  } catch (error) {
    if (error instanceof Error) error.message = `This link holds no game that can be played: ${error.message}`;
    throw error;
  }
  for (const [flag, name] of Object.entries(FLAGS)) state[name] = flags.includes(flag);
  set({ seats, tab, notice: undefined, isReplaced: true });
  await sync(game);
  // Version 1 marked a puzzle in the link, not in the record.
  if (flags.includes("puzzle")) await markAsPuzzle();
}

/** Returns to the last game of that kind, or starts one. @type {(game: Game) => Promise<void>} */
export async function switchGame(game) {
  const link = state.kept.links[game];
  if (link) return openLink(link);
  await ask("new", "level=4", game);
  set({ seats: ["person", "4"], paused: false, tossed: false, tab: "play" });
  await sync(game);
}

/** Call at once when the address changes. Returns the task that opens it. */
export function followAddress() {
  const fragment = location.hash;
  clearTimeout(entry.timer);
  return async () => {
    entry.isFresh = true;
    try {
      if (fragment.length > 1) await openLink(fragment);
    } catch (error) {
      if (state.record) throw error;
      await switchGame("c4");
      complain(error);
    }
    if (!state.record) await switchGame("c4");
  };
}
