// Judging a move that is tried in a retry or a puzzle. The engine's `why` decides, as it does in the terminal.

import { spell } from "../model/position.js";
import { inPageWords, isFault, moveName } from "../model/words.js";
import { preview } from "./game.js";
import { set, state } from "./state.js";
import { rest, searchFully } from "./tasks.js";

/** @import { Move } from "../model/types.js" */
/** @import { Guess } from "./state.js" */

/** A move stays on the board at least this long. */
const SHOWN_MILLISECONDS = 500;
const LISTED_MOVES = 6;

/** Shows a move for as long as it is judged, and leaves the game as it was. @type {(move: Move) => Promise<Guess>} */
export async function judge(move) {
  await preview([move]);
  try {
    const [why] = await Promise.all([searchFully("why", spell(move)), rest(SHOWN_MILLISECONDS)]);
    return { move, why };
  } finally {
    set({ preview: undefined });
  }
}

/** Why a move will not do. @type {(guess: Guess) => string} */
export function objection({ why }) {
  if (!isFault(why)) return why.proved ? "It loses all the same." : "Another move is proved, and this one is not.";
  const replies = why.refutation.slice(0, LISTED_MOVES).map(moveName).join(", ");
  return `${inPageWords(state.position, why.text)}${replies && ` Play would go ${replies}.`}`;
}
