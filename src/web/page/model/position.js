// Both games' `state` replies, in the one shape that the page draws.

/** @import { Cell, Game, Move, Position, Reply, Setup } from "./types.js" */

/** @type {(cell: Cell) => string} */
export const keyOf = (cell) => cell.join();

/** @type {(key: string) => Cell} */
export const cellOf = (key) => key.split(",").map(Number);

/** @type {(from: number, to: number) => number[]} */
export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** @type {(game: Game, count: number) => string[]} */
export const playersOf = (game, count) => [...(game === "c4" ? "123456789" : "ch345678").slice(0, count)];

/** @type {(a: Move, b: Move) => boolean} */
export const sameMove = (a, b) => spell(a) === spell(b);

/** A move as the engine reads it. @type {(move: Move) => string} */
export const spell = (move) =>
  typeof move === "number" ? `${move}` : `${move.step.join(" ")} cross ${move.cross.join(" ")}`;

/** The cells as they are read: layer by layer, from the top row down. @type {(size: number[]) => Cell[][]} */
export function rowsOf([width, height, depth]) {
  return range(1, depth ?? 1).flatMap((z) =>
    range(1, height)
      .reverse()
      .map((y) => range(1, width).map((x) => (depth ? [x, y, z] : [x, y]))),
  );
}

/** @type {(setup: Setup, player: string | undefined) => Cell | undefined} */
export function pieceOf(setup, player) {
  const key = Object.keys(setup.marks).find((key) => setup.marks[key] === player);
  return key ? cellOf(key) : undefined;
}

/** @type {(setup: Setup) => setup is Position} */
export const isPosition = (setup) => "id" in setup;

/** @type {(reply: Reply) => Record<string, string>} */
function marksOf({ size, rows, crossed, pieces }) {
  /** @type {Record<string, string>} */
  const marks = {};
  for (const cell of crossed ?? []) marks[keyOf(cell)] = "x";
  for (const [player, cell] of Object.entries(pieces ?? {})) marks[keyOf(cell)] = player;
  for (const [index, row] of (rows ?? []).entries()) {
    for (const [column, mark] of [...row].entries()) {
      if (mark !== "-") marks[keyOf([column + 1, size[1] - index])] = mark;
    }
  }
  return marks;
}

/** `edition` tells one game from another. @type {(reply: Reply, edition: number) => Position} */
export function positionOf(reply, edition) {
  const { game, size, moves = [], movers = [], teams = [], columns = [] } = reply;
  const last = moves.length ? { move: moves.at(-1), player: String(movers.at(-1)) } : undefined;
  const landings = columns.map((/** @type {number} */ x, /** @type {number} */ index) => [x, reply.landing[index]]);
  return {
    id: `${edition} ${moves.length} ${last ? spell(last.move) : ""}`,
    game,
    size,
    players: playersOf(game, reply.players),
    teams: teams.map((/** @type {number[]} */ team) => team.map(String)).filter((/** @type {[]} */ t) => t.length > 1),
    connect: reply.connect ?? 4,
    marks: marksOf(reply),
    fixed: (reply.fixed ?? []).map(keyOf),
    out: reply.out ?? [],
    turn: reply.turn?.toString(),
    winner: reply.winner?.toString(),
    ply: moves.length,
    redo: reply.redo ?? 0,
    targets: reply.turn ? (reply.steps ?? landings) : [],
    line: reply.line ?? [],
    listed: reply.listed ?? [],
    last,
  };
}
