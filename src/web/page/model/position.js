// Both games' `state` replies, in the one shape that the page draws.

import { keyOf } from "./cells.js";

/** @import { Move, Position, Replies } from "./types.js" */

/** These keys have fields of their own in a set-up, or say nothing of the position. */
const NOT_RULES = ["size", "players", "teams", "first", "seed", "level"];

/** A move as the engine reads it. @type {(move: Move) => string} */
export const spell = (move) =>
  typeof move === "number" ? `${move}` : `${move.step.join(" ")}${move.cross ? ` cross ${move.cross.join(" ")}` : ""}`;

/** @type {(start: string, moves: Move[]) => string} */
export const idOf = (start, moves) => `${start}\n${moves.map(spell)}`;

/** @type {(keys: Record<string, string>) => Record<string, string>} */
export const rulesOf = (keys) => Object.fromEntries(Object.entries(keys).filter(([name]) => !NOT_RULES.includes(name)));

/** @type {(reply: Replies["state"]) => Record<string, string>} */
function marksOf({ size, rows = [], crossed = [], pieces = {} }) {
  /** @type {Record<string, string>} */
  const marks = {};
  for (const cell of crossed) marks[keyOf(cell)] = "x";
  for (const [player, cell] of Object.entries(pieces)) marks[keyOf(cell)] = player;
  for (const [index, row] of rows.entries()) {
    for (const [column, mark] of [...row].entries()) {
      if (mark !== "-") marks[keyOf([column + 1, size[1] - index])] = mark;
    }
  }
  return marks;
}

/** @type {(reply: Replies["state"], start: string) => Position} */
export function positionOf(reply, start) {
  const { game, size, moves, movers, teams = [], columns = [], landing = [] } = reply;
  const move = moves.at(-1);
  return {
    id: idOf(start, moves),
    game,
    size,
    players: reply.names.map(String),
    teams: teams.map((team) => team.map(String)),
    rules: rulesOf(reply.keys),
    marks: marksOf(reply),
    fixed: (reply.fixed ?? []).map(keyOf),
    out: (reply.out ?? []).map(String),
    turn: reply.turn?.toString(),
    winner: reply.winner?.toString(),
    ply: moves.length,
    targets: reply.turn ? (reply.steps ?? columns.map((x, index) => [x, landing[index]])) : [],
    line: reply.line ?? [],
    listed: reply.listed ?? [],
    last: move ? { move, player: String(movers.at(-1)) } : undefined,
  };
}
