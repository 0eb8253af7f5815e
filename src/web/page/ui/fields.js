// The fields that describe a game. Those of its rules are made from the keys that the engine declares.

import { range } from "../model/cells.js";
import { GAMES } from "../model/games.js";
import { playersOf, teamsWith } from "../model/setup.js";
import { playerName, teamOf } from "../model/words.js";
import { field, numberField, select } from "./controls.js";
import { h } from "./dom.js";

/** @import { Key, Setup } from "../model/types.js" */
/** @import { Tree, View } from "./dom.js" */
/** @typedef {(changes: Partial<Setup>) => void} Change */

const LEVEL_NOTES = new Map([
  [1, "beginner"],
  [4, "casual"],
  [7, "strong"],
  [10, "best"],
]);

const SEATS = [
  ["person", "Person"],
  ["random", "Random mover"],
  ...range(1, 10).map((level) => [`${level}`, [`Level ${level}`, LEVEL_NOTES.get(level) ?? []].flat().join(" · ")]),
];

/** Plainer words for some keys and values. Any other is shown as the engine names it. @type {Record<string, string>} */
const LABELS = {
  connect: "In a row",
  homes: "Start squares",
  "homes=crossable": "Can be crossed",
  "homes=fixed": "Cannot be crossed",
  step: "Moves like a",
  cross: "Crosses",
  "cross=any": "Any square",
  "cross=trail": "The square left",
  start: "Pieces start",
  "start=homes": "At home",
  "start=free": "Anywhere",
};

/** @type {(word: string, name?: string) => string} */
const labelOf = (word, name = word) => LABELS[name] ?? word[0].toUpperCase() + word.slice(1);

/** @type {(setup: Setup, player: string, seat: string, choose: (seat: string) => void) => Tree} */
export const seatSelect = (setup, player, seat, choose) =>
  select(SEATS, seat, choose, { "aria-label": `Who plays ${playerName(setup, player)}` });

/** @type {(keys: Key[], setup: Setup) => boolean} */
export const mayTeamUp = (keys, setup) => setup.players.length > 2 && keys.some(({ kind }) => kind === "teams");

/** It offers no team that would hold everyone. @type {(setup: Setup, player: string, change: Change) => Tree} */
export function teamSelect(setup, player, change) {
  const earlier = setup.players.slice(0, setup.players.indexOf(player));
  const mate = teamOf(setup, player)?.find((member) => earlier.includes(member)) ?? "";
  const leavesRivals = (/** @type {string} */ other) =>
    teamsWith(setup, player, other).every((team) => team.length < setup.players.length);
  const choices = [
    ["", teamOf(setup, player) && !mate ? "Leads" : "Alone"],
    ...earlier.filter(leavesRivals).map((other) => [other, `With ${other}`]),
  ];
  const props = { "aria-label": `Team of player ${player}` };
  return select(choices, mate, (other) => change({ teams: teamsWith(setup, player, other) }), props);
}

/** @type {(key: Key, setup: Setup, change: Change) => View} */
function sizeFields({ max }, setup, change) {
  const sides = [...setup.size, 1].slice(0, 3);
  return ["Width", "Height", "Layers"].slice(0, max ?? 2).map((label, axis) =>
    numberField(label, 1, GAMES[setup.game].longestSide, sides[axis], (side) => {
      const size = sides.with(axis, side);
      change({ size: size[2] > 1 ? size : size.slice(0, 2) });
    }),
  );
}

/** @type {(key: Key, setup: Setup, change: Change) => View} */
function keyField(key, setup, change) {
  const { name, kind, values, min, max, help } = key;
  if (kind === "size") return sizeFields(key, setup, change);
  const words = kind === "number" ? range(min ?? 0, max ?? 0).map(String) : values;
  const choices = words.map((word) => [word, labelOf(word, `${name}=${word}`)]);
  const value = name === "players" ? setup.players.length : (setup.rules[name] ?? key.default ?? "");
  const choose = (/** @type {string} */ word) =>
    change(
      name === "players"
        ? { players: playersOf(setup.game, Number(word)) }
        : { rules: { ...setup.rules, [name]: word } },
    );
  return field(labelOf(name), select(choices, value, choose, { title: help }));
}

/** A row of the sizes and numbers, then the choices and `extra`. @type {(keys: Key[], setup: Setup, change: Change, ...extra: View[]) => View} */
export function keyFields(keys, setup, change, ...extra) {
  const fields = (/** @type {string[]} */ ...kinds) =>
    keys.filter(({ kind }) => kinds.includes(kind)).map((key) => keyField(key, setup, change));
  return [
    h("div", { class: "fields" }, fields("size", "number")),
    h("div", { class: "fields wide" }, fields("choice"), extra),
  ];
}
