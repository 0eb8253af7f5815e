// How players, moves, scores and results read.

/** @import { Cell, Grade, Line, Move, Position, Score, Setup } from "./types.js" */

export const GAMES = { c4: "Connect Four", isola: "Isola" };

const COLOURS = ["Red", "Yellow", "Green", "Violet", "Sky", "Pink", "Orange", "White", "Brown"];

/** @type {Record<Grade, { mark: string, verdict: string }>} */
export const GRADES = {
  best: { mark: "★", verdict: "the best move" },
  good: { mark: "✓", verdict: "a good move" },
  inaccuracy: { mark: "?!", verdict: "an inaccuracy" },
  mistake: { mark: "?", verdict: "a mistake" },
  blunder: { mark: "??", verdict: "a blunder" },
};

/** @type {(setup: Setup, player: string) => string[] | undefined} */
export const teamOf = (setup, player) => setup.teams.find((team) => team.includes(player));

/** Which colour and emblem a player has. Teammates share both. @type {(setup: Setup, player: string) => number} */
export const lookOf = (setup, player) => setup.players.indexOf(teamOf(setup, player)?.[0] ?? player);

/** @type {(setup: Setup, player: string) => string} */
export const playerName = (setup, player) =>
  COLOURS[lookOf(setup, player)] + (teamOf(setup, player) ? ` ${player}` : "");

/** @type {(setup: Setup, player: string) => string} */
export const sideName = (setup, player) => COLOURS[lookOf(setup, player)] + (teamOf(setup, player) ? " team" : "");

/** What stands on a cell. @type {(setup: Setup, mark: string | undefined) => string} */
export function markName(setup, mark) {
  if (mark === "x") return setup.game === "c4" ? "wall" : "crossed";
  return mark ? playerName(setup, mark) : "empty";
}

/** @type {(setup: Setup, a: string, b: string | undefined) => boolean} */
export const areAllies = (setup, a, b) => a === b || Boolean(b && teamOf(setup, a)?.includes(b));

/** @type {(x: number) => string} */
export const fileName = (x) => String.fromCharCode(96 + x);

/** @type {(cell: Cell) => string} */
export const squareName = ([x, y, z]) => `${fileName(x)}${y}${z ? `:${z}` : ""}`;

/** @type {(move: Move) => string} */
export const moveName = (move) =>
  typeof move === "number" ? `${move}` : `${squareName(move.step)}\u00a0×${squareName(move.cross)}`;

/** A move as a sentence has it. @type {(move: Move) => string} */
export const movePhrase = (move) => (typeof move === "number" ? `column ${move}` : moveName(move));

/** @type {(setup: Setup, player: string, move: Move) => string} */
export function moveSentence(setup, player, move) {
  const name = playerName(setup, player);
  if (typeof move === "number") return `${name} dropped in column ${move}.`;
  return `${name} stepped to ${squareName(move.step)} and crossed ${squareName(move.cross)}.`;
}

/** @type {(position: Position) => string} */
export function statusText(position) {
  if (position.turn) return `${playerName(position, position.turn)} to move`;
  return position.winner ? `${sideName(position, position.winner)} wins` : "Draw";
}

/** @type {(setup: Setup) => string} */
export function variationText({ game, size, players, connect, teams, fixed }) {
  const parts = [
    size.join("×"),
    players.length !== 2 && plural(players.length, "player"),
    teams.length > 0 && "teams",
    game === "c4" && connect !== 4 && `${connect} in a row`,
    fixed.length > 0 && "fixed homes",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @type {(count: number | string, noun: string) => string} */
export const plural = (count, noun) => `${BigInt(count).toLocaleString("en")} ${noun}${`${count}` === "1" ? "" : "s"}`;

/** @type {(score: Score) => boolean} */
export const isProved = (score) => !score.cp;

/** The mover's chance, from 0 to 1. @type {(score: Score) => number} */
export function chanceOf({ cp = 0, mate }) {
  return mate === undefined ? 1 / (1 + Math.exp(-cp / 100)) : Number(mate > 0);
}

/**
 * A score in two parts, such as "wins in" and "7". A guess never reads as a certainty.
 * @type {(score: Score, chance?: number) => { kind: string, words: string, figure: string, text: string }}
 */
export function verdictOf(score, chance = chanceOf(score)) {
  const { cp, mate } = score;
  if (mate === 0) return { kind: "loss", words: "lost", figure: "0", text: "lost" };
  if (mate !== undefined) {
    const [kind, words] = mate > 0 ? ["win", "wins in"] : ["loss", "loses in"];
    return { kind, words, figure: `${Math.abs(mate)}`, text: `${words} ${Math.abs(mate)}` };
  }
  if (cp === 0) return { kind: "draw", words: "draws", figure: "=", text: "draws" };
  const figure = `${Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;
  return { kind: "guess", words: "chance", figure, text: figure };
}

/** @type {(line: Line, mover: string | undefined) => ReturnType<typeof verdictOf>} */
export const lineVerdict = (line, mover) => verdictOf(line.score, line.chances?.[mover ?? ""]);

/** @type {(move: { grade: Grade }) => boolean} */
export const isFault = ({ grade }) => grade !== "best" && grade !== "good";
