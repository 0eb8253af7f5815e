// Changes to a board that is being set up. A change of size or players only hides what no longer fits.

import { cellOf, keyOf } from "./cells.js";
import { GAMES } from "./games.js";

/** @import { Cell, Game, Setup } from "./types.js" */

/** @type {(game: Game, count: number) => string[]} */
export const playersOf = (game, count) => [...GAMES[game].letters.slice(0, count)];

/** @type {(game: Game, size: number[], count?: number) => Setup} */
export function blank(game, size, count = 2) {
  const players = playersOf(game, count);
  return { game, size, players, teams: [], rules: {}, marks: {}, fixed: [], out: [], listed: [], turn: players[0] };
}

/** A flat board's cell is the same as that of the first layer. @type {(key: string) => string} */
const solid = (key) => keyOf([...cellOf(key), 1].slice(0, 3));

/** What fits the size and the players. @type {(setup: Setup) => Setup} */
export function visible(setup) {
  const { size, players } = setup;
  /** @type {(key: string) => string[]} */
  const fitted = (key) => {
    const cell = cellOf(solid(key));
    return cell.every((value, axis) => value <= (size[axis] ?? 1)) ? [keyOf(cell.slice(0, size.length))] : [];
  };
  /** @type {(mark: string | undefined) => boolean} */
  const stays = (mark) => mark === "x" || players.includes(mark ?? "");
  const marks = Object.entries(setup.marks).flatMap(([key, mark]) => fitted(key).map((kept) => [kept, mark]));
  const teams = setup.teams.map((team) => team.filter(stays));
  return {
    ...setup,
    teams: teams.filter((team) => team.length > 1 && team.length < players.length),
    marks: Object.fromEntries(marks.filter(([, mark]) => stays(mark))),
    fixed: setup.fixed.flatMap(fitted),
    out: setup.out.filter(stays),
    turn: stays(setup.turn) ? setup.turn : players[0],
  };
}

/** Puts `mark` on a cell, or empties it if that is "". @type {(setup: Setup, cell: Cell, mark: string) => Setup} */
export function painted(setup, cell, mark) {
  const isHere = (/** @type {string} */ key) => solid(key) === solid(keyOf(cell));
  const moved = GAMES[setup.game].hasOnePiece && mark !== "x" ? mark : "";
  const kept = Object.entries(setup.marks).filter(([key, other]) => !isHere(key) && other !== moved);
  const marks = Object.fromEntries(mark ? [...kept, [keyOf(cell), mark]] : kept);
  const fixed = setup.fixed.filter((key) => mark !== "x" || !isHere(key));
  return { ...setup, marks, fixed, out: setup.out.filter((player) => player !== moved) };
}

/** The teams once `player` has joined `mate`, or is alone if that is "". @type {(setup: Setup, player: string, mate: string) => string[][]} */
export function teamsWith(setup, player, mate) {
  const others = setup.teams.map((team) => team.filter((member) => member !== player));
  const joined = mate ? [...(others.find((team) => team.includes(mate)) ?? [mate]), player].sort() : [];
  return [...others.filter((team) => !team.includes(mate)), joined].filter((team) => team.length > 1);
}
