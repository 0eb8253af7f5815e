// Choosing a game, its variation and its players.

import { ask } from "../game/client.js";
import { importSetup, reworded, sync } from "../game/game.js";
import { set, showDialog, state } from "../game/state.js";
import { act } from "../game/tasks.js";
import { keyOf, range } from "../model/cells.js";
import { GAME_CHOICES, GAMES, ruleKeys } from "../model/games.js";
import { blank, visible } from "../model/setup.js";
import { playerName, variationText } from "../model/words.js";
import { button, field, segments, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { keyFields, mayTeamUp, seatSelect, teamSelect } from "../ui/fields.js";
import { token } from "../ui/pieces.js";

/** @import { NewGameForm as Form } from "../game/state.js" */
/** @import { Preset } from "../model/games.js" */
/** @import { Game, Setup } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

/** @type {(count: number) => number} */
const roll = (count) => Math.floor(Math.random() * count);

/** @type {(game: Game, preset: Preset) => Pick<Form, "setup" | "walls">} */
const variation = (game, { size, players, teams = [], rules = {}, walls = "none" }) => ({
  setup: { ...blank(game, size, players), teams, rules },
  walls,
});

/** The game on the board, as it was set up. @type {() => Form} */
function currentForm() {
  const { position, seats, tree, tossed } = state;
  const { game, size, players, teams, rules } = position;
  const walls = Object.entries(position.marks).filter(([, mark]) => mark === "x" && GAMES[game].hasWalls);
  return {
    setup: { ...blank(game, size, players.length), teams, rules, marks: Object.fromEntries(walls) },
    walls: walls.length ? "kept" : "none",
    seats,
    first: tossed ? "random" : (tree.root.children[0]?.player ?? position.turn ?? players[0]),
  };
}

/** Short stacks on the floor, since a wall in the air would close the cells under it. @type {(size: number[]) => Setup["marks"]} */
function scatteredWalls([width, height]) {
  const stacks = range(1, Math.ceil(width / 2)).map(() => [1 + roll(width), 1 + roll(height / 2.5)]);
  return Object.fromEntries(stacks.flatMap(([x, top]) => range(1, top).map((y) => [keyOf([x, y]), "x"])));
}

/** @type {(form: Form) => Promise<void>} */
async function setUp({ setup, walls, seats, first }) {
  const { game, size, players } = setup;
  const turn = first === "random" ? players[roll(players.length)] : first;
  const level = seats.find((seat) => seat !== "person") ?? 10;
  const keys = [`size=${size.join("x")}`, `first=${turn}`, `level=${level}`, ...ruleKeys(setup)];
  await ask("new", keys.join(" "), game).catch(reworded(setup));
  if (walls === "none") return;
  await importSetup({ ...setup, turn, marks: walls === "kept" ? setup.marks : scatteredWalls(size) });
}

/** @type {(form: Form) => void} */
function start(form) {
  act(async () => {
    await setUp({ ...form, setup: visible(form.setup) });
    set({ seats: form.seats, tossed: form.first === "random", paused: false, tab: "play" });
    showDialog(undefined);
    await sync(form.setup.game);
  });
}

export const rematch = () => start(currentForm());

/** @type {(changes: Partial<Form>) => void} */
function update(changes) {
  const { setup, seats, first, walls } = { ...state.newGame, ...changes };
  const level = seats.findLast((seat) => seat !== "person") ?? "person";
  const newGame = {
    setup: { ...setup, teams: visible(setup).teams },
    walls,
    seats: setup.players.map((_, index) => seats[index] ?? level),
    first: first === "random" || setup.players.includes(first) ? first : setup.players[0],
  };
  set({ newGame, notice: undefined });
}

/** @type {(changes: Partial<Setup>) => void} */
const changeSetup = (changes) => update({ setup: { ...state.newGame.setup, ...changes } });

/** @type {(preset: [string, Preset]) => View} */
function presetButton([name, preset]) {
  const own = variation(state.newGame.setup.game, preset);
  const [its, chosen] = [own, state.newGame].map(({ setup, walls }) => `${variationText(setup)} ${walls === "none"}`);
  const props = { type: "button", "aria-pressed": its === chosen, onclick: () => update(own) };
  return h("button", props, h("b", {}, name), h("small", {}, preset.size.join("×")));
}

/** @type {(player: string, index: number) => View} */
function seatRow(player, index) {
  const { setup, seats } = state.newGame;
  return h(
    "li",
    {},
    token(setup, player),
    h("span", { class: "name" }, playerName(setup, player)),
    index > 0 && mayTeamUp(state.keys[setup.game], setup) && teamSelect(setup, player, changeSetup),
    seatSelect(setup, player, seats[index], (seat) => update({ seats: state.newGame.seats.with(index, seat) })),
  );
}

function body() {
  const { setup, walls, first } = state.newGame;
  const { presets, hasWalls } = GAMES[setup.game];
  const starters = [...setup.players.map((player) => [player, playerName(setup, player)]), ["random", "Toss a coin"]];
  const kept = Object.keys(setup.marks).length ? [["kept", "As on the board"]] : [];
  const wallChoices = [["none", "None"], ["scattered", "Scattered"], ...kept];
  const chooseGame = (/** @type {string} */ choice) => {
    const game = /** @type {Game} */ (choice);
    update(variation(game, GAMES[game].presets.Classic));
  };
  const starter = select(starters, first, (choice) => update({ first: choice }));
  const wallSelect = select(wallChoices, walls, (choice) => update({ walls: choice }));
  const extra = [field("Who starts", starter), hasWalls && field("Walls", wallSelect)];
  return [
    segments("Game to start", GAME_CHOICES, setup.game, chooseGame),
    h(
      "div",
      { class: "presets", role: "group", "aria-label": "Variations" },
      Object.entries(presets).map(presetButton),
    ),
    keyFields(state.keys[setup.game], setup, changeSetup, extra),
    h("ul", { class: "seats" }, setup.players.map(seatRow)),
  ];
}

const footer = () => button("Start", () => start(state.newGame), { kind: "primary large", autofocus: true });

export function showNewGame() {
  state.newGame = currentForm();
  showDialog({ title: "New game", body, footer });
}
