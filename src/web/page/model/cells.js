// Cells, and the keys by which a board knows them.

/** @import { Cell, Setup } from "./types.js" */

/** @type {(cell: Cell) => string} */
export const keyOf = (cell) => cell.join();

/** @type {(key: string) => Cell} */
export const cellOf = (key) => key.split(",").map(Number);

/** @type {(from: number, to: number) => number[]} */
export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** The cells as they are read: layer by layer, from the top row down. @type {(size: number[]) => Cell[][]} */
export function rowsOf([width, height, depth]) {
  return range(1, depth ?? 1).flatMap((z) =>
    range(1, height)
      .reverse()
      .map((y) => range(1, width).map((x) => (depth ? [x, y, z] : [x, y]))),
  );
}

/** @type {(setup: Setup, player: string | undefined) => Cell | undefined} */
export function pieceOf(setup, player) {
  const key = Object.keys(setup.marks).find((key) => setup.marks[key] === player);
  return key ? cellOf(key) : undefined;
}
