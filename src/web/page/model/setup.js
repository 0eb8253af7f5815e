// Changes to a board that is being set up, and the commands that hand it to the engine.

import { cellOf, keyOf, playersOf, rowsOf } from "./position.js";

/** @import { Cell, Game, Setup } from "./types.js" */

/** @type {(game: Game, size: number[], players?: number) => Setup} */
export function blank(game, size, players = 2) {
  const names = playersOf(game, players);
  return { game, size, players: names, teams: [], connect: 4, marks: {}, fixed: [], out: [], turn: names[0] };
}

/** Keeps what still fits. @type {(setup: Setup, size: number[]) => Setup} */
export function resized(setup, size) {
  /** @type {(key: string) => string[]} */
  const moved = (key) => {
    const [x, y, z = 1] = cellOf(key);
    return x <= size[0] && y <= size[1] && z <= (size[2] ?? 1) ? [keyOf([x, y, z].slice(0, size.length))] : [];
  };
  const marks = Object.entries(setup.marks).flatMap(([key, mark]) => moved(key).map((kept) => [kept, mark]));
  return { ...setup, size, marks: Object.fromEntries(marks), fixed: setup.fixed.flatMap(moved) };
}

/** @type {(setup: Setup, count: number) => Setup} */
export function withPlayers(setup, count) {
  const players = playersOf(setup.game, count);
  /** @type {(mark: string | undefined) => boolean} */
  const stays = (mark) => mark === "x" || players.includes(mark ?? "");
  return {
    ...setup,
    players,
    teams: setup.teams.map((team) => team.filter(stays)).filter((team) => team.length > 1),
    marks: Object.fromEntries(Object.entries(setup.marks).filter(([, mark]) => stays(mark))),
    out: setup.out.filter(stays),
    turn: stays(setup.turn) ? setup.turn : players[0],
  };
}

/** Puts `mark` on a cell, or empties it if that is "". @type {(setup: Setup, cell: Cell, mark: string) => Setup} */
export function painted(setup, cell, mark) {
  // An Isola player has one piece, so placing it moves it.
  const moved = setup.game === "isola" && mark !== "x" ? mark : "";
  const kept = Object.entries(setup.marks).filter(([key, other]) => key !== keyOf(cell) && other !== moved);
  const marks = Object.fromEntries(mark ? [...kept, [keyOf(cell), mark]] : kept);
  const fixed = setup.fixed.filter((key) => marks[key] !== "x");
  return { ...setup, marks, fixed, out: setup.out.filter((player) => player !== moved) };
}

/** Puts `player` in the team of `mate`, or alone if that is "". @type {(setup: Setup, player: string, mate: string) => Setup} */
export function teamed(setup, player, mate) {
  const others = setup.teams.map((team) => team.filter((member) => member !== player));
  const joined = mate ? [...(others.find((team) => team.includes(mate)) ?? [mate]), player].sort() : [];
  const teams = [...others.filter((team) => !team.includes(mate)), joined];
  return { ...setup, teams: teams.filter((team) => team.length > 1) };
}

/** The keys that `c4 new` and `c4 import` share. @type {(setup: Setup) => string} */
export function ruleKeys({ players, connect, teams }) {
  const joined = teams.map((team) => team.join("+")).join();
  return `players=${players.length} connect=${connect}${joined && ` teams=${joined}`}`;
}

/** @type {(setup: Setup) => string} */
export function importCommand(setup) {
  const rows = rowsOf(setup.size);
  /** @type {(cell: number[]) => string} */
  const mark = (cell) => setup.marks[keyOf(cell)] ?? "-";
  if (setup.game === "c4") {
    const framed = [...rows.map((row) => row.map(mark)), rows[0].map(() => "x")].map((row) => `[x,${row},x].`);
    return `c4 import ${ruleKeys(setup)} turn=${setup.turn} ${JSON.stringify(["[].", ...framed].join("\n"))}`;
  }
  const facts = [
    `board([${rows.flat().map((cell) => `(${cell},${mark(cell)})`)}]).`,
    `size(${setup.size}).`,
    `turn(${setup.turn}).`,
    ...setup.out.map((player) => `out(${player}).`),
    setup.fixed.length ? `homes([${setup.fixed.map((key) => `(${key})`)}]).` : "",
  ];
  return `import ${JSON.stringify(facts.join("\n"))}`;
}
