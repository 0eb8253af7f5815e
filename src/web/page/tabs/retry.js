// Trying again the mistakes of a reviewed game.

import { goTo } from "../game/game.js";
import { judge, objection } from "../game/guesses.js";
import { set, state, update } from "../game/state.js";
import { act } from "../game/tasks.js";
import { GRADES, isFault, movePhrase, playerName } from "../model/words.js";
import { actions, button, callout } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { GradedMove, Move, Node } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

/** The retry under way. Leaving its position ends it. */
export const retrying = () => (state.retry?.id === state.position.id ? state.retry : undefined);

/** The right move, once it is found or asked for. */
export function answer() {
  const own = retrying();
  if (own?.guess?.why.holds) return own.guess.move;
  return own?.isShown ? own.fault.best : undefined;
}

/** @type {(mistake: [Node, GradedMove]) => void} */
export function retry([node, fault]) {
  act(async () => {
    await goTo(node.parent);
    set({ retry: { id: state.position.id, fault } });
  });
}

/** @type {(move: Move) => Promise<void>} */
export async function tryMove(move) {
  const own = retrying();
  if (own) update(own, { guess: await judge(move) });
}

/** @type {(own: NonNullable<typeof state.retry>) => View} */
function verdict({ fault, guess, isShown }) {
  const name = playerName(state.position, `${fault.player}`);
  const task = `${name} played ${movePhrase(fault.move)}, ${GRADES[fault.grade].verdict}.`;
  if (guess?.why.holds) return callout("good", `Yes, ${movePhrase(guess.move)} is right`, task);
  if (isShown) return callout("", `Best was ${movePhrase(fault.best)}`, task);
  if (!guess) return callout("", "Find a better move", task);
  if (!isFault(guess.why))
    return callout("bad", `Try again: ${movePhrase(guess.move)} is not enough`, objection(guess));
  const grades = Object.keys(GRADES);
  const isBetter = grades.indexOf(guess.why.grade) < grades.indexOf(fault.grade);
  const title = `${movePhrase(guess.move)} is ${isBetter ? "better, but still " : ""}${GRADES[guess.why.grade].verdict}`;
  return callout("bad", `Try again: ${title}`, objection(guess));
}

/** @type {(mistakes: [Node, GradedMove][]) => View} */
export function retryPanel(mistakes) {
  const own = retrying();
  if (!own) return undefined;
  const { ply, player } = own.fault;
  const next = mistakes.find(([, move]) => move.ply > ply && move.player === player);
  const leave = () =>
    act(async () => {
      await goTo(mistakes.find(([, move]) => move.ply === ply)?.[0]);
      set({ retry: undefined });
    });
  return h(
    "div",
    { class: "retry", drawn: (/** @type {Element} */ _, /** @type {boolean} */ isNew) => isNew && scrollTo(0, 0) },
    verdict(own),
    actions(
      button("Show answer", () => update(own, { isShown: true }), { off: Boolean(answer()) }),
      next && button("Next", () => retry(next), { kind: answer() ? "primary" : "" }),
      button("Done", leave),
    ),
  );
}
