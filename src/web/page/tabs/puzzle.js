// Puzzles: find the right move, and if it wins, finish the game against the best defence.
// A puzzle is a node whose comment starts with "Puzzle:", so it is kept wherever the game is.

import { Refusal } from "../game/client.js";
import { openNextFile } from "../game/files.js";
import { goTo, markAsPuzzle, play, promote, sync } from "../game/game.js";
import { judge, objection } from "../game/guesses.js";
import { set, state, update } from "../game/state.js";
import { act, rest, searchFully } from "../game/tasks.js";
import { range } from "../model/cells.js";
import { idOf } from "../model/position.js";
import { movesTo, nodeAfter, puzzleOf } from "../model/tree.js";
import { capitalised, endingText, inPageWords, movePhrase, playerName } from "../model/words.js";
import { actions, button, callout, note, segments } from "../ui/controls.js";
import { h, memo } from "../ui/dom.js";

/** @import { Move, Tab } from "../model/types.js" */

const DEFENCE_MILLISECONDS = 380;

const startOf = memo(puzzleOf);

/** The tree's puzzle, and how far it has been solved. */
function puzzle() {
  const [{ tree, kept }, start] = [state, startOf(state.tree)];
  if (!start) return undefined;
  const id = idOf(tree.start, movesTo(start));
  const reached = kept.solving?.id === id ? nodeAfter(tree, kept.solving.moves) : undefined;
  return { id, start, reached: reached ?? start, isSolved: Boolean(reached && kept.solving?.isSolved) };
}

const isOn = () => puzzle()?.reached === state.tree.at;

const mayMove = () => isOn() && !puzzle()?.isSolved;

const tries = () => (state.puzzle.id === state.position.id ? state.puzzle : { id: state.position.id });

function newPuzzle() {
  act(async () => {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    update(state.puzzles, { isLooking: true });
    await searchFully("puzzle", `difficulty=${state.puzzles.difficulty} seed=${seed}`).finally(() =>
      update(state.puzzles, { isLooking: false }),
    );
    await sync();
    await markAsPuzzle();
    set({ paused: true });
  });
}

/** Some boards cannot be solved. */
const solve = () =>
  searchFully("solve", "movetime 3000").catch((error) =>
    error instanceof Refusal ? undefined : Promise.reject(error),
  );

/** The computer defends for as long as it is the solver's proved win. @type {() => Promise<boolean>} */
async function defend() {
  if (!state.position.turn || state.position.players.length > 2 || (await solve())?.result !== "loss") return false;
  await rest(DEFENCE_MILLISECONDS);
  await searchFully("go", "level 10 movetime 300");
  await sync();
  return true;
}

/** @type {(isSolved: boolean) => void} */
function advance(isSolved) {
  update(state.kept, { solving: { id: puzzle()?.id ?? "", moves: movesTo(state.tree.at), isSolved } });
}

/** @type {(move: Move) => Promise<void>} */
async function attempt(move) {
  const guess = await judge(move);
  if (!guess.why.holds) return set({ puzzle: { ...tries(), guess } });
  await play(move);
  // The puzzle moves on only with the reply, so one that is cut short leaves this move to be played again.
  const goesOn = await defend();
  advance(!goesOn);
  await promote();
  return set({ puzzle: { id: state.position.id, guess } });
}

function showAnswer() {
  act(async () => {
    const proof = await solve();
    const answer = proof?.bestmove ?? (await searchFully("analyze", "movetime 1000 lines 1")).lines?.[0].move;
    set({ puzzle: { ...tries(), answer } });
  });
}

function message() {
  const [{ position }, own, { guess, answer }] = [state, puzzle(), tries()];
  if (state.puzzles.isLooking) return callout("", "Looking for a puzzle…");
  if (!own)
    return callout("", "Find the only winning move", "A puzzle replaces the game. Your browser's Back returns to it.");
  if (!isOn()) return callout("", "The puzzle is waiting", "You are looking at another position.");
  if (own.isSolved) return callout("good", "Solved", position.turn ? "That is the move." : endingText(position));
  if (answer) return callout("", `The answer is ${movePhrase(answer)}`, "Play it to go on.");
  if (guess?.why.holds)
    return callout("good", `Yes, ${movePhrase(guess.move)} wins`, "Play on to the end, or take the next puzzle.");
  if (guess) return callout("bad", `Not ${movePhrase(guess.move)}. Try again`, objection(guess));
  const task = inPageWords(position, own.start.comment.replace(/^Puzzle:\s*/, ""));
  return callout("", `Find ${playerName(position, position.turn ?? "")}'s move`, capitalised(task));
}

function panel() {
  const [own, { files }] = [puzzle(), state.kept];
  const levels = range(1, 5).map((level) => [`${level}`, `${level}`]);
  const choose = (/** @type {string} */ difficulty) => update(state.puzzles, { difficulty });
  const kind = own && !own.isSolved ? "" : "primary";
  return [
    message(),
    own && !isOn() && button("Back to the puzzle", () => act(() => goTo(own.reached)), { kind: "primary" }),
    actions(
      files.length
        ? button(`Next file, of ${files.length} left`, openNextFile, { kind })
        : button(own ? "Next puzzle" : "Start a puzzle", newPuzzle, { kind }),
      own && button("Show answer", showAnswer, { icon: "hint", off: !mayMove() }),
    ),
    !files.length &&
      h("div", { class: "row" }, note("Difficulty"), segments("Difficulty", levels, state.puzzles.difficulty, choose)),
  ];
}

/** @type {Tab} */
export const puzzleTab = {
  name: "puzzle",
  label: "Puzzles",
  showsMoves: () => true,
  panel,
  mayMove,
  move: attempt,
  overlay: () => ({ best: tries().answer }),
};
