// The fields that describe a game: its size, players, teams and seats.

import { range } from "../model/position.js";
import { resized, teamed, withPlayers } from "../model/setup.js";
import { playerName, teamOf } from "../model/words.js";
import { numberField, select } from "./controls.js";

/** @import { Setup } from "../model/types.js" */
/** @import { Tree, View } from "./dom.js" */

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

/** @type {(setup: Setup, player: string, seat: string, choose: (seat: string) => void) => Tree} */
export const seatSelect = (setup, player, seat, choose) =>
  select(SEATS, seat, choose, { "aria-label": `Who plays ${playerName(setup, player)}` });

/** @type {(setup: Setup, player: string, change: (setup: Setup) => void) => Tree} */
export function teamSelect(setup, player, change) {
  const earlier = setup.players.slice(0, setup.players.indexOf(player));
  const mate = teamOf(setup, player)?.find((member) => earlier.includes(member)) ?? "";
  const choices = [
    ["", teamOf(setup, player) && !mate ? "Leads" : "Alone"],
    ...earlier.map((other) => [other, `With ${other}`]),
  ];
  const props = { "aria-label": `Team of player ${player}` };
  return select(choices, mate, (other) => change(teamed(setup, player, other)), props);
}

/** @type {(setup: Setup, change: (setup: Setup) => void) => View} */
export function boardFields(setup, change) {
  const isC4 = setup.game === "c4";
  const [width, height, depth = 1] = setup.size;
  const longest = isC4 ? 64 : 26;
  /** @type {(...size: number[]) => void} */
  const resize = (...size) => change(resized(setup, size[2] > 1 ? size : size.slice(0, 2)));
  return [
    numberField("Width", 1, longest, width, (x) => resize(x, height, depth)),
    numberField("Height", 1, longest, height, (y) => resize(width, y, depth)),
    isC4
      ? numberField("In a row", 3, 7, setup.connect, (connect) => change({ ...setup, connect }))
      : numberField("Layers", 1, longest, depth, (z) => resize(width, height, z)),
    numberField("Players", isC4 ? 1 : 2, isC4 ? 9 : 8, setup.players.length, (count) =>
      change(withPlayers(setup, count)),
    ),
  ];
}
