// The protocol's traffic, and a box for typing commands.

import { ask, isSearching, Refusal, sendLong, traffic } from "../game/client.js";
import { keepUndone, readRecord, sync } from "../game/game.js";
import { set, state, update } from "../game/state.js";
import { act, isWanted } from "../game/tasks.js";
import { GAME_NAMES, GAMES } from "../model/games.js";
import { readLink } from "../model/link.js";
import { currentTab } from "../tabs/all.js";
import { button, iconButton, textBox, toggle } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";

/** @import { Game } from "../model/types.js" */

const own = state.console;

export const toggleConsole = () => update(own, { isOpen: !own.isOpen, follows: true });

/** A fresh engine has only the game on the board, and a command may be for the other. @type {(game: Game) => Promise<string[] | undefined>} */
async function bringBack(game) {
  const fragment = state.kept.links[game];
  if (!fragment) return undefined;
  const { record, seats } = await readLink(fragment);
  if (record !== (await readRecord(game))) await ask("import", JSON.stringify(record), game);
  return seats;
}

/**
 * The board turns to a game only if the commands change it. The computer then waits, so that their replies stay true.
 * @type {(commands: string[]) => Promise<void>}
 */
async function obey(commands) {
  const other = GAME_NAMES.filter((game) => game !== state.position.game)[0];
  const seats = (await bringBack(other)) ?? state.seats;
  const [before, { id }] = [await readRecord(other), state.position];
  for (const [index, command] of commands.entries()) {
    if (index && isWanted()) break;
    await sendLong(command, undefined, true).catch((error) => error instanceof Refusal || Promise.reject(error));
  }
  const game = before === (await readRecord(other)) ? state.position.game : other;
  if (game === other) set({ seats });
  await keepUndone(game);
  await sync(game);
  if (id !== state.position.id) set({ paused: true });
}

function stop() {
  currentTab().stop?.();
  act();
}

/** @type {(event: Event) => void} */
function submit(event) {
  event.preventDefault();
  const text = own.text.trim();
  if (!text) return;
  update(own, { text: "", recalled: own.typed.push(text), follows: true });
  if (text.toLowerCase() === "stop") stop();
  else act(() => obey(text.split(/\s*[\r\n]\s*/)));
}

/** @type {(event: KeyboardEvent) => void} */
function onkeydown(event) {
  if (event.key === "Enter" && !event.shiftKey) return submit(event);
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || (own.text.includes("\n") && own.text !== own.typed[own.recalled])) return;
  event.preventDefault();
  const recalled = Math.max(0, Math.min(own.typed.length, own.recalled + step));
  update(own, { recalled, text: own.typed[recalled] ?? "" });
}

function log() {
  const props = {
    class: "log",
    role: "log",
    "aria-label": "Protocol traffic",
    "aria-live": own.showsAll ? "off" : "polite",
    tabindex: 0,
    onscroll(/** @type {{ target: Element }} */ { target }) {
      own.follows = target.scrollHeight - target.scrollTop - target.clientHeight < 30;
    },
    drawn: (/** @type {Element} */ list) => own.follows && list.scrollTo(0, list.scrollHeight),
  };
  const lines = traffic.filter((line) => own.showsAll || line.isTyped);
  return h(
    "div",
    props,
    lines.map(({ key, kind, text, isTyped }) => h("div", { key, class: classes(kind, isTyped && "typed") }, text)),
  );
}

export function consoleDrawer() {
  const input = {
    "aria-label": "Command",
    placeholder: GAMES[state.position.game].examples,
    rows: Math.min(4, own.text.split("\n").length),
    onkeydown,
    drawn: (/** @type {HTMLElement} */ box, /** @type {boolean} */ isNew) => isNew && box.focus(),
  };
  return h(
    "section",
    { class: "console", "aria-label": "Console" },
    h(
      "div",
      { class: "heading" },
      h("h2", {}, "Console"),
      h("span", { class: "note" }, state.engine === "wasm" ? "WebAssembly engine" : "Native engine"),
      toggle("Only mine", !own.showsAll, (isOn) => update(own, { showsAll: !isOn })),
      iconButton("close", "Close the console", toggleConsole),
    ),
    log(),
    h(
      "form",
      { onsubmit: submit },
      textBox("textarea", own.text, (text) => update(own, { text }), input),
      button("Send", () => {}, { type: "submit" }),
      button("Stop", stop, { off: !isSearching() }),
    ),
  );
}
