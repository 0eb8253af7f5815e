// Opening files or pasted text.

import { openFiles, openText } from "../game/files.js";
import { showDialog, state, update } from "../game/state.js";
import { GAME_CHOICES } from "../model/games.js";
import { button, field, note, select, textBox } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @import { Game } from "../model/types.js" */

/** @type {(name: keyof typeof state.open) => (value: string) => void} */
const setter = (name) => (value) => update(state.open, { [name]: value });

const hints = () => ({ game: /** @type {Game} */ (state.open.game) || undefined, keys: state.open.keys.trim() });

/** @type {(event: { target: HTMLInputElement }) => void} */
function onchange({ target }) {
  if (target.files?.length) openFiles([...target.files], hints());
  // So that the same file can be chosen again once it is mended.
  target.value = "";
}

const body = () => [
  h(
    "label",
    { class: "dropzone" },
    icon("open"),
    h("b", {}, "Choose a file"),
    h("small", {}, "or several puzzles, or drop them anywhere on the page"),
    h("input", { type: "file", multiple: true, onchange }),
  ),
  field(
    "Or paste a board, moves, a record or a link",
    textBox("textarea", state.open.text, setter("text"), {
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
      field("Read it as", select([["", "Either game"], ...GAME_CHOICES], state.open.game, setter("game"))),
      field("Keys", textBox("input", state.open.keys, setter("keys"), { placeholder: "size=7x6 layout=rows" })),
    ),
    note("An error names the key that would settle it. The keys apply to this file only."),
  ),
];

const footer = () =>
  button("Open the text", () => openText(state.open.text, hints()), {
    kind: "primary large",
    off: !state.open.text.trim(),
  });

export function showOpen() {
  state.open = { text: "", game: "", keys: "" };
  showDialog({ title: "Open", body, footer });
}
