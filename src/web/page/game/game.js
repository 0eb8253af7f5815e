// The game as the engine holds it. These run inside a task, one at a time (see tasks.js).

import { positionOf, spell } from "../model/position.js";
import { moveSentence, playerName, statusText } from "../model/words.js";
import { ask } from "./client.js";
import { announce, set, state } from "./state.js";

/** @import { Game, Move, Position, Reply } from "../model/types.js" */

/** Counts the records seen, to give positions short ids. */
let edition = 0;

/** Words a command for one of the games. @type {(command: string, game?: Game) => string} */
export const inGame = (command, game = state.position.game) => (game === "c4" ? `c4 ${command}` : command);

/** @type {(move: Move) => string} */
const moveCommand = (move) => (typeof move === "number" ? `c4 drop ${move}` : `move ${spell(move)}`);

/** @type {(reply: Reply) => void} */
function show(reply) {
  const [before, position] = [state.position, positionOf(reply, edition)];
  if (position.id === before.id) return;
  set({ position, step: undefined });
  const { last, out, turn } = position;
  const fallen = turn ? out.filter((player) => !before.out.includes(player)) : [];
  const sentences = [
    last ? moveSentence(position, last.player, last.move) : "Start of the game.",
    ...fallen.map((player) => `${playerName(position, player)} is out.`),
    `${statusText(position)}.`,
  ];
  announce(sentences.join(" "));
}

/**
 * Does `work` with every move redone, and then goes back.
 * @template T
 * @param {() => Promise<T>} work
 * @param {{ game: Game, redo: number }} from
 */
export async function atEnd(work, { game, redo } = state.position) {
  if (redo) await ask(inGame(`redo ${redo}`, game));
  try {
    return await work();
  } finally {
    if (redo) await ask(inGame(`undo ${redo}`, game));
  }
}

/** Reads the whole game back, after anything that may have changed it. @type {(game?: Game) => Promise<void>} */
export async function sync(game = state.position.game) {
  const now = await ask(inGame("state", game));
  const read = () =>
    Promise.all([now.redo ? ask(inGame("state", game)) : now, ask(inGame("export format=game", game))]);
  const [end, { text }] = await atEnd(read, { game, redo: now.redo });
  if (text !== state.record) edition += 1;
  const seats = Array.from({ length: now.players }, (_, seat) => state.seats[seat] ?? state.seats.at(-1) ?? "person");
  set({ record: text, moves: end.moves, movers: end.movers.map(String), seats });
  show(now);
}

/** @type {(game: Game, record: string, back: number) => Promise<void>} */
export async function importRecord(game, record, back) {
  await ask(inGame(`import ${JSON.stringify(record)}`, game));
  if (back) await ask(inGame(`undo ${back}`, game));
}

/** Puts the engine back to the game that the page shows. */
export async function restore() {
  if (state.record) await importRecord(state.position.game, state.record, state.position.redo);
}

/** @type {(move: Move) => Promise<void>} */
export async function play(move) {
  await ask(moveCommand(move));
  await sync();
}

/** @type {(ply: number) => Promise<void>} */
export async function goTo(ply) {
  const distance = Math.max(0, Math.min(ply, state.moves.length)) - state.position.ply;
  set({ step: undefined });
  if (!distance) return;
  await ask(inGame(distance > 0 ? `redo ${distance}` : `undo ${-distance}`));
  show(await ask(inGame("state")));
}

/**
 * Shows a move for as long as `judge` takes, and leaves the game as it was.
 * @template T
 * @param {Move} move
 * @param {(after: Position) => Promise<T>} judge
 */
export async function tryMove(move, judge) {
  await ask(moveCommand(move));
  const after = positionOf(await ask(inGame("state")), edition);
  set({ step: undefined, trial: after });
  try {
    return await judge(after);
  } finally {
    set({ trial: undefined });
    await restore();
  }
}
