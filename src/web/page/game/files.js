// Opening boards, records and links, and saving text.

import { base64 } from "../model/link.js";
import { GAMES, variationText } from "../model/words.js";
import { openLink } from "./address.js";
import { ask, Refusal } from "./client.js";
import { inGame, sync } from "./game.js";
import { complain, inform, set, state } from "./state.js";
import { act } from "./tasks.js";

/** @import { Game } from "../model/types.js" */
/** @typedef {{ game?: Game, keys?: string }} Hints What the person says of a file: its game, and keys of `load`. */

/** In base64 this fills the longest line that the engine reads. */
const LARGEST_FILE = 740_000;

/** Lets each game try, the current one first. @type {(words: string, name: string, hints: Hints) => Promise<void>} */
async function importAny(words, name, { game, keys = "" }) {
  const current = state.position.game;
  /** @type {Game[]} */
  const games = game ? [game] : [current, current === "c4" ? "isola" : "c4"];
  const reasons = [];
  for (const game of games) {
    try {
      await ask(inGame(`import ${game === "c4" && keys ? `${keys} ` : ""}${words}`, game));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reasons.push(`As ${GAMES[game]}: ${error.message}`);
      continue;
    }
    await sync(game);
    set({ paused: true, dialog: undefined, tab: ["edit", "puzzle"].includes(state.tab) ? "play" : state.tab });
    return inform(`Opened ${GAMES[game]}, ${variationText(state.position)}.`);
  }
  throw new Error([`Could not open ${name}.`, ...reasons].join("\n"));
}

/** @type {(text: string, hints?: Hints) => void} */
export function openText(text, hints = {}) {
  const fragment = /^\s*(?:https?:\S*)?(#game=\S*)\s*$/.exec(text)?.[1];
  act(async () => {
    if (!fragment) return importAny(JSON.stringify(text), "the text", hints);
    await openLink(fragment);
    set({ dialog: undefined, notice: undefined });
  });
}

/** The engine gets the bytes, since it knows the encodings. @type {(file: File, hints?: Hints) => void} */
export function openFile(file, hints = {}) {
  if (file.size > LARGEST_FILE) complain(`Could not open ${file.name}: the page reads at most 740 kB.`);
  else act(async () => importAny(`encoding=base64 "${base64(await file.arrayBuffer())}"`, file.name, hints));
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @type {(text: string) => Promise<void>} */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    inform("Copied.");
  } catch {
    complain("The browser would not copy. Select the text and copy it yourself.");
  }
}
