// Turns presses on the board into moves, and keys into steps through the tree.

import { keyOf, pieceOf } from "../model/cells.js";
import { GAMES } from "../model/games.js";
import { lineThrough } from "../model/tree.js";
import { squareName } from "../model/words.js";
import { ask } from "./client.js";
import { goTo } from "./game.js";
import { announce, set, state } from "./state.js";
import { act } from "./tasks.js";

/** @import { Cell, Move, Node, Tab } from "../model/types.js" */

/** A column stands for any cell in it. @type {(cells: Cell[], cell: Cell) => Cell | undefined} */
const among = (cells, cell) => cells.find((other) => cell.every((value, axis) => value === other[axis]));

/** @type {(tab: Tab) => boolean} */
export const mayMove = (tab) => Boolean(state.position.turn && !state.preview && tab.mayMove?.());

/** @type {(tab: Tab, move: Move) => Promise<void>} */
async function submit(tab, move) {
  set({ notice: undefined });
  await tab.move?.(move);
}

/** Drops a step that waits for its cross, or a preview. Says whether there was one. */
export function takeBackStep() {
  const { step, preview } = state;
  if (step) announce("Step taken back.");
  set({ step: undefined, preview: undefined });
  return Boolean(step || preview);
}

/** @type {(tab: Tab, cell: Cell) => Promise<unknown>} */
async function choose(tab, cell) {
  const { step, position } = state;
  if (step && keyOf(cell) === keyOf(step.to)) return takeBackStep();
  if (step) return among(step.crosses, cell) && submit(tab, { step: step.to, cross: cell });
  const target = among(position.targets, cell);
  const move = target && GAMES[position.game].moveTo(position, target);
  if (move || !target) return move && submit(tab, move);
  const { squares } = await ask("crosses", cell.join(" "));
  set({ step: { to: cell, crosses: squares } });
  return announce(`Stepped to ${squareName(cell)}. Cross a square, or press Escape to take the step back.`);
}

/** A press waits its turn, so it is checked again when that comes. @type {(tab: Tab, cell: Cell) => void} */
export function press(tab, cell) {
  if (tab.paint) tab.paint(cell, false);
  else if (mayMove(tab)) act(async () => mayMove(tab) && choose(tab, cell));
}

/** Dragging the mover's piece is another way to step. @type {(tab: Tab, from: Cell, to: Cell) => void} */
export function drag(tab, from, to) {
  const piece = pieceOf(state.position, state.position.turn);
  if (piece && !state.step && !tab.paint && keyOf(piece) === keyOf(from)) press(tab, to);
}

/** Goes to the node that `pick` finds from the current one. @type {(pick: (at: Node) => Node | undefined) => void} */
export const go = (pick) => act(() => goTo(pick(state.tree.at)));

/** Goes back, unless there is only a step to take back. @type {(pick: (at: Node) => Node | undefined) => void} */
export const goBack = (pick) => act(async () => takeBackStep() || goTo(pick(state.tree.at)));

/** @type {(offset: number) => () => void} */
const sideways = (offset) => () => go((at) => at.parent?.children[at.parent.children.indexOf(at) + offset]);

export const seek = {
  first: () => go(() => state.tree.root),
  previous: () => goBack((at) => at.parent),
  next: () => go((at) => at.children[0]),
  last: () => go((at) => lineThrough(at).at(-1)),
  above: sideways(-1),
  below: sideways(1),
};
