// The Isola board: tiles that go as they are crossed. The layers of a 3-D board lie side by side.

import { state } from "../game/state.js";
import { cellOf, keyOf, pieceOf, range, rowsOf } from "../model/cells.js";
import { fileName, lookOf, markName, squareName } from "../model/words.js";
import { classes, h, memo } from "../ui/dom.js";
import { piece } from "../ui/pieces.js";
import { arrow, badge, box, disc, gradeBadge, looksByCell, path, placed, saltire, text, tile } from "./shapes.js";
import { spots } from "./spots.js";

/** @import { Cell, Claim, Drawing, Extent, Scene, Turn } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */
/** @typedef {Scene["setup"]} Board */
/** @typedef {ReturnType<typeof arrange>} Layout */

/** A layer's margins: on the sides with coordinates, on the others, and for its title. */
const [AXIS, RIM, TITLE, GAP] = [38, 14, 52, 28];

/** Puts `across` layers in each row. */
function arrange(/** @type {number[]} */ [files, ranks, layers = 0], /** @type {number} */ across) {
  const [title, count] = [layers ? TITLE : 0, layers || 1];
  const [wide, high] = [100 * files + AXIS + RIM, 100 * ranks + AXIS + RIM];
  /** @type {(z: number) => number[]} */
  const corner = (z) => [
    ((z - 1) % across) * (wide + GAP),
    Math.floor((z - 1) / across) * (high + title + GAP) + title,
  ];
  return {
    isRow: across === count,
    width: across * (wide + GAP) - GAP,
    height: Math.ceil(count / across) * (high + title + GAP) - GAP,
    /** @type {(z: number) => string} */
    tray: (z) => box(corner(z)[0], corner(z)[1], wide, high, 26),
    corner,
    /** @type {(cell: Cell) => number[]} */
    centre: ([x, y, z = 1]) => [corner(z)[0] + AXIS + 100 * x - 50, corner(z)[1] + RIM + 100 * (ranks - y) + 50],
  };
}

/** The arrangement with the largest squares. One row of layers is easier to read, so it may be a little smaller. */
const bestLayout = memo((/** @type {string} */ shape, /** @type {number} */ width, /** @type {number} */ height) => {
  const size = cellOf(shape);
  const scale = (/** @type {Layout} */ layout) =>
    Math.min(width / layout.width, height / layout.height) * (layout.isRow ? 1.25 : 1);
  const layouts = range(1, size[2] ?? 1).map((across) => arrange(size, across));
  return layouts.reduce((best, layout) => (scale(layout) > scale(best) ? layout : best));
});

const trays = memo((/** @type {string} */ shape, /** @type {Layout} */ { tray, corner, centre }) => {
  const [files, ranks, layers] = cellOf(shape);
  const layer = (/** @type {number} */ z) => [
    path("tray", [tray(z)]),
    layers && text("title", [corner(z)[0] + 8, corner(z)[1] - 24], `Layer ${z}`),
    range(1, files).map((x) => text("axis", [centre([x, 1, z])[0], centre([x, 1, z])[1] + 66], fileName(x))),
    range(1, ranks).map((y) => text("axis", [corner(z)[0] + 21, centre([1, y, z])[1]], y)),
  ];
  return h("g", {}, range(1, layers ?? 1).map(layer));
});

const tiles = memo((/** @type {Board} */ board, /** @type {Layout} */ { centre }) => {
  const cells = rowsOf(board.size).flat();
  const isCrossed = (/** @type {Cell} */ cell) => board.marks[keyOf(cell)] === "x";
  const [free, crossed] = [cells.filter((cell) => !isCrossed(cell)).map(centre), cells.filter(isCrossed).map(centre)];
  const last = /** @type {Turn | undefined} */ (board.last?.move);
  return h(
    "g",
    {},
    path("tile", free.map(tile)),
    path("pit", crossed.map(tile)),
    path(
      "cross",
      crossed.map((at) => saltire(at, 16)),
    ),
    path(
      "home",
      board.fixed
        .map(cellOf)
        .map(centre)
        .map(([x, y]) => `M${x - 22} ${y + 22}v-26l22-20 22 20v26Z`),
    ),
    last &&
      h(
        "g",
        { key: board.id, class: `look-${lookOf(board, board.last?.player ?? "")}` },
        path("stepped", [tile(centre(last.step))]),
        last.cross && path("cross newest", [saltire(centre(last.cross), 19)]),
        last.cross && path("tile sinking", [tile(centre(last.cross))]),
      ),
  );
});

/** Each square is striped with the colours of those who can reach it. */
const rooms = memo(
  /** @type {(board: Board, layout: Layout, claims: Claim[] | undefined) => View} */
  (board, { centre }, claims = []) => {
    const stripes = board.players.map(() => /** @type {string[]} */ ([]));
    for (const [key, looks] of looksByCell(board, claims)) {
      const [[x, y], width] = [centre(cellOf(key)), 76 / looks.length];
      for (const [index, look] of looks.entries())
        stripes[look].push(box(x - 38 + index * width, y + 26, width, 12, 3));
    }
    return stripes.map((parts, look) => parts.length > 0 && path(`room look-${look}`, parts));
  },
);

/** Where the mover may step, or what it may cross. */
const choices = memo(
  (/** @type {Board} */ board, /** @type {Layout} */ { centre }, /** @type {Scene["step"]} */ step) => {
    const [steps, start] = [(board.targets ?? []).map(centre), pieceOf(board, board.turn)];
    const marks = step
      ? [
          path(
            "crossable",
            step.crosses.map((cell) => saltire(centre(cell), 10)),
          ),
          start && path("left", [disc(centre(start), 33)]),
        ]
      : [
          path("lit", steps.map(tile)),
          path(
            "dot",
            steps.map((at) => disc(at, 12)),
          ),
        ];
    return h("g", { class: `look-${lookOf(board, board.turn ?? "")}` }, marks);
  },
);

/** @type {(scene: Scene, layout: Layout) => View} */
function pieces({ setup, step }, { centre }) {
  return setup.players.map((player) => {
    const cell = (player === setup.turn && step?.to) || pieceOf(setup, player);
    if (!cell) return undefined;
    const hasLost = setup.out.includes(player) || Boolean(setup.winner && setup.winner !== player);
    const ring = (player === setup.turn || player === setup.winner) && h("circle", { class: "mover", r: 43 });
    const props = { class: classes("walker", `look-${lookOf(setup, player)}`), style: placed(centre(cell)) };
    return h("g", props, ring, piece(setup, player, { class: hasLost && "faded" }));
  });
}

/** The best turns, each as an arrow, its cross if it has one, and its rank. @type {(scene: Scene, layout: Layout) => View} */
function advice({ setup, overlay: { best, lines = [], grade }, step }, { centre }) {
  const turns = /** @type {Turn[]} */ (best ? [best] : lines.map((line) => line.move));
  const [start, last] = [pieceOf(setup, setup.turn), /** @type {Turn | undefined} */ (setup.last?.move)];
  const shown = turns.filter((turn) => !step || keyOf(turn.step) === keyOf(step.to));
  /** @type {(part: (turn: Turn) => Cell) => Turn[]} */
  const firstWith = (part) =>
    shown.filter((turn) => turn === shown.find((other) => keyOf(part(other)) === keyOf(part(turn))));
  const rank = (/** @type {Turn} */ turn) => (turn === turns[0] ? "" : "lesser");
  const end = (/** @type {Turn} */ turn) => turn.cross ?? turn.step;
  /** @type {(turn: Turn) => View} */
  const way = (turn) =>
    start
      ? arrow(rank(turn), centre(start), centre(turn.step))
      : path(`advised ${rank(turn)}`, [disc(centre(turn.step), 33)]);
  return [
    !step && firstWith((turn) => turn.step).map(way),
    firstWith(end).map((turn) => [
      turn.cross && path(`advised-cross ${rank(turn)}`, [saltire(centre(turn.cross), 17)]),
      turns.length > 1 && badge("rank", centre(end(turn)), turns.indexOf(turn) + 1),
    ]),
    grade && last && gradeBadge(grade, centre(last.step)),
  ];
}

/** Outlines the squares straight above and below the one pointed at. @type {(board: Board, layout: Layout) => View} */
function pillar({ size }, { centre }) {
  const [x, y] = cellOf(state.pointer.cursor || state.pointer.hover);
  const isOnBoard = size[2] && x <= size[0] && y <= size[1];
  return path("pillar", isOnBoard ? range(1, size[2]).map((z) => tile(centre([x, y, z]))) : []);
}

const squareSpots = memo(
  /** @type {(board: Board, layout: Layout, mode: Scene["mode"], step: Scene["step"], cursor: string) => View} */
  (board, { centre }, mode, step, cursor) => {
    const offered = mode === "move" ? (step?.crosses ?? board.targets ?? []) : [];
    const offers = new Map(offered.map((cell) => [keyOf(cell), step ? "cross" : "step here"]));
    if (step) offers.set(keyOf(step.to), "take the step back");
    const list = rowsOf(board.size)
      .flat()
      .map((cell) => {
        const [[x, y], offer] = [centre(cell), offers.get(keyOf(cell))];
        const label = `${squareName(cell)}: ${offer ?? markName(board, board.marks[keyOf(cell)])}`;
        return { cell, area: [x - 50, y - 50, 100, 100], label, isLive: mode === "paint" || Boolean(offer) };
      });
    const home = step?.to ?? pieceOf(board, board.turn) ?? list[0].cell;
    return spots(list, list.some(({ cell }) => keyOf(cell) === cursor) ? cursor : keyOf(home));
  },
);

/** @type {(scene: Scene, space: Extent) => Drawing} */
export function drawIsola(scene, space) {
  const { setup, mode, step } = scene;
  const layout = bestLayout(keyOf(setup.size), space.width, space.height);
  const ground = [
    trays(keyOf(setup.size), layout),
    tiles(setup, layout),
    mode === "move" && choices(setup, layout, step),
    rooms(setup, layout, scene.claims),
  ];
  return {
    width: layout.width,
    height: layout.height,
    view: [
      h(
        "g",
        { "aria-hidden": true, class: Boolean(scene.overlay.lines?.length) && "advising" },
        ground,
        pillar(setup, layout),
        pieces(scene, layout),
        advice(scene, layout),
      ),
      squareSpots(setup, layout, mode, step, state.pointer.cursor),
    ],
  };
}
