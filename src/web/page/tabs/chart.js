// Each side's chance of winning through a reviewed game, as bands that add up to 100%.

import { sharesOf } from "../game/analysis.js";
import { goTo } from "../game/game.js";
import { state } from "../game/state.js";
import { act } from "../game/tasks.js";
import { isFault, lookOf, sideName, teamOf } from "../model/words.js";
import { h } from "../ui/dom.js";
import { token } from "../ui/pieces.js";

/** @import { GradedMove, Node } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

const [LEFT, WIDTH, TOP, HEIGHT, FOOT] = [34, 320, 6, 72, 16];

/** Each player's chance after `ply` moves. @type {(moves: GradedMove[], ply: number) => Record<string, number>} */
export function chancesAt(moves, ply) {
  const { position } = state;
  if (!ply) return sharesOf(position, `${moves[0].player}`, moves[0].chances[0]);
  // The engine gives each teammate the whole team's chance.
  const share = (/** @type {string} */ player) =>
    moves[ply - 1].shares[player] / (teamOf(position, player)?.length ?? 1);
  return Object.fromEntries(position.players.map((player) => [player, share(player)]));
}

/** The first player of each side. */
const leaders = () => state.position.players.filter((player, seat) => lookOf(state.position, player) === seat);

/** The top of each side's band, from 0 to 1. @type {(chances: Record<string, number>) => number[]} */
function bandTops(chances) {
  const { position } = state;
  const upTo = (/** @type {number} */ look) =>
    position.players.reduce((sum, player) => sum + (lookOf(position, player) <= look ? (chances[player] ?? 0) : 0), 0);
  return leaders().map((leader) => upTo(lookOf(position, leader)) / (upTo(Infinity) || 1));
}

/** `line` is the reviewed game from its start, and `now` the ply shown. @type {(moves: GradedMove[], line: Node[], now: number) => View} */
export function chart(moves, line, now) {
  const [{ position }, sides, tops] = [state, leaders(), line.map((_, ply) => bandTops(chancesAt(moves, ply)))];
  const x = (/** @type {number} */ ply) => LEFT + (WIDTH * ply) / moves.length;
  const y = (/** @type {number} */ share) => TOP + HEIGHT * (1 - share);
  const band = (/** @type {string} */ leader, /** @type {number} */ side) => {
    const edge = tops.map((own, ply) => `${x(ply)} ${y(own[side])}`).join("L");
    return h("path", { class: `band look-${lookOf(position, leader)}`, d: `M${edge}V${y(0)}H${LEFT}Z` });
  };
  const dot = (/** @type {GradedMove} */ { ply, grade, player }) => {
    const side = sides.indexOf(position.players[lookOf(position, `${player}`)]);
    const edge = tops[ply][Math.max(0, Math.min(side, sides.length - 2))];
    return h("circle", { class: `graded ${grade}`, cx: x(ply), cy: y(edge), r: 4 });
  };
  /** @type {(event: MouseEvent & { currentTarget: Element }) => void} */
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const share = (((clientX - left) / width) * (LEFT + WIDTH + TOP) - LEFT) / WIDTH;
    act(() => goTo(line[Math.round(Math.max(0, Math.min(1, share)) * moves.length)]));
  };
  const keys = sides.map((leader, side) => {
    const share = tops[now][side] - (tops[now][side - 1] ?? 0);
    return `${sideName(position, leader)} ${Math.round(100 * share)}%`;
  });
  const props = {
    viewBox: `0 0 ${LEFT + WIDTH + TOP} ${TOP + HEIGHT + FOOT}`,
    role: "slider",
    tabindex: 0,
    "aria-label": "Chance of winning through the game",
    "aria-valuemin": 0,
    "aria-valuemax": moves.length,
    "aria-valuenow": now,
    "aria-valuetext": `Move ${now}: ${keys.join(", ")}`,
    onclick,
  };
  const key = sides.map((leader, side) => h("span", {}, token(position, leader), keys[side]));
  return h(
    "figure",
    { class: "chart" },
    h("figcaption", { class: "key" }, h("b", {}, "Chance of winning"), key),
    h(
      "svg",
      props,
      sides.map(band).reverse(),
      h("path", { class: "level", d: `M${LEFT} ${y(0.5)}h${WIDTH}` }),
      [0, 0.5, 1].map((share) => h("text", { x: LEFT - 4, y: y(share) + 3.5 }, `${100 * share}%`)),
      h("text", { class: "first", x: LEFT, y: y(0) + 13 }, "Start"),
      h("text", { x: x(moves.length), y: y(0) + 13 }, `Move ${moves.length}`),
      h("path", { class: "now", d: `M${x(now)} ${TOP - 3}v${HEIGHT + 6}` }),
      moves.filter(isFault).map(dot),
    ),
  );
}
