// The moves of the game, and the buttons that go through them.

import { goTo } from "../game/game.js";
import { seek } from "../game/moves.js";
import { state } from "../game/state.js";
import { act } from "../game/tasks.js";
import { range } from "../model/position.js";
import { GRADES, moveName, movePhrase, playerName } from "../model/words.js";
import { iconButton, spokenAs } from "../ui/controls.js";
import { classes, h, memo } from "../ui/dom.js";
import { token } from "../ui/pieces.js";

/** @import { GradedMove, Move, Position } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

/** A game can have thousands of moves, so only about this many are listed on each side of the current one. */
const NEARBY = 120;

/** Scrolls the list alone, where `scrollIntoView` would move the page too. @type {(list: HTMLElement) => void} */
function reveal(list) {
  const current = list.querySelector("[aria-current]");
  if (!(current instanceof HTMLElement)) return list.scrollTo(0, 0);
  list.scrollTo(0, current.offsetTop - list.clientHeight / 2);
  if (list.contains(document.activeElement)) current.focus({ preventScroll: true });
}

const list = memo(
  /** @type {(position: Position, moves: Move[], movers: string[], grades: GradedMove[] | undefined) => View} */
  (position, moves, movers, grades) => {
    if (!moves.length)
      return h(
        "p",
        { class: "moves empty" },
        position.game === "c4" ? "No moves yet. Press a column." : "No moves yet. Press a lit square.",
      );
    const block = Math.floor(position.ply / NEARBY);
    const plies = range(Math.max(0, block - 1) * NEARBY + 1, Math.min(moves.length, (block + 2) * NEARBY));
    const item = (/** @type {number} */ ply) => {
      const [move, player, grade] = [moves[ply - 1], movers[ply - 1], grades?.[ply - 1]?.grade];
      const props = {
        type: "button",
        class: classes(ply > position.ply && "ahead"),
        tabindex: ply === Math.max(1, position.ply) ? 0 : -1,
        "aria-current": ply === position.ply ? "step" : undefined,

        onclick: () => act(() => goTo(ply)),
      };
      const mark = grade && grade !== "good" && h("b", { class: `graded ${grade}` }, GRADES[grade].mark);
      const label = `Move ${ply}, ${playerName(position, player)}, ${movePhrase(move)}${grade ? `, ${grade}` : ""}`;
      return h(
        "li",
        { key: ply },
        h("button", props, spokenAs(label, h("small", {}, ply), token(position, player), moveName(move), mark)),
      );
    };
    const kind = classes("moves", position.game === "c4" && !grades && "short");
    return h("ol", { class: kind, "aria-label": "Moves", drawn: reveal }, plies.map(item));
  },
);

/** @type {(grades: GradedMove[] | undefined) => View} */
export const moveList = (grades) => list(state.position, state.moves, state.movers, grades);

export function navigation() {
  const { ply, redo } = state.position;
  return h(
    "div",
    { class: "navigation", role: "group", "aria-label": "Go through the game" },
    iconButton("first", "First position", () => seek(-Infinity), { off: !ply }),
    iconButton("previous", "Previous move", () => seek(-1), { off: !ply }),
    iconButton("next", "Next move", () => seek(1), { off: !redo }),
    iconButton("last", "Last move", () => seek(Infinity), { off: !redo }),
  );
}
