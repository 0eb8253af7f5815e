// The board on the screen as a link, a record or a board file.

import { currentLink } from "../game/address.js";
import { ask } from "../game/client.js";
import { onShownBoard, showsDrawing } from "../game/drawing.js";
import { copy, download, withHumans } from "../game/files.js";
import { readRecord } from "../game/game.js";
import { showDialog, state, update } from "../game/state.js";
import { act } from "../game/tasks.js";
import { GAMES } from "../model/games.js";
import { button, field, note, select, textBox } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @type {(format: string) => Promise<void>} */
async function prepare(format) {
  const [record, { text }] = await onShownBoard(() => Promise.all([readRecord(), ask("export", `format=${format}`)]));
  const link = new URL(await currentLink(record), location.href).href;
  update(state.share, { link, format, text: withHumans(text) });
}

/** @type {(format: string) => void} */
function choose(format) {
  update(state.share, { format, text: "" });
  act(() => prepare(format));
}

function body() {
  const { link, format, text } = state.share;
  const choices = Object.entries(GAMES[state.position.game].formats).map(([format, [label]]) => [format, label]);
  const onfocus = (/** @type {{ target: HTMLInputElement }} */ { target }) => target.select();
  const linkBox = textBox("input", link, () => {}, { readonly: true, onfocus });
  return [
    h(
      "div",
      { class: "row end" },
      field(showsDrawing() ? "Link to your drawing" : "Link to this game", linkBox),
      button("Copy link", () => copy(link), { icon: "copy", kind: "primary" }),
    ),
    state.engine !== "wasm" &&
      note("This address works on your computer. Anyone else can paste it into their own Crossdrop page."),
    field("Format", select(choices, format, choose)),
    textBox("textarea", text, () => {}, { readonly: true, rows: 9, wrap: "off", "aria-label": "The file's text" }),
  ];
}

function footer() {
  const { format, text } = state.share;
  const [, name] = GAMES[state.position.game].formats[format];
  return [
    button("Download", () => download(name, text), { icon: "download", off: !text }),
    button("Copy text", () => copy(text), { icon: "copy", off: !text }),
  ];
}

export const showShare = () =>
  act(async () => {
    // The record is at hand even when the engine is lost.
    if (showsDrawing()) await prepare("game");
    else
      state.share = {
        link: new URL(await currentLink(), location.href).href,
        format: "game",
        text: withHumans(state.record),
      };
    showDialog({ title: "Share", body, footer });
  });
