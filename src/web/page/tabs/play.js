// Playing: who sits where, the computer's moves, and hints.

import { rematch } from "../dialogs/new-game.js";
import { analyse, analysis, chances, stopAnalysis } from "../game/analysis.js";
import { ask } from "../game/client.js";
import { play, promote, sync } from "../game/game.js";
import { go, goBack } from "../game/moves.js";
import { announce, set, state } from "../game/state.js";
import { act, change, rest, searchFully } from "../game/tasks.js";
import { idOf } from "../model/position.js";
import { lineThrough, movesTo, pathTo } from "../model/tree.js";
import { endingText, lineVerdict, movePhrase, playerName, plural, statusText } from "../model/words.js";
import { actions, button, callout, note, toggle } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { seatSelect } from "../ui/fields.js";
import { token } from "../ui/pieces.js";
import { openReview } from "./review.js";

/** @import { Move, Node, Tab } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

/** Long enough to watch the move before. */
const PAUSE_MILLISECONDS = 380;

/** @type {Record<string, string>} */
const LIMITS = { random: "random", 10: "level 10 movetime 1000" };

/** @type {(player: string | undefined) => string | undefined} */
const seatOf = (player) => state.seats[state.position.players.indexOf(player ?? "")];

const isComputersTurn = () => (seatOf(state.position.turn) ?? "person") !== "person";

/** In an earlier position the computer waits, unless a move has just led there. */
const isThinking = () =>
  isComputersTurn() && !state.paused && (!state.tree.at.children.length || state.play.movedTo === state.position.id);

const showsHints = () => !isThinking() && (state.hints || state.play.hinted === state.position.id);

/** A move after Undo is the game's own, and what was taken back becomes a side line. @type {(move: () => Promise<void>) => Promise<void>} */
async function playOn(move) {
  const isTakeBack = state.play.takenBack === state.position.id;
  await move();
  state.play.movedTo = state.position.id;
  state.play.takenBack = isTakeBack ? state.position.id : "";
  if (isTakeBack) await promote();
}

function computerMoves() {
  const seat = seatOf(state.position.turn) ?? "";
  return playOn(() => searchFully("go", LIMITS[seat] ?? `level ${seat}`).then(() => sync()));
}

/** @type {(move: Move) => Promise<void>} */
function personMoves(move) {
  set({ paused: false });
  return playOn(() => play(move));
}

async function think() {
  if (isThinking()) {
    if (!(await rest(PAUSE_MILLISECONDS))) return false;
    await computerMoves();
    return true;
  }
  const hadHint = analysis().lines.length > 0;
  const goesOn = showsHints() && (await analyse());
  if (goesOn && !hadHint) announce(hintText());
  return goesOn;
}

function hintText() {
  const [best] = analysis().lines;
  if (!best) return "Thinking…";
  const { kind, text } = lineVerdict(best, state.position.turn);
  return `Best is ${movePhrase(best.move)}: ${text}${kind === "guess" ? " chance" : ""}.`;
}

/** Whether Undo and Redo stop before this move. @type {(node: Node) => boolean} */
const isPersons = ({ player }) => seatOf(player) === "person" || !state.seats.includes("person");

const undo = () =>
  goBack((at) => {
    const stop = pathTo(at).findLast(isPersons)?.parent ?? state.tree.root;
    state.play.takenBack = idOf(state.tree.start, movesTo(stop));
    return stop;
  });

const redo = () =>
  go((at) => {
    const line = lineThrough(at);
    return line.slice(at.ply + 2).find(isPersons)?.parent ?? line.at(-1);
  });

function askForHint() {
  state.play.hinted = state.position.id;
  if (analysis().lines.length) announce(hintText());
  act();
}

const pause = () => change({ paused: true });

function resume() {
  set({ paused: false });
  act(async () => isComputersTurn() && computerMoves());
}

/** @type {(player: string, index: number) => View} */
function seatRow(player, index) {
  const { position, seats } = state;
  const isMover = player === position.turn;
  const remark = position.out.includes(player) ? "out" : isMover && (isThinking() ? "thinking…" : "to move");
  // The arrow keys pass through a list's choices, so a choice alone never plays a move.
  const choose = (/** @type {string} */ seat) =>
    change({ seats: seats.with(index, seat), paused: state.paused || (isMover && !isThinking()) });
  const name = playerName(position, player) + (state.console.isOpen ? ` (${player})` : "");
  return h(
    "li",
    { class: classes(isMover && "current") },
    token(position, player),
    h("span", { class: "name" }, name, remark && h("small", {}, remark)),
    seatSelect(position, player, seats[index], choose),
  );
}

/** A loaded file may list drops to play. */
export function replayButton() {
  const { listed, turn } = state.position;
  const replay = () => act(() => ask("replay").then(() => sync()));
  return (
    turn && listed.length > 0 && button(`Play the file's ${plural(listed.length, "drop")}`, replay, { icon: "last" })
  );
}

function panel() {
  const { position, hints } = state;
  const hasPerson = position.players.some((player) => seatOf(player) === "person" && !position.out.includes(player));
  const again = actions(
    button("Play again", rematch, { kind: "primary" }),
    position.ply > 0 && button("Review the game", openReview, { icon: "chart" }),
  );
  return [
    !position.turn && [callout("result", statusText(position), endingText(position)), again],
    h("ul", { class: "seats" }, position.players.map(seatRow)),
    actions(
      button("Undo", undo, { icon: "undo", off: !position.ply && !state.step }),
      button("Redo", redo, { icon: "redo", off: !state.tree.at.children.length }),
      button("Hint", askForHint, { icon: "hint", off: !position.turn || isThinking() }),
    ),
    toggle("Keep hints on", hints, (isOn) => change({ hints: isOn })),
    showsHints() && position.turn && note(hintText()),
    isComputersTurn() &&
      (isThinking()
        ? !hasPerson && button("Pause", pause, { key: "run", icon: "pause" })
        : button("Let the computer play on", resume, { key: "run", icon: "play", kind: "primary" })),
    replayButton(),
  ];
}

/** @type {Tab} */
export const playTab = {
  name: "play",
  label: "Play",
  showsMoves: () => true,
  panel,
  think,
  mayMove: () => !isThinking(),
  move: personMoves,
  stop: () => (isThinking() ? pause() : stopAnalysis()),
  overlay: () => (showsHints() ? { lines: analysis().lines, best: analysis().lines[0]?.move } : {}),
  chances: () => (state.hints ? chances() : undefined),
  headline: () => (isThinking() ? `${playerName(state.position, state.position.turn ?? "")} is thinking…` : undefined),
};
