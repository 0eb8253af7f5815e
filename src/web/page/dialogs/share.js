// The game as a link, a record or a board file.

import { currentLink } from "../game/address.js";
import { ask } from "../game/client.js";
import { copy, download } from "../game/files.js";
import { inGame } from "../game/game.js";
import { showDialog, state } from "../game/state.js";
import { act } from "../game/tasks.js";
import { actions, button, field, note, select, textBox } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** Each game's formats, with their labels and file names. @type {Record<string, Record<string, string[]>>} */
const FORMATS = {
  c4: { game: ["Record of the game", "connect4-game.txt"], board: ["Board, as in the handout", "connect4-board.txt"] },
  isola: {
    game: ["Record of the game", "isola-game.txt"],
    tuples: ["Board as a list of tuples", "isola-tuples.pl"],
    flat: ["Board as a flat list", "isola-flat.pl"],
    rows: ["Board as a list of rows", "isola-rows.pl"],
    facts: ["Board as a fact a square", "isola-facts.pl"],
  },
};

let link = "";
let shown = { format: "game", text: "" };

/** @type {(format: string) => void} */
function choose(format) {
  shown = { format, text: "" };
  act(async () => {
    shown = { format, text: format === "game" ? state.record : (await ask(inGame(`export format=${format}`))).text };
  });
}

function body() {
  const formats = FORMATS[state.position.game];
  const choices = Object.entries(formats).map(([format, [label]]) => [format, label]);
  const onfocus = (/** @type {{ target: HTMLInputElement }} */ { target }) => target.select();
  const off = !shown.text;
  return [
    h(
      "div",
      { class: "row end" },
      field(
        "Link to this game",
        textBox("input", link, () => {}, { readonly: true, onfocus }),
      ),
      button("Copy link", () => copy(link), { icon: "copy", kind: "primary" }),
    ),
    state.engine === "native" &&
      note("This address works on your computer. Anyone else can paste it into their own Crossdrop page."),
    field("Format", select(choices, shown.format, choose)),
    textBox("textarea", shown.text, () => {}, {
      readonly: true,
      rows: 9,
      wrap: "off",
      "aria-label": "The file's text",
    }),
    actions(
      button("Download", () => download(formats[shown.format][1], shown.text), { icon: "download", off }),
      button("Copy text", () => copy(shown.text), { icon: "copy", off }),
    ),
  ];
}

export async function showShare() {
  link = new URL(await currentLink(), location.href).href;
  shown = { format: "game", text: state.record };
  showDialog({ title: "Share", body });
}
