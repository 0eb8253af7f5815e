// Playing: who sits where, the computer's moves, and hints.

import { rematch } from "../dialogs/new-game.js";
import { analyse, analysis, chances } from "../game/analysis.js";
import { ask } from "../game/client.js";
import { goTo, inGame, play, sync } from "../game/game.js";
import { announce, set, state } from "../game/state.js";
import { act, change, openTab, rest, searchFully } from "../game/tasks.js";
import { range } from "../model/position.js";
import { lineVerdict, movePhrase, playerName, plural, statusText } from "../model/words.js";
import { actions, button, callout, note, toggle } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { seatSelect } from "../ui/fields.js";
import { token } from "../ui/pieces.js";

/** @import { Tab } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

/** Long enough to watch the move before. */
const PAUSE_MILLISECONDS = 380;

/** @type {Record<string, string>} */
const LIMITS = { random: "random", 10: "level 10 movetime 1000" };

/** The id of the position for which one hint was asked. */
let hinted = "";

/** @type {(player: string | undefined) => string | undefined} */
const seatOf = (player) => state.seats[state.position.players.indexOf(player ?? "")];

const isComputersTurn = () => (seatOf(state.position.turn) ?? "person") !== "person";

/** The computer waits in an earlier position, where its move would replace the later ones. */
const isThinking = () => isComputersTurn() && !state.paused && !state.position.redo;

const showsHints = () => !isThinking() && (state.hints || hinted === state.position.id);

async function computerMoves() {
  const seat = seatOf(state.position.turn) ?? "";
  await searchFully(inGame(`go ${LIMITS[seat] ?? `level ${seat}`}`));
  await sync();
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

/** Goes to the nearest position where a person is to move. @type {(direction: 1 | -1) => void} */
function toPersonsTurn(direction) {
  act(() => {
    const [{ ply }, { movers, seats }] = [state.position, state];
    if (!seats.includes("person")) return goTo(ply + direction);
    const stops = range(0, movers.length - 1).filter((stop) => seatOf(movers[stop]) === "person");
    return goTo(
      direction > 0 ? (stops.find((stop) => stop > ply) ?? Infinity) : (stops.findLast((stop) => stop < ply) ?? 0),
    );
  });
}

function askForHint() {
  hinted = state.position.id;
  if (analysis().lines.length) announce(hintText());
  act();
}

function resume() {
  set({ paused: false });
  act(async () => isComputersTurn() && computerMoves());
}

/** @type {(player: string, index: number) => View} */
function seatRow(player, index) {
  const { position, seats } = state;
  const isMover = player === position.turn;
  const remark = position.out.includes(player) ? "out" : isMover && (isThinking() ? "thinking…" : "to move");
  return h(
    "li",
    { class: classes(isMover && "current") },
    token(position, player),
    h("span", { class: "name" }, playerName(position, player), remark && h("small", {}, remark)),
    seatSelect(position, player, seats[index], (seat) => change({ seats: seats.with(index, seat), paused: false })),
  );
}

/** A loaded file may list drops to play. */
export function replayButton() {
  const { listed, turn } = state.position;
  const replay = () => act(() => ask("c4 replay").then(() => sync()));
  return (
    turn && listed.length > 0 && button(`Play the file's ${plural(listed.length, "drop")}`, replay, { icon: "last" })
  );
}

function panel() {
  const { position, seats, hints } = state;
  const again = actions(
    button("Play again", rematch, { kind: "primary" }),
    position.ply > 0 && button("Review the game", () => openTab("review"), { icon: "chart" }),
  );
  return [
    !position.turn && [
      callout("result", statusText(position), position.ply > 0 && `After ${plural(position.ply, "move")}.`),
      again,
    ],
    h("ul", { class: "seats" }, position.players.map(seatRow)),
    actions(
      button("Undo", () => toPersonsTurn(-1), { icon: "undo", off: !position.ply }),
      button("Redo", () => toPersonsTurn(1), { icon: "redo", off: !position.redo }),
      button("Hint", askForHint, { icon: "hint", off: !position.turn || isThinking() }),
    ),
    toggle("Keep hints on", hints, (isOn) => change({ hints: isOn })),
    showsHints() && position.turn && note(hintText()),
    isComputersTurn() &&
      (isThinking()
        ? !seats.includes("person") && button("Pause", () => change({ paused: true }), { key: "run", icon: "pause" })
        : button("Let the computer play on", resume, { key: "run", icon: "play", kind: "primary" })),
    replayButton(),
  ];
}

/** @type {Tab} */
export const playTab = {
  name: "play",
  label: "Play",
  showsMoves: true,
  panel,
  think,
  mayMove: () => !isThinking(),
  move(move) {
    set({ paused: false });
    return play(move);
  },
  overlay: () => (showsHints() ? { lines: analysis().lines, best: analysis().lines[0]?.move } : {}),
  chances: () => (state.hints ? chances() : undefined),
  headline: () => (isThinking() ? `${playerName(state.position, state.position.turn ?? "")} is thinking…` : undefined),
};
