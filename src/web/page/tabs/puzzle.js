// Puzzles: find the one winning move, then win against the best defence.

import { ask } from "../game/client.js";
import { inGame, play, sync, tryMove } from "../game/game.js";
import { redraw, set, state } from "../game/state.js";
import { act, rest, searchFully } from "../game/tasks.js";
import { range } from "../model/position.js";
import { areAllies, movePhrase, playerName } from "../model/words.js";
import { actions, button, callout, note, segments } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Move, Position, Tab } from "../model/types.js" */

const SOLVE = "solve movetime 5000";

let difficulty = "2";
let isLooking = false;

/** What has happened in the position with this id. @type {{ id: string, right?: Move, wrong?: Move, isUnproved?: boolean, answer?: Move }} */
let progress = { id: "" };

const isOn = () => state.puzzle === state.position.id;

const current = () => (progress.id === state.position.id ? progress : { id: state.position.id });

function newPuzzle() {
  act(async () => {
    isLooking = true;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    await searchFully(inGame(`puzzle difficulty=${difficulty} seed=${seed}`)).finally(() => (isLooking = false));
    await sync();
    set({ puzzle: state.position.id, paused: true });
  });
}

/** The result for the player who is to move after the solver. @type {(after: Position) => Promise<string>} */
async function defendersResult(after) {
  if (!after.turn) return areAllies(after, state.position.turn ?? "", after.winner) ? "loss" : "draw";
  const { result } = await searchFully(inGame(SOLVE));
  // A wrong move stays long enough to be seen.
  await rest(result === "loss" ? 380 : 700);
  return result;
}

/** @type {(move: Move) => Promise<void>} */
async function attempt(move) {
  const result = await tryMove(move, defendersResult);
  if (result !== "loss") {
    progress = { ...current(), wrong: move, isUnproved: result === "unknown" };
    return;
  }
  await play(move);
  if (state.position.turn) await ask(inGame("go level 10 movetime 300")).then(() => sync());
  progress = { id: state.position.id, right: move };
  set({ puzzle: state.position.id });
}

function showAnswer() {
  act(async () => {
    progress = { ...current(), answer: (await searchFully(inGame(SOLVE))).bestmove };
  });
}

function message() {
  const { position } = state;
  const { right, wrong, isUnproved, answer } = current();
  if (isLooking) return callout("", "Looking for a puzzle…");
  if (!isOn())
    return callout(
      "",
      "Find the only winning move",
      "A puzzle replaces the game. Your browser's Back button returns to it.",
    );
  if (!position.turn) return callout("good", "Solved", "You won against the best defence.");
  if (answer) return callout("", `The answer is ${movePhrase(answer)}`, "Play it to go on.");
  if (wrong)
    return callout(
      "bad",
      `Not ${movePhrase(wrong)}`,
      isUnproved ? "No win could be proved after it." : "That lets the win slip.",
      " Try again.",
    );
  if (right) return callout("good", `Yes, ${movePhrase(right)} wins`, "Play on to the end, or take the next puzzle.");
  return callout("", `${playerName(position, position.turn)} to move and win`, "Find the winning move.");
}

function panel() {
  const levels = range(1, 5).map((level) => [`${level}`, `${level}`]);
  const choose = (/** @type {string} */ level) => {
    difficulty = level;
    redraw();
  };
  return [
    message(),
    h("div", { class: "row" }, note("Difficulty"), segments("Difficulty", levels, difficulty, choose)),
    actions(
      button(isOn() ? "Next puzzle" : "Start a puzzle", newPuzzle, { kind: "primary" }),
      isOn() && button("Show answer", showAnswer, { icon: "hint", off: !state.position.turn }),
    ),
  ];
}

/** @type {Tab} */
export const puzzleTab = {
  name: "puzzle",
  label: "Puzzles",
  showsMoves: true,
  panel,
  mayMove: isOn,
  move: attempt,
  overlay: () => ({ best: current().answer }),
};
