// Pieces. Each colour has its own emblem, and teammates show their numbers inside it.

import { lookOf, teamOf } from "../model/words.js";
import { classes, h } from "./dom.js";

/** @import { Setup } from "../model/types.js" */
/** @import { Props, Tree } from "./dom.js" */

const EMBLEMS = [
  "M0-17a17 17 0 1 0 0 34 17 17 0 0 0 0-34Z",
  "M0-20 20 0 0 20-20 0Z",
  "M0-20 19 13h-38Z",
  "M-15-15h30v30h-30Z",
  "m0-21 6 13 14 2-10 10 3 14-13-7-13 7 3-14-10-10 14-2Z",
  "M-6-19H6v13h13V6H6v13H-6V6h-13V-6h13Z",
  "m0-19 17 9.5v19L0 19-17 9.5v-19Z",
  "M-15-17h30l-30 34h30Z",
  "M0 19C-34-4-12-27 0-10 12-27 34-4 0 19Z",
];

/** A piece about the origin, on a grid of 100 to a cell. @type {(setup: Setup, player: string, props?: Props) => Tree} */
export function piece(setup, player, props = {}) {
  const [look, inTeam] = [lookOf(setup, player), Boolean(teamOf(setup, player))];
  return h(
    "g",
    { ...props, class: classes("piece", `look-${look}`, inTeam && "teamed", props.class) },
    h("circle", { r: 38 }),
    h("path", { d: EMBLEMS[look] }),
    inTeam && h("text", {}, player),
  );
}

/** A piece the size of a letter. @type {(setup: Setup, player: string) => Tree} */
export const token = (setup, player) =>
  h("svg", { class: "token", viewBox: "-42 -42 84 84", "aria-hidden": true }, piece(setup, player));
