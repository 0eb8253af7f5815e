// Turns presses on the board into moves.

import { keyOf, pieceOf } from "../model/position.js";
import { squareName } from "../model/words.js";
import { ask } from "./client.js";
import { goTo } from "./game.js";
import { announce, set, state } from "./state.js";
import { act } from "./tasks.js";

/** @import { Cell, Move, Tab } from "../model/types.js" */

/** @type {(cells: Cell[], cell: Cell) => boolean} */
const holds = (cells, cell) => cells.some((other) => keyOf(other) === keyOf(cell));

/** @type {(tab: Tab) => boolean} */
export const mayMove = (tab) => Boolean(state.position.turn && !state.trial && tab.mayMove?.());

/** @type {(tab: Tab, move: Move) => Promise<void>} */
async function submit(tab, move) {
  set({ notice: undefined });
  await tab.move?.(move);
}

export function takeBackStep() {
  if (state.step) announce("Step taken back.");
  set({ step: undefined });
}

/** @type {(tab: Tab, cell: Cell) => Promise<void>} */
async function pressSquare(tab, cell) {
  const { step, position } = state;
  if (step && keyOf(cell) === keyOf(step.to)) return takeBackStep();
  if (step) return holds(step.crosses, cell) ? submit(tab, { step: step.to, cross: cell }) : undefined;
  if (!holds(position.targets, cell)) return;
  const { squares } = await ask(`crosses ${cell.join(" ")}`);
  set({ step: { to: cell, crosses: squares } });
  announce(`Stepped to ${squareName(cell)}. Cross a square, or press Escape to take the step back.`);
}

/** A press waits its turn, so it is checked again when that comes. @type {(tab: Tab, cell: Cell) => void} */
export function press(tab, cell) {
  if (tab.paint) return tab.paint(cell, false);
  if (!mayMove(tab)) return;
  act(async () => {
    const { game, targets } = state.position;
    if (!mayMove(tab)) return;
    if (game === "isola") await pressSquare(tab, cell);
    else if (targets.some(([x]) => x === cell[0])) await submit(tab, cell[0]);
  });
}

/** Dragging the mover's piece is another way to step. @type {(tab: Tab, from: Cell, to: Cell) => void} */
export function drag(tab, from, to) {
  const piece = state.position.game === "isola" && pieceOf(state.position, state.position.turn);
  if (piece && !state.step && !tab.paint && keyOf(piece) === keyOf(from)) press(tab, to);
}

/** Moves through the game. @type {(plies: number) => void} */
export const seek = (plies) => act(() => goTo(state.position.ply + plies));
