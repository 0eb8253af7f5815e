// Setting up a position. The game changes only when the engine accepts the result.

import { draft, drawing, isDrawn, keepDraft } from "../game/drawing.js";
import { importSetup, sync } from "../game/game.js";
import { complain, set, state } from "../game/state.js";
import { act } from "../game/tasks.js";
import { keyOf } from "../model/cells.js";
import { GAMES } from "../model/games.js";
import { painted } from "../model/setup.js";
import { playerName } from "../model/words.js";
import { actions, button, field, note, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { keyFields, mayTeamUp, teamSelect } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { token } from "../ui/pieces.js";

/** @import { Cell, Setup, Tab } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

/** @type {(changes: Partial<Setup>) => void} */
const change = (changes) => keepDraft({ ...draft(), ...changes });

const brushes = () => [...drawing().players, "x", ""];

const brush = () => (brushes().includes(state.brush) ? state.brush : "x");

/** A second press with the same brush erases. @type {(cell: Cell, isDragged: boolean) => void} */
function paint(cell, isDragged) {
  const isSame = (drawing().marks[keyOf(cell)] ?? "") === brush();
  if (!isSame || !isDragged) keepDraft(painted(draft(), cell, isSame ? "" : brush()));
}

/** @type {(tab: string) => void} */
function apply(tab) {
  act(async () => {
    await importSetup(drawing());
    await sync();
    set({ tab, paused: false });
    keepDraft(undefined);
  });
}

/** @type {(mark: string) => View} */
function brushButton(mark) {
  const setup = drawing();
  const block = mark ? GAMES[setup.game].block : /** @type {const} */ ({ label: "Erase", icon: "erase" });
  const face = setup.players.includes(mark)
    ? [token(setup, mark), playerName(setup, mark)]
    : [icon(block.icon), block.label];
  return h("button", { type: "button", "aria-pressed": mark === brush(), onclick: () => set({ brush: mark }) }, face);
}

/** The drops that a file lists, to be played later. @type {(listed: number[]) => View} */
function dropsField(listed) {
  /** @type {(event: { target: HTMLInputElement }) => void} */
  const onchange = ({ target: { value } }) =>
    /^[\d\s,]*$/.test(value)
      ? change({ listed: value.match(/\d+/g)?.map(Number) ?? [] })
      : complain("The drops are columns, such as 4, 4, 3.");
  // It is keyed by its text, and has no `value`, so that a redraw leaves what is being typed alone.
  const drawn = (/** @type {HTMLInputElement} */ box) => (box.defaultValue = listed.join(", "));
  return field("Drops to play", h("input", { key: `${listed}`, onchange, drawn, placeholder: "None" }));
}

function panel() {
  const setup = drawing();
  // The start squares of a drawing are the ones that it shows.
  const keys = state.keys[setup.game].filter(({ name }) => name !== "homes");
  const movers = setup.players.map((player) => [player, playerName(setup, player)]);
  const mover = select(movers, setup.turn ?? "", (turn) => change({ turn }));
  const teams = setup.players
    .slice(1)
    .map((player) => field(`Team of player ${player}`, teamSelect(setup, player, change)));
  const drops = GAMES[setup.game].hasColumns && dropsField(setup.listed);
  return [
    h("div", { class: "palette", role: "group", "aria-label": "What to place" }, brushes().map(brushButton)),
    note("Press a cell to place it, and again to erase. Your drawing is kept until you play from it."),
    keyFields(keys, setup, change, field("To move", mover), drops, mayTeamUp(keys, setup) && teams),
    actions(
      button("Clear", () => change({ marks: {}, fixed: [], out: [], listed: [] })),
      button("Copy the game's board", () => keepDraft(undefined), { off: !isDrawn() }),
    ),
    actions(
      button("Play from here", () => apply("play"), { kind: "primary" }),
      button("Analyse it", () => apply("analyse")),
    ),
  ];
}

/** @type {Tab} */
export const editTab = {
  name: "edit",
  label: "Edit",
  panel,
  board: drawing,
  paint,
  headline: () => "Set up a position",
};
