// Trying again each mistake of a reviewed game.

import { goTo, inGame, tryMove } from "../game/game.js";
import { redraw, state } from "../game/state.js";
import { act, rest, searchFully } from "../game/tasks.js";
import { sameMove } from "../model/position.js";
import { areAllies, chanceOf, GRADES, movePhrase, playerName } from "../model/words.js";
import { actions, button, callout } from "../ui/controls.js";

/** @import { GradedMove, Move, Position } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

/** A move that gives up no more of the chance than this is as good as the best. */
const TOLERANCE = 0.05;

/** @type {{ id: string, fault: GradedMove, outcome: "open" | "wrong" | "right" | "shown", answer?: Move } | undefined} */
let attempt;

/** The retry under way. Leaving its position ends it. */
export const retrying = () => (attempt?.id === state.position.id ? attempt : undefined);

/** @type {(fault: GradedMove) => void} */
export function retry(fault) {
  act(async () => {
    await goTo(fault.ply - 1);
    attempt = { id: state.position.id, fault, outcome: "open" };
  });
}

/** @type {(player: string, after: Position) => Promise<number>} */
async function chanceAfter(player, after) {
  if (!after.turn) return after.winner ? Number(areAllies(after, player, after.winner)) : 0.5;
  const [{ lines }] = await Promise.all([searchFully(inGame("analyze movetime 700 lines 1")), rest(600)]);
  const movers = chanceOf(lines[0].score);
  return lines[0].chances?.[player] ?? (areAllies(after, player, after.turn) ? movers : 1 - movers);
}

/** @type {(move: Move) => Promise<void>} */
export async function judge(move) {
  const own = retrying();
  if (!own) return;
  const { best, move: played, player, chances } = own.fault;
  const chance = sameMove(move, best) ? 1 : await tryMove(move, (after) => chanceAfter(`${player}`, after));
  const isRight = !sameMove(move, played) && chance >= chances[0] - TOLERANCE;
  [own.outcome, own.answer, state.step] = [isRight ? "right" : "wrong", move, undefined];
}

/** @type {(faults: GradedMove[]) => View} */
export function retryPanel(faults) {
  const own = retrying();
  if (!own) return undefined;
  const { fault, outcome, answer = fault.best } = own;
  const next = faults.find(({ ply }) => ply > fault.ply);
  const task = `${playerName(state.position, `${fault.player}`)} played ${movePhrase(fault.move)}, ${GRADES[fault.grade].verdict}.`;
  const isOver = outcome === "right" || outcome === "shown";
  const show = () => {
    [own.outcome, own.answer] = ["shown", fault.best];
    redraw();
  };
  const leave = () => act(() => goTo(fault.ply).then(() => (attempt = undefined)));
  return [
    {
      open: callout("", "Find a better move", task),
      wrong: callout("bad", `Not ${movePhrase(answer)}. Try again`, task),
      right: callout("good", `Yes, ${movePhrase(answer)} is better`, task),
      shown: callout("", `Best was ${movePhrase(answer)}`, task),
    }[outcome],
    actions(
      button("Show answer", show, { off: isOver }),
      next && button("Next mistake", () => retry(next), { kind: isOver ? "primary" : "" }),
      button("Done", leave),
    ),
  ];
}
