// Opening a file or pasted text.

import { openFile, openText } from "../game/files.js";
import { redraw } from "../game/state.js";
import { GAMES } from "../model/words.js";
import { actions, button, field, note, select, textBox } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @import { Game } from "../model/types.js" */

const form = { text: "", game: "", keys: "" };

/** @type {(name: keyof typeof form) => (value: string) => void} */
const setter = (name) => (value) => {
  form[name] = value;
  redraw();
};

const hints = () => ({ game: /** @type {Game} */ (form.game) || undefined, keys: form.keys.trim() });

/** @type {(event: { target: HTMLInputElement }) => void} */
function onchange({ target }) {
  if (target.files?.[0]) openFile(target.files[0], hints());
  // So that the same file can be chosen again once it is mended.
  target.value = "";
}

const body = () => [
  h(
    "label",
    { class: "dropzone" },
    icon("open"),
    h("b", {}, "Choose a file"),
    h("small", {}, "or drop one anywhere on the page"),
    h("input", { type: "file", onchange }),
  ),
  field(
    "Or paste a board, a record or a link",
    textBox("textarea", form.text, setter("text"), {
      rows: 7,
      placeholder: "[x,-,-,-,-,x].\n[x,-,1,2,-,x].\n[x,x,x,x,x,x].",
    }),
  ),
  h(
    "details",
    {},
    h("summary", {}, "If the file leaves a doubt"),
    h(
      "div",
      { class: "fields wide" },
      field("Read it as", select([["", "Either game"], ...Object.entries(GAMES)], form.game, setter("game"))),
      field("Connect Four keys", textBox("input", form.keys, setter("keys"), { placeholder: "size=7x6 layout=rows" })),
    ),
    note("The keys are players, connect, teams, turn, size and layout."),
  ),
  actions(
    button("Open the text", () => openText(form.text, hints()), { kind: "primary large", off: !form.text.trim() }),
  ),
];

export const openDialog = { title: "Open", body };
