// Path data and small figures. Many cells go into one path, which keeps the largest boards quick.

import { keyOf } from "../model/cells.js";
import { GRADES, lookOf } from "../model/words.js";
import { h } from "../ui/dom.js";

/** @import { Claim, Grade, Setup } from "../model/types.js" */
/** @import { Tree } from "../ui/dom.js" */
/** @typedef {number[]} Point */

/** @type {(centre: Point, radius: number) => string} */
export const disc = ([x, y], r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;

/** @type {(left: number, top: number, width: number, height: number, radius: number) => string} */
export function box(left, top, width, height, r) {
  const [across, down, arc] = [width - 2 * r, height - 2 * r, `a${r} ${r} 0 0 1`];
  const corners = [`${arc} ${r} ${r}`, `${arc} ${-r} ${r}`, `${arc} ${-r} ${-r}`, `${arc} ${r} ${-r}`];
  return `M${left + r} ${top}h${across}${corners[0]}v${down}${corners[1]}h${-across}${corners[2]}v${-down}${corners[3]}Z`;
}

/** @type {(centre: Point) => string} */
export const tile = ([x, y]) => box(x - 46, y - 46, 92, 92, 13);

/** @type {(centre: Point, reach: number) => string} */
export const saltire = ([x, y], r) => `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;

/** @type {(kind: string, parts: string[]) => Tree} */
export const path = (kind, parts) => h("path", { class: kind, d: parts.join("") });

/** @type {(kind: string, at: Point, words: string | number) => Tree} */
export const text = (kind, [x, y], words) => h("text", { class: kind, x, y }, words);

/** @type {(at: Point) => string} */
export const placed = ([x, y]) => `transform:translate(${x}px,${y}px)`;

/** A round label on a cell's corner. @type {(kind: string, centre: Point, words: string | number) => Tree} */
export const badge = (kind, [x, y], words) =>
  h("g", { class: `badge ${kind}` }, path("", [disc([x + 30, y - 30], 18)]), text("", [x + 30, y - 30], words));

/** @type {(grade: Grade, centre: Point) => Tree} */
export const gradeBadge = (grade, centre) => badge(`graded ${grade}`, centre, GRADES[grade].mark);

/** One outline, so that it can be translucent. @type {(kind: string, from: Point, to: Point) => Tree} */
export function arrow(kind, [x, y], [toX, toY]) {
  const [tip, angle] = [Math.hypot(toX - x, toY - y), (Math.atan2(toY - y, toX - x) * 180) / Math.PI];
  const d = `M42-7H${tip - 22}v-13l32 20-32 20v-13H42Z`;
  return h("path", { class: `arrow ${kind}`, d, transform: `translate(${x} ${y}) rotate(${angle})` });
}

/** The colours that claim each cell, by its key. @type {(setup: Setup, claims: Claim[]) => Map<string, number[]>} */
export function looksByCell(setup, claims) {
  /** @type {Map<string, number[]>} */
  const looks = new Map();
  for (const { player, cell } of claims)
    looks.set(keyOf(cell), [...new Set([...(looks.get(keyOf(cell)) ?? []), lookOf(setup, player)])]);
  return looks;
}
