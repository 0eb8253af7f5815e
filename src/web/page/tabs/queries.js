// The handout's four questions about a Connect Four board. The chosen one's answer is drawn on it.

import { ask } from "../game/client.js";
import { drawing, isDrawn, onShownBoard, showsDrawing } from "../game/drawing.js";
import { play } from "../game/game.js";
import { redraw, state, update } from "../game/state.js";
import { act, search } from "../game/tasks.js";
import { positionOf } from "../model/position.js";
import { plural, sideName } from "../model/words.js";
import { button, callout, field, note, segments, select } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { replayButton } from "./play.js";

/** @import { Query } from "../game/state.js" */
/** @import { Overlay, Replies, Tab } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */
/** @typedef {Replies[Query]} Reply */

const PAGE = 60;

const QUERIES = {
  columnsAndPlayers: "Are the numbers of columns and players both odd or both even?",
  notStackedTeammates: "Is no piece directly on top of a teammate?",
  notDiagonalTeammates: "Does no piece touch a teammate diagonally?",
  fewestDrops: "What are the shortest wins if only one player drops?",
};

const SUBJECTS = [
  ["drawing", "Your drawing"],
  ["game", "The game"],
];

/** @type {(name: string) => Query} */
const wordOf = (name) => /** @type {Query} */ (name.toLowerCase());

const subject = () => (showsDrawing() ? drawing() : state.position);

const player = () => (subject().players.includes(state.query.player) ? state.query.player : "1");

function answers() {
  const id = `${showsDrawing() ? JSON.stringify(drawing()) : state.position.id} ${player()}`;
  if (state.answers.id !== id) state.answers = { id, replies: {}, paths: [], limit: PAGE, shown: 0 };
  return state.answers;
}

/** @type {(own: typeof state.answers) => Promise<void>} */
async function askAll(own) {
  own.board = positionOf(await ask("state"), "");
  for (const word of Object.keys(QUERIES).slice(0, -1).map(wordOf)) own.replies[word] = await ask(word);
  redraw();
  /** @type {number[][]} */
  const paths = [];
  const keys = `player=${player()} limit=${own.limit}`;
  const reply = await search("fewestdrops", keys, ({ path }) => path && paths.push(path));
  if (reply) update(own, { replies: { ...own.replies, fewestdrops: reply }, paths });
}

async function think() {
  const own = answers();
  if (!own.replies.fewestdrops && !own.flaw)
    await onShownBoard(() => askAll(own)).catch((error) => update(own, { flaw: error.message }));
  return false;
}

/** @type {<Part extends object>(part: Part, changes: Partial<Part>) => void} */
function thenThink(part, changes) {
  update(part, changes);
  act();
}

/** @type {(reply: Reply | undefined) => View} */
function pathList(reply) {
  const own = answers();
  const players = subject().players.map((other) => [other, `${other}: ${sideName(subject(), other)}`]);
  const pathButton = (/** @type {number[]} */ path, /** @type {number} */ index) => {
    const props = {
      type: "button",
      "aria-pressed": index === own.shown,
      onclick: () => update(own, { shown: index }),
    };
    return h("button", props, `[${path}]`);
  };
  const more = () => thenThink(own, { limit: 4 * own.limit, replies: { ...own.replies, fewestdrops: undefined } });
  return [
    field(
      "Player",
      select(players, player(), (other) => thenThink(state.query, { player: other })),
    ),
    reply &&
      note(
        reply.result
          ? `${plural(reply.count ?? 0, "way")} to win in ${plural(reply.drops ?? 0, "drop")}.`
          : "No win is possible.",
      ),
    own.paths.length > 0 &&
      h("div", { class: "paths", role: "group", "aria-label": "Shortest wins" }, own.paths.map(pathButton)),
    reply?.result && Number(reply.count) > own.paths.length && button("List more", more, { kind: "small" }),
  ];
}

/** @type {(name: string, reply: Reply | undefined) => View} */
function detail(name, reply) {
  const { size, players } = subject();
  if (name === "fewestDrops") return pathList(reply);
  if (name === "columnsAndPlayers")
    return note(`${plural(size[0], "column")} and ${plural(players.length, "player")}.`);
  const pairs = reply?.pair ?? [];
  const listed = pairs
    .slice(0, 12)
    .map(([a, b]) => `(${a})\u2060–\u2060(${b})`)
    .join(", ");
  return (
    reply &&
    note(
      pairs.length
        ? `${plural(pairs.length, "touching pair")}: ${listed}${pairs.length > 12 ? "…" : ""}`
        : "No teammates touch this way.",
    )
  );
}

/** @type {(query: string[]) => View} */
function card([name, question]) {
  const [reply, isOpen] = [answers().replies[wordOf(name)], name === state.query.name];
  const verdict = h(
    "span",
    { class: classes("chip", reply && (reply.result ? "win" : "loss")) },
    reply ? `${reply.result}` : "…",
  );
  const props = { type: "button", "aria-expanded": isOpen, onclick: () => update(state.query, { name }) };
  return h(
    "li",
    { class: classes(isOpen && "open") },
    h("button", props, h("b", {}, name), verdict, h("small", {}, question)),
    isOpen && h("div", { class: "detail" }, detail(name, reply)),
  );
}

/** @type {() => Overlay} */
function overlay() {
  const { replies, paths, shown } = answers();
  if (state.query.name !== "fewestDrops") return { pairs: replies[wordOf(state.query.name)]?.pair };
  return { path: paths[shown] && { player: player(), columns: paths[shown] } };
}

function panel() {
  const { flaw } = answers();
  const choose = (/** @type {string} */ choice) => thenThink(state.kept, { queriesUseDrawing: choice === "drawing" });
  return [
    isDrawn() && segments("Ask about", SUBJECTS, showsDrawing() ? "drawing" : "game", choose),
    flaw
      ? callout("bad", "This board cannot be asked about", flaw)
      : h("ul", { class: "queries" }, Object.entries(QUERIES).map(card)),
    !showsDrawing() && replayButton(),
  ];
}

/** @type {Tab} */
export const queriesTab = {
  name: "queries",
  label: "Queries",
  only: "c4",
  enter: (previous) => update(state.kept, { queriesUseDrawing: previous === "edit" }),
  panel,
  board: () => (showsDrawing() ? (answers().board ?? drawing()) : undefined),
  headline: () => (showsDrawing() ? "Your drawing" : undefined),
  overlay,
  think,
  mayMove: () => !showsDrawing(),
  move: play,
};
