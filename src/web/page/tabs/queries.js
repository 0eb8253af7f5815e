// The handout's four questions about a Connect Four board. The chosen one's answer is drawn on it.

import { ask } from "../game/client.js";
import { play } from "../game/game.js";
import { redraw, state } from "../game/state.js";
import { act, search } from "../game/tasks.js";
import { plural, sideName } from "../model/words.js";
import { button, field, note, select } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { replayButton } from "./play.js";

/** @import { Cell, Overlay, Reply, Tab } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

const PAGE = 60;

/** In the order they are asked, the slow one last. */
const QUERIES = {
  columnsAndPlayers: "Are the numbers of columns and players both odd or both even?",
  notStackedTeammates: "Is no piece directly on top of a teammate?",
  notDiagonalTeammates: "Does no piece touch a teammate diagonally?",
  fewestDrops: "What are the shortest wins if only one player drops?",
};

let chosen = "fewestDrops";
let chosenPlayer = "1";

/** @type {(id: string) => { id: string, replies: Record<string, Reply>, paths: number[][], limit: number, shown: number }} */
const fresh = (id) => ({ id, replies: {}, paths: [], limit: PAGE, shown: 0 });
let known = fresh("");

const player = () => (state.position.players.includes(chosenPlayer) ? chosenPlayer : "1");

function answers() {
  const id = `${state.position.id} ${player()}`;
  if (known.id !== id) known = fresh(id);
  return known;
}

async function think() {
  const own = answers();
  const name = Object.keys(QUERIES).find((query) => !own.replies[query]);
  if (!name) return false;
  if (name === "fewestDrops") {
    /** @type {number[][]} */
    const paths = [];
    const reply = await search(
      `c4 fewestdrops player=${player()} limit=${own.limit}`,
      ({ path }) => path && paths.push(path),
    );
    if (reply.stopped) return false;
    [own.replies[name], own.paths] = [reply, paths];
  } else own.replies[name] = await ask(`c4 ${name.toLowerCase()}`);
  redraw();
  return true;
}

/** @type {(changes: () => unknown) => () => void} */
const thenThink = (changes) => () => {
  changes();
  act();
};

/** @type {(reply: Reply | undefined) => View} */
function pathList(reply) {
  const own = answers();
  const players = state.position.players.map((other) => [other, `${other}: ${sideName(state.position, other)}`]);
  const pathButton = (/** @type {number[]} */ path, /** @type {number} */ index) => {
    const props = {
      type: "button",
      "aria-pressed": index === own.shown,
      onclick: thenThink(() => (own.shown = index)),
    };
    return h("button", props, `[${path}]`);
  };
  const more = thenThink(() => {
    own.limit *= 4;
    delete own.replies.fewestDrops;
  });
  return [
    field(
      "Player",
      select(players, player(), (other) => thenThink(() => (chosenPlayer = other))()),
    ),
    reply &&
      note(
        reply.result
          ? `${plural(reply.count, "way")} to win in ${plural(reply.drops, "drop")}.`
          : "No win is possible.",
      ),
    own.paths.length > 0 &&
      h("div", { class: "paths", role: "group", "aria-label": "Shortest wins" }, own.paths.map(pathButton)),
    reply?.result && Number(reply.count) > own.paths.length && button("List more", more, { kind: "small" }),
  ];
}

/** @type {(name: string, reply: Reply | undefined) => View} */
function detail(name, reply) {
  const { size, players } = state.position;
  if (name === "fewestDrops") return pathList(reply);
  if (name === "columnsAndPlayers")
    return note(`${plural(size[0], "column")} and ${plural(players.length, "player")}.`);
  /** @type {Cell[][]} */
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
  const [reply, isOpen] = [answers().replies[name], name === chosen];
  const verdict = h(
    "span",
    { class: classes("chip", reply && (reply.result ? "win" : "loss")) },
    reply ? `${reply.result}` : "…",
  );
  const props = { type: "button", "aria-expanded": isOpen, onclick: thenThink(() => (chosen = name)) };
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
  if (chosen !== "fewestDrops") return { pairs: replies[chosen]?.pair };
  return { path: paths[shown] && { player: player(), columns: paths[shown] } };
}

/** @type {Tab} */
export const queriesTab = {
  name: "queries",
  label: "Queries",
  only: "c4",
  panel: () => [h("ul", { class: "queries" }, Object.entries(QUERIES).map(card)), replayButton()],
  overlay,
  think,
  mayMove: () => true,
  move: play,
};
