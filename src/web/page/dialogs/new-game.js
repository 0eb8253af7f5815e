// Choosing a game, its variation and its players.

import { ask } from "../game/client.js";
import { sync } from "../game/game.js";
import { redraw, set, showDialog, state } from "../game/state.js";
import { act } from "../game/tasks.js";
import { keyOf, range } from "../model/position.js";
import { blank, importCommand, ruleKeys } from "../model/setup.js";
import { GAMES, playerName, variationText } from "../model/words.js";
import { actions, button, field, segments, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { boardFields, seatSelect, teamSelect } from "../ui/fields.js";
import { token } from "../ui/pieces.js";

/** @import { Game, Setup } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */
/** @typedef {{ setup: Setup, walls: string, homes: string }} Variation */
/** @typedef {Variation & { seats: string[], first: string }} Form */

/** @type {(setup: Setup, extra?: Partial<Variation>) => Variation} */
const variation = (setup, extra) => ({ setup, walls: "none", homes: "crossable", ...extra });

/** @type {Record<Game, Record<string, Variation>>} */
const PRESETS = {
  c4: {
    Classic: variation(blank("c4", [7, 6])),
    Walls: variation(blank("c4", [9, 7]), { walls: "scattered" }),
    "Three players": variation(blank("c4", [9, 7], 3)),
    Teams: variation({ ...blank("c4", [10, 7], 4), teams: [[..."13"], [..."24"]] }),
    "Five in a row": variation({ ...blank("c4", [11, 8]), connect: 5 }),
    Huge: variation(blank("c4", [20, 16])),
  },
  isola: {
    Classic: variation(blank("isola", [7, 7])),
    Quick: variation(blank("isola", [5, 5])),
    Isolation: variation(blank("isola", [6, 8]), { homes: "fixed" }),
    "Four players": variation(blank("isola", [9, 9], 4)),
    "3-D": variation(blank("isola", [4, 4, 3])),
    Huge: variation(blank("isola", [15, 15])),
  },
};

/** @type {Form} */
let form = { ...PRESETS.c4.Classic, seats: [], first: "1" };

/** @type {(count: number) => number} */
const roll = (count) => Math.floor(Math.random() * count);

/** The game on the board, as it was set up. @type {() => Form} */
function currentForm() {
  const { position, seats, movers } = state;
  const { game, size, players, teams, connect, fixed } = position;
  const walls = Object.entries(game === "c4" ? position.marks : {}).filter(([, mark]) => mark === "x");
  return {
    setup: { ...blank(game, size, players.length), teams, connect, marks: Object.fromEntries(walls) },
    walls: walls.length ? "kept" : "none",
    homes: fixed.length ? "fixed" : "crossable",
    seats,
    first: movers[0] ?? position.turn ?? players[0],
  };
}

/** Short stacks on the floor, since a wall in the air would close the cells under it. @type {(size: number[]) => Setup["marks"]} */
function scatteredWalls([width, height]) {
  const stacks = range(1, Math.ceil(width / 2)).map(() => [1 + roll(width), 1 + roll(height / 2.5)]);
  return Object.fromEntries(stacks.flatMap(([x, top]) => range(1, top).map((y) => [keyOf([x, y]), "x"])));
}

/** @type {(form: Form) => string} */
function command({ setup, walls, homes, seats, first }) {
  const { game, size, players } = setup;
  const shared = `size=${size.join("x")} first=${first} level=${seats.find((seat) => seat !== "person") ?? 10}`;
  if (game === "isola") return `newgame ${shared} players=${players.length} homes=${homes}`;
  if (walls === "none") return `c4 new ${shared} ${ruleKeys(setup)}`;
  const turn = first === "random" ? players[roll(players.length)] : first;
  return importCommand({ ...setup, turn, marks: walls === "kept" ? setup.marks : scatteredWalls(size) });
}

/** @type {(own: Form) => void} */
function start(own) {
  act(async () => {
    await ask(command(own));
    set({ seats: own.seats, paused: false, tab: "play", dialog: undefined, notice: undefined });
    await sync(own.setup.game);
  });
}

export const rematch = () => start(currentForm());

/** @type {(changes: Partial<Form>) => void} */
function update(changes) {
  const { setup, seats, first, ...rest } = { ...form, ...changes };
  const level = seats.findLast((seat) => seat !== "person") ?? "person";
  form = {
    ...rest,
    setup,
    seats: setup.players.map((_, index) => seats[index] ?? level),
    first: first === "random" || setup.players.includes(first) ? first : setup.players[0],
  };
  redraw();
}

/** @type {(preset: [string, Variation]) => View} */
function presetButton([name, preset]) {
  const describe = (/** @type {Variation} */ { setup, walls, homes }) =>
    `${variationText(setup)} ${walls === "none"} ${homes}`;
  const props = { type: "button", "aria-pressed": describe(preset) === describe(form), onclick: () => update(preset) };
  return h("button", props, h("b", {}, name), h("small", {}, preset.setup.size.join("×")));
}

/** @type {(player: string, index: number) => View} */
function seatRow(player, index) {
  const { setup, seats } = form;
  return h(
    "li",
    {},
    token(setup, player),
    h("span", { class: "name" }, playerName(setup, player)),
    setup.game === "c4" &&
      setup.players.length > 2 &&
      index > 0 &&
      teamSelect(setup, player, (teamed) => update({ setup: teamed })),
    seatSelect(setup, player, seats[index], (seat) => update({ seats: seats.with(index, seat) })),
  );
}

function body() {
  const { setup, walls, homes, first } = form;
  const starters = [...setup.players.map((player) => [player, playerName(setup, player)]), ["random", "Toss a coin"]];
  const kept = Object.keys(setup.marks).length || walls === "kept" ? [["kept", "As on the board"]] : [];
  const wallChoices = [["none", "None"], ["scattered", "Scattered"], ...kept];
  const homeChoices = [
    ["crossable", "Can be crossed"],
    ["fixed", "Cannot be crossed"],
  ];
  return [
    segments("Game to start", Object.entries(GAMES), setup.game, (game) =>
      update(PRESETS[/** @type {Game} */ (game)].Classic),
    ),
    h(
      "div",
      { class: "presets", role: "group", "aria-label": "Variations" },
      Object.entries(PRESETS[setup.game]).map(presetButton),
    ),
    h(
      "div",
      { class: "fields" },
      boardFields(setup, (changed) => update({ setup: changed })),
    ),
    h(
      "div",
      { class: "fields wide" },
      field(
        "Who starts",
        select(starters, first, (choice) => update({ first: choice })),
      ),
      setup.game === "c4"
        ? field(
            "Walls",
            select(wallChoices, walls, (choice) => update({ walls: choice })),
          )
        : field(
            "Start squares",
            select(homeChoices, homes, (choice) => update({ homes: choice })),
          ),
    ),
    h("ul", { class: "seats" }, setup.players.map(seatRow)),
    actions(button("Start", () => start(form), { kind: "primary large", autofocus: true })),
  ];
}

export function showNewGame() {
  form = currentForm();
  showDialog({ title: "New game", body });
}
