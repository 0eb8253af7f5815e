// Analysis of the position on the board, in ever longer searches, so that a first answer comes at once.

import { GAMES } from "../model/games.js";
import { chanceOf, isProved, teamOf } from "../model/words.js";
import { redraw, state } from "./state.js";
import { act, search } from "./tasks.js";

/** @import { Position } from "../model/types.js" */

const MILLISECONDS = [120, 600, 2500];
const DEEPER_MILLISECONDS = 20_000;
/** More arrows than this would hide the board. */
const ARROWS = 4;

export function analysis() {
  const { id } = state.position;
  if (state.analysis.id !== id) state.analysis = { id, lines: [], depth: 0, searches: [...MILLISECONDS] };
  return state.analysis;
}

/** Runs the next search, and says whether there was one. */
export async function analyse() {
  const [own, { game, turn, targets }] = [analysis(), state.position];
  if (!turn || !own.searches.length) return false;
  const count = GAMES[game].hasColumns ? targets.length : ARROWS;
  const reply = await search("analyze", `movetime ${own.searches[0]} lines ${count}`, (event) => {
    own.depth = Math.max(own.depth, event.depth ?? 0);
  }).catch((error) => {
    own.searches = [];
    throw error;
  });
  if (!reply) return false;
  own.lines = reply.lines ?? [];
  own.searches = own.lines.every((line) => isProved(line.score)) ? [] : own.searches.slice(1);
  redraw();
  return true;
}

export function goDeeper() {
  analysis().searches.push(DEEPER_MILLISECONDS);
  act();
}

/** The opening book may prove what was only a guess. */
export function reconsider() {
  const isShown = state.tab === "analyse" || (state.tab === "play" && state.hints);
  analysis().searches = [...MILLISECONDS];
  if (isShown && !state.busy) act();
}

export function stopAnalysis() {
  analysis().searches = [];
  act();
}

/** Shares out what is left of `player`'s chance. @type {(position: Position, player: string, chance: number) => Record<string, number>} */
export function sharesOf(position, player, chance) {
  const own = teamOf(position, player) ?? [player];
  const others = position.players.length - own.length;
  const share = (/** @type {string} */ other) => (own.includes(other) ? chance / own.length : (1 - chance) / others);
  return Object.fromEntries(position.players.map((other) => [other, share(other)]));
}

/** Each player's chance of winning, as far as is known. @type {() => Record<string, number>} */
export function chances() {
  const { position } = state;
  const [best] = analysis().lines;
  const even = Object.fromEntries(position.players.map((player) => [player, 1 / position.players.length]));
  if (position.winner) state.chances = sharesOf(position, position.winner, 1);
  else if (position.turn && best)
    state.chances = best.chances ?? sharesOf(position, position.turn, chanceOf(best.score));
  else if (!position.turn || Object.keys(state.chances).join() !== Object.keys(even).join()) state.chances = even;
  return state.chances;
}
