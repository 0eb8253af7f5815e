// Keeps the game in the page's address. A game that is replaced stays in the browser's history, so Back returns to it.

import { readLink, writeLink } from "../model/link.js";
import { ask } from "./client.js";
import { importRecord, sync } from "./game.js";
import { complain, set, state } from "./state.js";

/** @import { Game } from "../model/types.js" */

/** Browsers refuse a page that rewrites its address more often than this. */
const WRITE_INTERVAL = 110;

/** The record in the current entry of the history. */
let written = "";
let lastWrite = 0;
let timer = 0;

/** The last link of each game, for switching between them. @type {Partial<Record<Game, string>>} */
let latest = history.state?.latest ?? {};

export function currentLink() {
  const { position, record, seats, tab, hints, paused, puzzle } = state;
  const flags = Object.entries({ hints, paused, puzzle: puzzle === position.id }).flatMap(([flag, on]) =>
    on ? flag : [],
  );
  return writeLink({ game: position.game, record, back: position.redo, seats, tab, flags });
}

export async function writeAddress() {
  if (!state.record) return;
  clearTimeout(timer);
  const [record, game, link] = [state.record, state.position.game, await currentLink()];
  latest[game] = link;
  const write = () => {
    const goesOn = record.startsWith(written.trimEnd());
    history[goesOn ? "replaceState" : "pushState"]({ kept: state.kept, latest }, "", link);
    [written, lastWrite] = [record, Date.now()];
  };
  const wait = lastWrite + WRITE_INTERVAL - Date.now();
  if (wait > 0) timer = setTimeout(write, wait);
  else write();
}

/** @type {(fragment: string) => Promise<void>} */
export async function openLink(fragment) {
  const { game, record, back, seats, tab, flags } = await readLink(fragment);
  await importRecord(game, record, back).catch((error) => {
    error.message = `This link holds no game that can be played: ${error.message}`;
    throw error;
  });
  set({ seats, tab, hints: flags.includes("hints"), paused: flags.includes("paused") });
  await sync(game);
  set({ puzzle: flags.includes("puzzle") ? state.position.id : "" });
}

/** Returns to the last game of that kind, or starts one. @type {(game: Game) => Promise<void>} */
export async function switchGame(game) {
  const link = latest[game];
  if (link) return openLink(link);
  await ask(game === "c4" ? "c4 new level=4" : "newgame level=4");
  set({ seats: ["person", "4"], paused: false, tab: "play" });
  await sync(game);
}

/** Call at once when the address changes. Returns the task that opens it. */
export function followAddress() {
  const [fragment, kept] = [location.hash, history.state?.kept];
  clearTimeout(timer);
  return async () => {
    written = "";
    if (kept) set({ kept });
    try {
      if (fragment.length > 1) await openLink(fragment);
    } catch (error) {
      if (state.record) throw error;
      complain(error);
    }
    if (state.record) return;
    latest = {};
    await switchGame("c4");
  };
}
