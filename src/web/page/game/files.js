// Opening boards, records and links, and saving text.

import { GAMES } from "../model/games.js";
import { linkIn } from "../model/link.js";
import { puzzleOf } from "../model/tree.js";
import { plural, variationText } from "../model/words.js";
import { openLink } from "./address.js";
import { ask, Refusal } from "./client.js";
import { sync } from "./game.js";
import { complain, inform, set, state } from "./state.js";
import { act } from "./tasks.js";

/** @import { Game } from "../model/types.js" */
/** @typedef {{ game?: Game, keys?: string }} Hints What the person says of a file: its game, and keys of `load`. */

/** The engine reads no larger file. The browser's history must hold the files that wait, so together they are no larger. */
const LARGEST_FILE = 2 << 20;
const QUOTED_CHARACTERS = 80;

/** Reads UTF-8, or UTF-16 with a byte-order mark, as `load` does. @type {(file: File) => Promise<string>} */
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.onerror = () => reject(new Error(`Could not read ${file.name}.`));
    reader.readAsText(file);
  });

/** @type {(text: string, hints: Hints) => Promise<Game>} */
async function importText(text, { game, keys = "" }) {
  const quoted = JSON.stringify(text);
  const own = game ?? (await ask("detect", quoted, "isola")).game;
  await ask("import", `${keys} ${quoted}`, own);
  return own;
}

/** Every seat is a person's, unless the record's note lists those that are. @type {(record: string) => string[]} */
function seatsIn(record) {
  const [humans, level] = [/^# Humans: (.*)/m.exec(record)?.[1], /\blevel=(\d+|random)/.exec(state.tree.start)?.[1]];
  return state.position.players.map((player) => (!humans || humans.includes(player) ? "person" : (level ?? "10")));
}

/** Adds that note to a game against the computer. @type {(record: string) => string} */
export function withHumans(record) {
  const humans = state.position.players.filter((_, seat) => state.seats[seat] === "person");
  const isMixed = humans.length > 0 && humans.length < state.seats.length;
  return isMixed ? record.replace(/^# crossdrop game .*\n/, `$&# Humans: ${humans.join(",")}\n`) : record;
}

/** @type {(file: { name: string, text: string }, hints?: Hints) => Promise<void>} */
async function open({ name, text }, hints = {}) {
  const fragment = linkIn(text);
  if (fragment) return openLink(fragment).then(() => set({ dialog: undefined }));
  const game = await importText(text, hints).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    const line = error.line && text.split(/\r\n?|\n/)[error.line - 1]?.trim();
    const quotation = line ? `\nThat line reads: ${line.slice(0, QUOTED_CHARACTERS)}` : "";
    throw new Error(`Could not open ${name}: ${error.message}${quotation}`);
  });
  await sync(game);
  const { tree, seats, tab } = state;
  set({
    seats: tree.root.children.length ? seatsIn(text) : seats,
    tab: puzzleOf(tree) === tree.at ? "puzzle" : ["edit", "puzzle"].includes(tab) ? "play" : tab,
    ...{ paused: true, tossed: false, isReplaced: true, dialog: undefined },
  });
  state.kept.queriesUseDrawing = false;
  inform(`Opened ${GAMES[game].title}, ${variationText(state.position)}.`);
}

/** @type {(text: string, hints?: Hints) => void} */
export const openText = (text, hints) => act(() => open({ name: "the text", text }, hints));

/** Opens the first file. The others wait for `openNextFile`. @type {(files: File[], hints?: Hints) => void} */
export function openFiles(files, hints) {
  const what = files.length > 1 ? plural(files.length, "file") : files[0].name;
  if (files.reduce((sum, { size }) => sum + size, 0) > LARGEST_FILE)
    return complain(`Could not open ${what}: that is more than the 2 MB of the largest record.`);
  const sorted = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  act(async () => {
    const texts = await Promise.all(sorted.map(textOf));
    const [first, ...others] = sorted.map(({ name }, index) => ({ name, text: texts[index] }));
    state.kept.files = others;
    await open(first, hints);
  });
}

export function openNextFile() {
  const file = state.kept.files.shift();
  if (file) act(() => open(file));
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
