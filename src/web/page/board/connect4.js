// The Connect Four board: pieces behind a frame with holes, under a strip for the scores.

import { state } from "../game/state.js";
import { cellOf, keyOf, range, rowsOf } from "../model/cells.js";
import { lineVerdict, markName, playerName } from "../model/words.js";
import { classes, h, isStill, memo } from "../ui/dom.js";
import { piece } from "../ui/pieces.js";
import { badge, box, disc, gradeBadge, looksByCell, path, placed, text, tile } from "./shapes.js";
import { spots } from "./spots.js";

/** @import { Cell, Claim, Drawing, Line, Overlay, Scene } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */
/** @typedef {Scene["setup"]} Board */

const STRIP = 84;
const RIM = 14;
const FOOT = 34;

/** @type {(board: Board, cell: Cell) => number[]} */
const centre = ({ size }, [x, y]) => [RIM + 100 * x - 50, STRIP + RIM + 100 * (size[1] - y) + 50];

/** @type {(board: Board, column: number) => number[]} */
const above = (board, column) => [centre(board, [column, 1])[0], STRIP / 2 - 2];

/** @type {(board: Board, column: unknown) => Cell | undefined} */
const landing = (board, column) => board.targets?.find(([x]) => x === column);

/** The last piece is the highest in its column. @type {(board: Board) => Cell | undefined} */
function lastCell({ last, size, marks }) {
  const column = range(1, size[1]).map((y) => [Number(last?.move), y]);
  return column.findLast((cell) => keyOf(cell) in marks);
}

/** @type {(element: Element, to: number[]) => void} */
function fall(element, [x, y]) {
  /** @type {(height: number, offset: number, easing: string) => Keyframe} */
  const at = (height, offset, easing) => ({ transform: `translate(${x}px,${height}px)`, offset, easing });
  const gravity = "cubic-bezier(.33,0,.67,.33)";
  const frames = [at(STRIP / 2, 0, gravity), at(y, 0.7, "ease-out"), at(y - 14, 0.85, "ease-in"), at(y, 1, "linear")];
  element.animate(frames, Math.min(600, 140 + 12 * Math.sqrt(y)));
}

const frame = memo((/** @type {string} */ shape) => {
  const size = cellOf(shape);
  const [board, outline] = [/** @type {Board} */ ({ size }), [100 * size[0] + 2 * RIM, 100 * size[1] + RIM + FOOT]];
  const holes = rowsOf(size).flatMap((row) => row.map((cell) => disc(centre(board, cell), 40)));
  const numbers = range(1, size[0]).map((x) => text("axis", [above(board, x)[0], STRIP + outline[1] - 21], x));
  return {
    back: path("backing", [box(4, STRIP + 4, outline[0] - 8, outline[1] - 8, 24)]),
    front: h(
      "g",
      {},
      path("frame", [box(0, STRIP, outline[0], outline[1], 26), ...holes]),
      path("rims", holes),
      numbers,
    ),
  };
});

const pieces = memo((/** @type {Board} */ board) => {
  const [last, line] = [keyOf(lastCell(board) ?? []), (board.line ?? []).map(keyOf)];
  const falls = board.ply === state.shownPly + 1 && !isStill();
  state.shownPly = board.ply ?? 0;
  /** @type {(entry: string[]) => View} */
  const one = ([key, player]) => {
    const at = centre(board, cellOf(key));
    /** @type {(element: Element, isNew: boolean) => unknown} */
    const drawn = (element, isNew) => isNew && falls && fall(element, at);
    const kind = classes(line.length > 0 && !line.includes(key) && "faded");
    return piece(board, player, { key, style: placed(at), class: kind, drawn: key === last && drawn });
  };
  return h(
    "g",
    {},
    Object.entries(board.marks)
      .filter(([, mark]) => mark !== "x")
      .map(one),
  );
});

/** The walls, the last move and the winning line. */
const features = memo((/** @type {Board} */ board) => {
  const walls = Object.keys(board.marks).flatMap((key) =>
    board.marks[key] === "x" ? [centre(board, cellOf(key))] : [],
  );
  const joints = walls.map(([x, y]) => `M${x - 46} ${y - 15}h92m-92 30h92m-46-61v31m-23 0v30m46-30v30m-23 0v31`);
  const [last, line] = [lastCell(board), board.line ?? []];
  /** @type {(cell: Cell) => string} */
  const ring = (cell) => disc(centre(board, cell), 43);
  return h(
    "g",
    {},
    path("wall", walls.map(tile)),
    path("joints", joints),
    h("g", { key: board.id, class: "late" }, path("last", last ? [ring(last)] : []), path("winning", line.map(ring))),
  );
});

const scores = memo((/** @type {Board} */ board, /** @type {Line[] | undefined} */ lines = []) => {
  const verdicts = lines.map((line) => lineVerdict(line, board.turn));
  return verdicts.map(({ kind, words, figure, text: whole }, index) => {
    const [x, y] = above(board, Number(lines[index].move));
    const chip = [path("", [box(x - 45, y - 34, 90, 68, 14)]), text("words", [x, y - 17], words)];
    const isTop = whole === verdicts[0].text;
    return h("g", { class: classes("score", kind, isTop && "top") }, chip, text("figure", [x, y + 11], figure));
  });
});

/** @type {(cell: Cell) => string} */
const parity = ([, row]) => (row % 2 ? "odd" : "even");

/** A ring in the colour of each side that threatens a cell. */
const threats = memo((/** @type {Board} */ board, /** @type {Claim[] | undefined} */ claims = []) =>
  [...looksByCell(board, claims)].map(([key, looks]) => {
    const at = centre(board, cellOf(key));
    const ring = (/** @type {number} */ look, /** @type {number} */ index) =>
      h("path", {
        class: `look-${look}`,
        d: disc(at, 30),
        pathLength: looks.length,
        "stroke-dasharray": `1 ${looks.length - 1}`,
        "stroke-dashoffset": index,
      });
    return h("g", { class: "threat" }, looks.map(ring), text("", at, parity(cellOf(key))));
  }),
);

/** Each drop of a path lands on the one before it in its column. @type {(board: Board, path: Overlay["path"]) => View} */
const pathPieces = (board, drops) =>
  drops?.columns.map((x, index) => {
    const below = drops.columns.slice(0, index).filter((other) => other === x).length;
    const at = centre(board, [x, (landing(board, x)?.[1] ?? 1) + below]);
    return [piece(board, drops.player, { class: "planned", style: placed(at) }), badge("order", at, index + 1)];
  });

const pairLinks = memo((/** @type {Board} */ board, /** @type {Cell[][] | undefined} */ pairs = []) => {
  const links = pairs.map(([a, b]) => `M${centre(board, a)}L${centre(board, b)}`);
  const ends = pairs.flat().map((cell) => disc(centre(board, cell), 7));
  return (
    pairs.length > 0 && h("g", { class: "pairs" }, path("halo", [...links, ...ends]), path("link", [...links, ...ends]))
  );
});

/** @type {(board: Board, overlay: Overlay) => View} */
function advice(board, { best, grade, lines }) {
  const [last, target] = [lastCell(board), landing(board, best)];
  const [x, y] = above(board, Number(best));
  return [
    target && path("advised", [disc(centre(board, target), 33)]),
    typeof best === "number" && !lines?.length && path("arrow", [`M${x - 8} ${y - 24}h16v22h14l-22 28-22-28h14Z`]),
    grade && last && gradeBadge(grade, centre(board, last)),
  ];
}

const columnSpots = memo(
  /** @type {(board: Board, isOn: boolean, lines: Line[] | undefined, claims: Claim[] | undefined, cursor: string) => View} */
  (board, isOn, lines, claims, cursor) => {
    const [width, height] = board.size;
    const list = range(1, width).map((x) => {
      const [target, line] = [landing(board, x), lines?.find(({ move }) => move === x)];
      const marks = range(1, height).map((y) => board.marks[keyOf([x, y])]);
      const held = marks.slice(0, marks.findLastIndex(Boolean) + 1).map((mark) => markName(board, mark));
      const remarks = (claims ?? [])
        .filter(({ cell }) => cell[0] === x)
        .map(({ player, cell }) => `${playerName(board, player)} threatens row ${cell[1]}`);
      if (line) remarks.push(lineVerdict(line, board.turn).text);
      const label = [`Column ${x}: ${held.join(", ") || "empty"}`, ...remarks].join("; ");
      const mover = isOn && board.turn;
      const preview =
        mover && target
          ? [
              piece(board, mover, { class: "ghost", style: placed(centre(board, target)) }),
              !line && piece(board, mover, { class: "ghost held", style: `${placed(above(board, x))} scale(.9)` }),
            ]
          : "";
      const area = [RIM + 100 * (x - 1), 0, 100, STRIP + RIM + 100 * height + FOOT];
      return { cell: [x], area, label, isLive: Boolean(preview), preview };
    });
    return spots(list, /^\d+$/.test(cursor) && Number(cursor) <= width ? cursor : `${Math.ceil(width / 2)}`);
  },
);

const cellSpots = memo((/** @type {Board} */ board, /** @type {string} */ cursor) => {
  const list = rowsOf(board.size)
    .flat()
    .map((cell) => {
      const [x, y] = centre(board, cell);
      const label = `Column ${cell[0]}, row ${cell[1]}: ${markName(board, board.marks[keyOf(cell)])}`;
      return { cell, area: [x - 50, y - 50, 100, 100], label, isLive: true };
    });
  return spots(list, list.some(({ cell }) => keyOf(cell) === cursor) ? cursor : "1,1");
});

/** @type {(scene: Scene) => Drawing} */
export function drawConnect4({ setup, overlay, mode, claims }) {
  const { back, front } = frame(keyOf(setup.size));
  const picture = [
    back,
    pieces(setup),
    front,
    features(setup),
    threats(setup, claims),
    scores(setup, overlay.lines),
    advice(setup, overlay),
  ];
  const answers = [pairLinks(setup, overlay.pairs), pathPieces(setup, overlay.path)];
  const { cursor } = state.pointer;
  return {
    width: 100 * setup.size[0] + 2 * RIM,
    height: 100 * setup.size[1] + STRIP + RIM + FOOT,
    view: [
      h("g", { "aria-hidden": true }, picture, answers),
      mode === "paint" ? cellSpots(setup, cursor) : columnSpots(setup, mode === "move", overlay.lines, claims, cursor),
    ],
  };
}
