// What the whole window listens for: keys, pasted text and dropped files.

import { openFiles, openText } from "../game/files.js";
import { press, seek, takeBackStep } from "../game/moves.js";
import { set, state } from "../game/state.js";
import { startEngine } from "../game/tasks.js";
import { GAMES } from "../model/games.js";
import { currentTab } from "../tabs/all.js";
import { isEcho } from "../ui/controls.js";

/** @type {Record<string, () => void>} */
const STEPS = {
  ArrowLeft: seek.previous,
  ArrowRight: seek.next,
  ArrowUp: seek.above,
  ArrowDown: seek.below,
  Home: seek.first,
  End: seek.last,
};

/** @type {(event: Event) => boolean} */
const isInField = ({ target }) =>
  target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select");

/** @type {(event: KeyboardEvent) => void} */
function onKey(event) {
  const [{ key }, tab] = [event, currentTab()];
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isInField(event) || state.dialog)
    return;
  if (key === "Escape") {
    takeBackStep();
    set({ notice: undefined });
  } else if (tab.board?.()) return;
  // With no other line to go to, these keys scroll as usual.
  else if (/Up|Down/.test(key) && (state.tree.at.parent?.children.length ?? 0) < 2) return;
  else if (key in STEPS) STEPS[key]();
  else if (/^[1-9]$/.test(key) && GAMES[state.position.game].hasColumns) isEcho(event) || press(tab, [Number(key)]);
  else return;
  event.preventDefault();
}

/** @type {(event: Event, data: DataTransfer | null) => void} */
function receive(event, data) {
  const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain")];
  // A spreadsheet copies its cells both as text and as a picture.
  if (files.length && (!text || event.type === "drop")) openFiles(files);
  else if (text && !isInField(event)) openText(text);
  else return;
  event.preventDefault();
}

export function listen() {
  addEventListener("keydown", onKey);
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  // Another tab may have been opened with the token.
  addEventListener("storage", () => state.engine === "viewer" && startEngine());
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
}
