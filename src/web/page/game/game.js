// The game as the engine holds it. These run inside a task, one at a time (see tasks.js).

import { GAMES } from "../model/games.js";
import { positionOf, spell } from "../model/position.js";
import { keepsAll, movesTo, nodeAfter, startOf, treeOf } from "../model/tree.js";
import { endingText, flawText, inPageWords, moveSentence, playerName, statusText } from "../model/words.js";
import { ask, Refusal } from "./client.js";
import { announce, set, state } from "./state.js";

/** @import { Claim, Game, Move, Node, Position, Setup } from "../model/types.js" */

/** @type {Record<"threats" | "room", (game: Game) => Promise<Claim[]>>} */
const CLAIM_READERS = {
  async threats(game) {
    const { threats } = await ask("threats", "", game);
    return threats.map(({ player, column, row }) => ({ player: `${player}`, cell: [column, row] }));
  },
  async room(game) {
    const { rooms } = await ask("room", "", game);
    return rooms.flatMap(({ player, squares }) => squares.map((cell) => ({ player: `${player}`, cell })));
  },
};

/** @type {(game: Game) => Promise<Claim[]> | undefined} */
const readClaims = (game) => (state.showsClaims ? CLAIM_READERS[GAMES[game].claims](game) : undefined);

/** @type {(position: Position) => void} */
function show(position) {
  const before = state.position;
  if (position.id === before.id) return;
  set({ position, step: undefined, preview: undefined, writing: undefined });
  const { last, out, turn } = position;
  const fallen = turn ? out.filter((player) => !before.out.includes(player)) : [];
  const sentences = [
    last ? moveSentence(position, last.player, last.move) : "Start of the game.",
    ...fallen.map((player) => `${playerName(position, player)} is out.`),
    `${statusText(position)}.`,
    ...(turn ? [] : [endingText(position)]),
  ];
  announce(sentences.join(" "));
}

/** @type {(game?: Game) => Promise<string>} */
export const readRecord = async (game) => (await ask("export", "format=game", game)).text;

/** Reads the whole game back, after anything that may have changed it. @type {(game?: Game) => Promise<void>} */
export async function sync(game = state.position.game) {
  const questions = /** @type {const} */ ([ask("state", "", game), ask("tree", "", game), readRecord(game)]);
  const [now, listing, record, claims] = await Promise.all([...questions, readClaims(game)]);
  const tree = treeOf(listing, startOf(record));
  const seats = now.names.map((_, seat) => state.seats[seat] ?? state.seats.at(-1) ?? "person");
  set({ record, tree, seats, claims, isReplaced: state.isReplaced || !keepsAll(tree, state.tree) });
  show(positionOf(now, tree.start));
}

/** A record leaves out moves that were taken back, unless `goto` has made them a line like any other. @type {(game: Game) => Promise<unknown>} */
export const keepUndone = async (game) => ask("goto", (await ask("state", "", game)).at, game);

/** Puts the engine back to the game that the page shows. */
export async function restore() {
  if (!state.record) return;
  await ask("import", JSON.stringify(state.record));
  await sync();
}

/** Words a refusal of text that the page wrote, which the person never sees. @type {(setup: Setup) => (error: Error) => never} */
export const reworded = (setup) => (error) => {
  throw error instanceof Refusal ? new Error(inPageWords(setup, error.message)) : error;
};

/** Hands the engine a board. @type {(setup: Setup) => Promise<void>} */
export async function importSetup(setup) {
  const flaw = flawText(setup);
  if (flaw) throw new Error(flaw);
  await ask("import", GAMES[setup.game].importWords(setup), setup.game).catch(reworded(setup));
}

/** @type {(...moves: Move[]) => Promise<void>} */
export async function play(...moves) {
  for (const move of moves) await ask("move", spell(move)).catch(reworded(state.position));
  await sync();
}

/** The node may be of an earlier reading of the tree, so it is found by its moves. @type {(node: Node | undefined) => Promise<void>} */
export async function goTo(node) {
  const at = node && nodeAfter(state.tree, movesTo(node));
  set({ step: undefined, preview: undefined });
  if (!at || at === state.tree.at) return;
  await ask("goto", at.id);
  const [now, record, claims] = await Promise.all([ask("state"), readRecord(), readClaims(state.position.game)]);
  set({ tree: { ...state.tree, at }, record, claims });
  show(positionOf(now, state.tree.start));
}

/** Shows the position after some moves, and leaves the game as it was. @type {(moves: Move[]) => Promise<void>} */
export async function preview(moves) {
  const { at, nodes, start } = state.tree;
  const states = [];
  for (const move of moves) states.push(await ask("move", spell(move)).then(() => ask("state")));
  const added = states.find((reply) => !nodes.has(reply.at));
  if (added) await ask("prune", added.at);
  await ask("goto", at.id);
  set({ step: undefined, preview: positionOf(states[states.length - 1], start) });
}

/** @type {(text: string) => Promise<void>} */
export async function setComment(text) {
  await ask("comment", JSON.stringify(text));
  await sync();
}

export const markAsPuzzle = () => setComment(`Puzzle: ${statusText(state.position)} and win.`);

export async function promote() {
  await ask("promote", state.tree.at.id);
  await sync();
}
