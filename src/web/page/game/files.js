// Opening boards, records and links, and saving text.

import { GAMES, variationText } from "../model/words.js";
import { openLink } from "./address.js";
import { ask, Refusal } from "./client.js";
import { inGame, sync } from "./game.js";
import { complain, inform, set, state } from "./state.js";
import { act } from "./tasks.js";

/** @import { Game } from "../model/types.js" */
/** @typedef {{ game?: Game, keys?: string }} Hints What the person says of a file: its game, and keys of `load`. */

/** The engine reads no larger board file. */
const LARGEST_FILE = 2 << 20;

/** Reads the encodings that `load` does. @type {(bytes: Uint8Array) => string} */
function decode(bytes) {
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  const text = new TextDecoder().decode(bytes);
  return text.includes("\ufffd") ? new TextDecoder("windows-1252").decode(bytes) : text;
}

/** Lets each game try, the current one first. @type {(text: string, name: string, hints: Hints) => Promise<void>} */
async function importAny(text, name, { game, keys = "" }) {
  const current = state.position.game;
  /** @type {Game[]} */
  const games = game ? [game] : [current, current === "c4" ? "isola" : "c4"];
  /** @type {string[]} */
  const reasons = [];
  for (const game of games) {
    try {
      await ask(inGame(`import ${game === "c4" && keys ? `${keys} ` : ""}${JSON.stringify(text)}`, game));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!reasons.at(-1)?.endsWith(error.message)) reasons.push(`As ${GAMES[game]}: ${error.message}`);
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
    if (!fragment) return importAny(text, "the text", hints);
    await openLink(fragment);
    set({ dialog: undefined, notice: undefined });
  });
}

/** @type {(file: File, hints?: Hints) => void} */
export function openFile(file, hints = {}) {
  if (file.size > LARGEST_FILE) complain(`Could not open ${file.name}: it is too large to be a board or a record.`);
  else act(async () => importAny(decode(new Uint8Array(await file.arrayBuffer())), file.name, hints));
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
