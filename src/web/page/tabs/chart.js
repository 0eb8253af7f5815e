// The first player's chance of winning through a reviewed game.

import { goTo } from "../game/game.js";
import { state } from "../game/state.js";
import { act } from "../game/tasks.js";
import { areAllies, isFault, lookOf, sideName } from "../model/words.js";
import { h } from "../ui/dom.js";

/** @import { GradedMove } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

const [WIDTH, HEIGHT, MARGIN] = [360, 96, 7];

/** @type {(move: GradedMove, moment: number) => number} */
function firstSidesChance({ player, chances }, moment) {
  const { position } = state;
  const sides = new Set(position.players.map((other) => lookOf(position, other))).size;
  return areAllies(position, position.players[0], `${player}`) ? chances[moment] : (1 - chances[moment]) / (sides - 1);
}

/** @type {(moves: GradedMove[]) => View} */
export function chart(moves) {
  const { position } = state;
  const values = [firstSidesChance(moves[0], 0), ...moves.map((move) => firstSidesChance(move, 1))];
  const x = (/** @type {number} */ ply) => MARGIN + ((WIDTH - 2 * MARGIN) * ply) / moves.length;
  const y = (/** @type {number} */ ply) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - values[ply]);
  const curve = `M${values.map((_, ply) => `${x(ply)} ${y(ply)}`).join("L")}`;
  const area = `${curve}V${HEIGHT / 2}H${MARGIN}Z`;
  /** @type {(event: MouseEvent & { currentTarget: Element }) => void} */
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    act(() => goTo(Math.round(((((clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN)) * moves.length)));
  };
  const rivals = new Set(
    position.players
      .map((player) => lookOf(position, player))
      .slice(1)
      .filter(Boolean),
  );
  /** @type {(top: number, kind: string) => View} */
  const half = (top, kind) =>
    h(
      "svg",
      { y: top, height: HEIGHT / 2, viewBox: `0 ${top} ${WIDTH} ${HEIGHT / 2}` },
      h("path", { class: `area ${kind}`, d: area }),
    );
  const props = {
    class: "chart",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "slider",
    tabindex: 0,
    "aria-label": `${sideName(position, position.players[0])}'s chance through the game`,
    "aria-valuemin": 0,
    "aria-valuemax": moves.length,
    "aria-valuenow": position.ply,
    "aria-valuetext": `Move ${position.ply}: ${Math.round(100 * values[position.ply])}%`,
    onclick,
  };
  return h(
    "svg",
    props,
    half(0, "look-0"),
    half(HEIGHT / 2, rivals.size === 1 ? `look-${[...rivals][0]}` : ""),
    h("path", { class: "level", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    h("path", { class: "curve", d: curve }),
    h("path", { class: "now", d: `M${x(position.ply)} 0V${HEIGHT}` }),
    moves
      .filter(isFault)
      .map(({ ply, grade }) => h("circle", { class: `graded ${grade}`, cx: x(ply), cy: y(ply), r: 4 })),
  );
}
