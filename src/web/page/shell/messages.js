// What lies over the page: the open dialog, notices, and the sentences for screen readers.

import { set, showDialog, state } from "../game/state.js";
import { startEngine } from "../game/tasks.js";
import { button, iconButton } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";

/** @import { View } from "../ui/dom.js" */

function notice() {
  if (!state.notice) return undefined;
  const { text, isError } = state.notice;
  return h(
    "div",
    { key: text, class: classes("notice", isError && "error"), role: isError ? "alert" : "status" },
    h("p", {}, text),
    iconButton("close", "Dismiss", () => set({ notice: undefined })),
  );
}

export const lossBanner = () =>
  state.engine === "lost" &&
  h(
    "div",
    { class: "banner", role: "alert" },
    h("p", {}, h("strong", {}, "The engine is not running. "), state.loss, state.record && " Your game is safe."),
    button("Try again", startEngine),
  );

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
      state.dialog.body(),
      notice(),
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
