// What lies over the page: the open dialog, notices, and the sentences for screen readers.

import { set, showDialog, state } from "../game/state.js";
import { startEngine } from "../game/tasks.js";
import { actions, button, iconButton } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";

/** @import { View } from "../ui/dom.js" */

function notice() {
  if (!state.notice) return undefined;
  const { text, isError, undo } = state.notice;
  return h(
    "div",
    { key: text, class: classes("notice", isError && "error"), role: isError ? "alert" : "status" },
    h("p", {}, text),
    undo && button("Put it back", undo, { kind: "small" }),
    iconButton("close", "Dismiss", () => set({ notice: undefined })),
  );
}

/** @type {(kind: string, title: string, text: string) => View} */
const strip = (kind, title, text) =>
  h(
    "div",
    { class: `banner ${kind}`, role: kind === "bad" ? "alert" : "status" },
    h("p", {}, h("strong", {}, title), " ", text),
    kind === "bad" && button("Try again", startEngine),
  );

export function banner() {
  const { engine, loss, record } = state;
  if (engine === "lost") return strip("bad", "The engine is not running.", `${loss}${record && " Your game is safe."}`);
  const advice = "To play or analyse it here, open the address that 'crossdrop web' printed in another tab.";
  return engine === "viewer" && strip("", "You can look through this game.", advice);
}

/** The element stays once closed, so that the browser gives the focus back. @type {(element: HTMLDialogElement) => void} */
function follow(element) {
  if (state.dialog && !element.open) element.showModal();
  if (!state.dialog && element.open) element.close();
}

/** @type {() => View} */
function dialog() {
  const close = () => showDialog(undefined);
  const props = {
    "aria-labelledby": "dialog-title",
    drawn: follow,
    oncancel: close,
    // The sheet fills the dialog, with its scrollbar, so only a press outside lands on the dialog itself.
    onmousedown: (/** @type {Event} */ event) => event.target === event.currentTarget && close(),
  };
  const content =
    state.dialog &&
    h(
      "div",
      { key: state.dialog.title, class: "sheet" },
      h(
        "div",
        { class: "heading" },
        h("h2", { id: "dialog-title" }, state.dialog.title),
        iconButton("close", "Close", close),
      ),
      h("div", { class: "body", tabindex: state.dialog.footer ? undefined : 0 }, state.dialog.body()),
      notice(),
      state.dialog.footer && actions(state.dialog.footer()),
    );
  return h("dialog", props, content);
}

export const messages = () => [
  dialog(),
  !state.dialog && notice(),
  h(
    "div",
    { class: "spoken", "aria-live": "polite" },
    state.spoken.map(({ key, text }) => h("p", { key }, text)),
  ),
];
