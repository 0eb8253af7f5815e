// Setting up a position. The game changes only when the engine accepts the result.

import { ask } from "../game/client.js";
import { sync } from "../game/game.js";
import { redraw, set, state } from "../game/state.js";
import { act, change } from "../game/tasks.js";
import { keyOf } from "../model/position.js";
import { importCommand, painted } from "../model/setup.js";
import { markName, playerName } from "../model/words.js";
import { actions, button, field, note, select } from "../ui/controls.js";
import { h, memo } from "../ui/dom.js";
import { boardFields, teamSelect } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { token } from "../ui/pieces.js";

/** @import { Cell, Position, Setup, Tab } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

/** A player, "x", or "" to erase. */
let chosenBrush = "x";

/** A draft belongs to the position that it started from. */
const origin = () => `${state.position.ply} ${state.record}`;

const fromPosition = memo(
  (/** @type {Position} */ { game, size, players, teams, connect, marks, fixed, out, turn }) => ({
    ...{ game, size, players, teams, connect, marks, fixed },
    out: turn ? out : [],
    turn: turn ?? players[0],
  }),
);

/** @type {() => Setup} */
const draft = () => (state.kept.draft?.origin === origin() ? state.kept.draft.setup : fromPosition(state.position));

/** @type {(setup: Setup | undefined) => void} */
const keep = (setup) => change({ kept: { ...state.kept, draft: setup && { origin: origin(), setup } } });

const brushes = () => [...draft().players, "x", ""];

const brush = () => (brushes().includes(chosenBrush) ? chosenBrush : "x");

/** A second press with the same brush erases. @type {(cell: Cell, isDragged: boolean) => void} */
function paint(cell, isDragged) {
  const isSame = (draft().marks[keyOf(cell)] ?? "") === brush();
  if (!isSame || !isDragged) keep(painted(draft(), cell, isSame ? "" : brush()));
}

/** @type {(tab: string) => void} */
function apply(tab) {
  act(async () => {
    await ask(importCommand(draft()));
    await sync();
    set({ tab, paused: false, notice: undefined, kept: { ...state.kept, draft: undefined } });
  });
}

/** @type {(mark: string) => View} */
function brushButton(mark) {
  const setup = draft();
  const label = { "": "Erase", x: setup.game === "c4" ? "Wall" : "Cross" }[mark] ?? markName(setup, mark);
  const onclick = () => {
    chosenBrush = mark;
    redraw();
  };
  const picture = setup.players.includes(mark)
    ? token(setup, mark)
    : icon(mark ? (setup.game === "c4" ? "wall" : "close") : "erase");
  return h("button", { type: "button", "aria-pressed": mark === brush(), onclick }, picture, label);
}

function panel() {
  const setup = draft();
  const movers = setup.players.map((player) => [player, playerName(setup, player)]);
  const teams = setup.players
    .slice(1)
    .map((player) => field(`Team of player ${player}`, teamSelect(setup, player, keep)));
  return [
    h("div", { class: "palette", role: "group", "aria-label": "What to place" }, brushes().map(brushButton)),
    note("Press a cell to place it, and again to erase."),
    h("div", { class: "fields" }, boardFields(setup, keep)),
    h(
      "div",
      { class: "fields wide" },
      field(
        "To move",
        select(movers, setup.turn ?? "", (turn) => keep({ ...setup, turn })),
      ),
      setup.game === "c4" && setup.players.length > 2 && teams,
    ),
    actions(
      button("Clear", () => keep({ ...setup, marks: {}, fixed: [], out: [] })),
      button("Revert", () => keep(undefined), { off: setup === fromPosition(state.position) }),
    ),
    actions(
      button("Play from here", () => apply("play"), { kind: "primary" }),
      button("Analyse it", () => apply("analyse")),
      setup.game === "c4" && button("Query it", () => apply("queries")),
    ),
  ];
}

/** @type {Tab} */
export const editTab = { name: "edit", label: "Edit", panel, board: draft, paint, headline: () => "Set up a position" };
