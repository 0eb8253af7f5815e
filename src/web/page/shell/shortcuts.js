// What the whole window listens for: keys, pasted text and dropped files.

import { openFile, openText } from "../game/files.js";
import { press, seek, takeBackStep } from "../game/moves.js";
import { set, state } from "../game/state.js";
import { currentTab } from "../tabs/all.js";

/** @type {Record<string, number>} */
const PLIES = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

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
  } else if (tab.paint) return;
  else if (key in PLIES) seek(PLIES[key]);
  else if (/^[1-9]$/.test(key) && state.position.game === "c4") press(tab, [Number(key)]);
  else return;
  event.preventDefault();
}

/** @type {(event: Event, data: DataTransfer | null) => void} */
function receive(event, data) {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  // A spreadsheet copies its cells both as text and as a picture.
  if (file && (!text || event.type === "drop")) openFile(file);
  else if (text && !isInField(event)) openText(text);
  else return;
  event.preventDefault();
}

export function listen() {
  addEventListener("keydown", onKey);
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
}
