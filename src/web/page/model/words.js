// How players, moves, scores and results read.

import { pieceOf } from "./cells.js";
import { GAMES } from "./games.js";

/** @import { Cell, Claim, Grade, Line, Move, Position, Score, Setup } from "./types.js" */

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
  if (mark === "x") return GAMES[setup.game].block.state;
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
  typeof move === "number" ? `${move}` : squareName(move.step) + (move.cross ? `\u00a0×${squareName(move.cross)}` : "");

/** A move as a sentence has it. @type {(move: Move) => string} */
export const movePhrase = (move) => (typeof move === "number" ? `column ${move}` : moveName(move));

/** @type {(setup: Setup, player: string, move: Move) => string} */
export function moveSentence(setup, player, move) {
  const name = playerName(setup, player);
  if (typeof move === "number") return `${name} dropped in column ${move}.`;
  if (!move.cross) return `${name} moved to ${squareName(move.step)}.`;
  return `${name} stepped to ${squareName(move.step)} and crossed ${squareName(move.cross)}.`;
}

/** @type {(position: Position) => string} */
export function statusText(position) {
  if (position.turn) return `${playerName(position, position.turn)} to move`;
  return position.winner ? `${sideName(position, position.winner)} wins` : "Draw";
}

/** Why the game is over. @type {(position: Position) => string} */
export function endingText(position) {
  const { winner, line, players } = position;
  if (!winner) return "No cell is left to fill, and nobody has a line.";
  if (!line.length) {
    const losers = players.filter((player) => player !== winner).map((player) => playerName(position, player));
    return `${new Intl.ListFormat("en-GB").format(losers)} had no square to move to.`;
  }
  const [columns, rows] = [0, 1].map((axis) => new Set(line.map((cell) => cell[axis])).size);
  const slant = columns === line.length && rows === line.length ? "on a diagonal" : "more than once";
  const where = columns === 1 ? `in column ${line[0][0]}` : rows === 1 ? `along row ${line[0][1]}` : slant;
  return `${sideName(position, winner)} has ${position.rules.connect} in a row, ${where}.`;
}

/** How a rule reads in the line above the board. The usual ones go unsaid. @type {Record<string, string>} */
const RULES = {
  "homes=fixed": "fixed homes",
  "step=knight": "knights",
  "step=queen": "queens",
  "cross=trail": "trails",
  "start=free": "free start",
};

/** @type {(setup: Setup) => string} */
export function variationText({ size, players, teams, rules }) {
  const parts = [
    size.join("×"),
    players.length !== 2 && plural(players.length, "player"),
    teams.length > 0 && "teams",
    rules.connect && rules.connect !== "4" && `${rules.connect} in a row`,
    ...Object.keys(RULES).map((rule) => rules[rule.split("=")[0]] === rule.split("=")[1] && RULES[rule]),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** A player's threats or room, in short. @type {(setup: Setup, player: string, claims: Claim[]) => string} */
export function claimsText(setup, player, claims) {
  const own = claims.filter((claim) => claim.player === player);
  if (GAMES[setup.game].claims === "room") return plural(own.length, "square");
  const odd = own.filter(({ cell }) => cell[1] % 2).length;
  return `${odd} odd, ${own.length - odd} even`;
}

/** What keeps a drawing from being played, if the page can say it better than the engine. @type {(setup: Setup) => string | undefined} */
export function flawText(setup) {
  const needsPieces = GAMES[setup.game].hasOnePiece && setup.rules.start !== "free";
  const absent = setup.players.find((player) => needsPieces && !pieceOf(setup, player));
  return absent && `${playerName(setup, absent)} has no piece on the board. Place it, or choose fewer players.`;
}

/** An engine's sentence, with the page's names for players and squares. @type {(setup: Setup, text: string) => string} */
export function inPageWords(setup, text) {
  const { letters, hasColumns } = GAMES[setup.game];
  const named = text
    .replace(/^line \d+: /, "")
    .replace(/\w+=\w+/g, (rule) => RULES[rule] ?? rule)
    .replace(/\b[Pp]layer (\w)\b|(?<![\w'=])([ch])(?![\w=]|\.\w)/g, (whole, numbered, lettered) => {
      const player = numbered ?? lettered;
      return letters.includes(player) ? playerName({ ...setup, players: [...letters] }, player) : whole;
    });
  if (hasColumns)
    return named
      .replace(/(?<=at |it, )(\d+),(\d+)\b/g, "column $1, row $2")
      .replace(/, in an (odd|even) row,?/g, " ($1)");
  return named
    .replace(/\b[1-9]\d?([, ][1-9]\d?){1,2}\b/g, (square) => squareName(square.split(/[, ]/).map(Number)))
    .replace(/(?<=\d) cross (?=[a-z]\d)/g, "\u00a0×");
}

/** A first word that is not plain, such as a file's name, stays as it is. @type {(text: string) => string} */
export const capitalised = (text) => text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());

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
