// The board that is drawn in Edit. Each game has one, which lasts until it is played from or thrown away.

import { visible } from "../model/setup.js";
import { memo } from "../ui/dom.js";
import { importSetup, restore } from "./game.js";
import { state } from "./state.js";
import { act } from "./tasks.js";

/** @import { Position, Setup } from "../model/types.js" */

const copyOf = memo(
  /** @type {(position: Position) => Setup} */
  ({ game, size, players, teams, rules, marks, fixed, out, listed, turn }) => ({
    ...{ game, size, players, teams, rules, marks, fixed, listed },
    out: turn ? out : [],
    turn: turn ?? players[0],
  }),
);

const visiblePart = memo(visible);

export const isDrawn = () => Boolean(state.kept.drafts[state.position.game]);

/** With whatever its size or number of players hides. */
export const draft = () => state.kept.drafts[state.position.game] ?? copyOf(state.position);

export const drawing = () => visiblePart(draft());

/** @type {(setup: Setup | undefined) => void} */
export function keepDraft(setup) {
  state.kept.drafts[state.position.game] = setup;
  state.notice = undefined;
  act();
}

/** Whether the board on the screen is the drawing, not the game. */
export const showsDrawing = () =>
  isDrawn() && (state.tab === "edit" || (state.tab === "queries" && state.kept.queriesUseDrawing));

/** Asks about the board on the screen, and leaves the game as it was. @type {<T>(work: () => Promise<T>) => Promise<T>} */
export async function onShownBoard(work) {
  if (!showsDrawing()) return work();
  await importSetup(drawing());
  return work().finally(restore);
}
