// What differs between the two games, apart from how their boards are drawn.

import { keyOf, pieceOf, rowsOf } from "./cells.js";

/** @import { Cell, Game, Move, Position, Setup } from "./types.js" */
/** @typedef {{ size: number[], players?: number, teams?: string[][], rules?: Setup["rules"], walls?: string }} Preset */

/**
 * @typedef {object} Traits
 * @property {string} title
 * @property {(word: string) => string} command How a command's first word is spelt.
 * @property {string} letters The players, as the engine names them.
 * @property {{ label: string, state: string, icon: "wall" | "close" }} block A cell that nobody can use.
 * @property {number} longestSide
 * @property {boolean} hasWalls Whether a new game can have blocks.
 * @property {boolean} hasOnePiece Whether each player has one piece, which moves.
 * @property {boolean} hasColumns Whether a move is a column.
 * @property {"threats" | "room"} claims What can be drawn of each player's hold on the board.
 * @property {string} prompt
 * @property {string} examples For the console.
 * @property {(position: Position, target: Cell) => Move | undefined} moveTo Nothing if a cross must be chosen too.
 * @property {(setup: Setup) => string} importWords What follows `import` to hand the engine a board.
 * @property {Record<string, string[]>} formats Each with its label and file name.
 * @property {Record<string, Preset>} presets
 */

/** @type {(setup: Setup) => string[]} */
export function ruleKeys({ players, rules, teams }) {
  const joined = teams.map((team) => team.join("+")).join();
  const keys = { ...rules, players: players.length, ...(joined && { teams: joined }) };
  return Object.entries(keys).map(([name, value]) => `${name}=${value}`);
}

/** @type {(setup: Setup, cell: Cell) => string} */
const markAt = (setup, cell) => setup.marks[keyOf(cell)] ?? "-";

/** @type {Traits} */
const connect4 = {
  title: "Connect Four",
  command: (word) => `c4 ${word === "move" ? "drop" : word}`,
  letters: "123456789",
  block: { label: "Wall", state: "wall", icon: "wall" },
  longestSide: 64,
  hasWalls: true,
  hasOnePiece: false,
  hasColumns: true,
  claims: "threats",
  prompt: "Press a column.",
  examples: "c4 drop 4, c4 show, help c4…",
  moveTo: (_, [column]) => column,
  importWords(setup) {
    const rows = rowsOf(setup.size).map((row) => row.map((cell) => markAt(setup, cell)));
    const framed = [...rows, rows[0].map(() => "x")].map((row) => `[x,${row},x].`);
    const text = [`[${setup.listed}].`, ...framed].join("\n");
    return [...ruleKeys(setup), `turn=${setup.turn}`, JSON.stringify(text)].join(" ");
  },
  formats: {
    game: ["Record of the game", "connect4-game.txt"],
    board: ["Board, as in the handout", "connect4-board.txt"],
  },
  presets: {
    Classic: { size: [7, 6] },
    Walls: { size: [9, 7], walls: "scattered" },
    "Three players": { size: [9, 7], players: 3 },
    Teams: { size: [10, 7], players: 4, teams: [[..."13"], [..."24"]] },
    "Five in a row": { size: [11, 8], rules: { connect: "5" } },
    Huge: { size: [20, 16] },
  },
};

/** @type {Traits} */
const isola = {
  title: "Isola",
  command: (word) => (word === "new" ? "newgame" : word),
  letters: "ch345678",
  block: { label: "Cross", state: "crossed", icon: "close" },
  longestSide: 26,
  hasWalls: false,
  hasOnePiece: true,
  hasColumns: false,
  claims: "room",
  prompt: "Press a lit square.",
  examples: "options, show, help…",
  moveTo: (position, step) =>
    position.rules.cross === "trail" || !pieceOf(position, position.turn) ? { step } : undefined,
  importWords(setup) {
    const { homes: _, ...rules } = setup.rules;
    const squares = rowsOf(setup.size).flatMap((row) => row.map((cell) => `(${cell},${markAt(setup, cell)})`));
    const facts = [
      `board([${squares}])`,
      `size(${setup.size})`,
      `players(${setup.players.length})`,
      `turn(${setup.turn})`,
      ...Object.entries(rules).map(([name, value]) => `${name}(${value})`),
      ...setup.out.map((player) => `out(${player})`),
      ...(setup.fixed.length ? [`homes([${setup.fixed.map((key) => `(${key})`)}])`] : []),
    ];
    return JSON.stringify(`${facts.join(".\n")}.`);
  },
  formats: {
    game: ["Record of the game", "isola-game.txt"],
    tuples: ["Board as a list of tuples", "isola-tuples.pl"],
    flat: ["Board as a flat list", "isola-flat.pl"],
    rows: ["Board as a list of rows", "isola-rows.pl"],
    facts: ["Board as a fact a square", "isola-facts.pl"],
  },
  presets: {
    Classic: { size: [7, 7] },
    Quick: { size: [5, 5] },
    "Fixed homes": { size: [6, 8], rules: { homes: "fixed" } },
    Knights: { size: [7, 7], rules: { step: "knight", cross: "trail", start: "free" } },
    Queens: { size: [7, 7], rules: { step: "queen", cross: "trail", start: "free" } },
    Trails: { size: [7, 7], rules: { cross: "trail" } },
    "Four players": { size: [9, 9], players: 4 },
    "3-D": { size: [4, 4, 3] },
    Huge: { size: [15, 15] },
  },
};

/** @type {Record<Game, Traits>} */
export const GAMES = { c4: connect4, isola };

export const GAME_NAMES = /** @type {Game[]} */ (Object.keys(GAMES));

export const GAME_CHOICES = GAME_NAMES.map((game) => [game, GAMES[game].title]);
