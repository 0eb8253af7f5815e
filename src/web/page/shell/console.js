// The protocol's traffic, and a line for typing commands.

import { askTyped, isSearching, Refusal, traffic } from "../game/client.js";
import { sync } from "../game/game.js";
import { redraw, set, state } from "../game/state.js";
import { act } from "../game/tasks.js";
import { button, iconButton, textBox, toggle } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";

/** @import { Reply } from "../model/types.js" */

let text = "";
/** @type {string[]} */
const typed = [];
/** The place in `typed` that the up and down keys have reached. */
let recalled = 0;
let showsAll = true;
/** Whether the log is scrolled to its end, and so follows new lines. */
let follows = true;

export function toggleConsole() {
  follows = true;
  set({ showsConsole: !state.showsConsole });
}

/** The board turns to the game that a reply gives the status of. @type {(command: string) => Promise<void>} */
async function obey(command) {
  /** @type {Reply} */
  const reply = await askTyped(command).catch((error) => (error instanceof Refusal ? {} : Promise.reject(error)));
  if (["turn", "winner", "draw"].some((key) => key in reply)) await sync(/^c4\s/i.test(command) ? "c4" : "isola");
}

/** @type {(event: Event) => void} */
function submit(event) {
  event.preventDefault();
  const command = text.trim();
  if (!command) return;
  [text, recalled, follows] = ["", typed.push(command), true];
  act(command.toLowerCase() === "stop" ? undefined : () => obey(command));
}

/** @type {(event: KeyboardEvent) => void} */
function recall(event) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  recalled = Math.max(0, Math.min(typed.length, recalled + step));
  text = typed[recalled] ?? "";
  redraw();
}

/** @type {(isOn: boolean) => void} */
function filter(isOn) {
  showsAll = !isOn;
  redraw();
}

function log() {
  const props = {
    class: "log",
    role: "log",
    "aria-label": "Protocol traffic",
    "aria-live": showsAll ? "off" : "polite",
    tabindex: 0,
    onscroll(/** @type {{ target: Element }} */ { target }) {
      follows = target.scrollHeight - target.scrollTop - target.clientHeight < 30;
    },
    drawn: (/** @type {Element} */ own) => follows && own.scrollTo(0, own.scrollHeight),
  };
  const lines = traffic.filter((line) => showsAll || line.isTyped);
  return h(
    "div",
    props,
    lines.map(({ key, kind, text, isTyped }) => h("div", { key, class: classes(kind, isTyped && "typed") }, text)),
  );
}

export function consoleDrawer() {
  const input = {
    "aria-label": "Command",
    placeholder: state.position.game === "c4" ? "c4 drop 4, c4 show, help c4…" : "options, show, help…",
    onkeydown: recall,
    drawn: (/** @type {HTMLElement} */ own, /** @type {boolean} */ isNew) => isNew && own.focus(),
  };
  return h(
    "section",
    { class: "console", "aria-label": "Console" },
    h(
      "div",
      { class: "heading" },
      h("h2", {}, "Console"),
      h("span", { class: "note" }, state.engine === "wasm" ? "WebAssembly engine" : "Native engine"),
      toggle("Only mine", !showsAll, filter),
      iconButton("close", "Close the console", toggleConsole),
    ),
    log(),
    h(
      "form",
      { onsubmit: submit },
      textBox("input", text, (value) => (text = value), input),
      button("Send", () => {}, { type: "submit" }),
      button("Stop", () => act(), { off: !isSearching() }),
    ),
  );
}
