// The tree of moves: the main line in columns, with side lines and comments between its rows.

import { goTo } from "../game/game.js";
import { state } from "../game/state.js";
import { act } from "../game/tasks.js";
import { GAMES } from "../model/games.js";
import { pathTo } from "../model/tree.js";
import { GRADES, inPageWords, moveName, movePhrase, playerName } from "../model/words.js";
import { spokenAs } from "../ui/controls.js";
import { classes, h, memo } from "../ui/dom.js";
import { token } from "../ui/pieces.js";

/** @import { GradedMove, Node, Position, Tree } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */
/** @typedef {{ position: Position, at: Node, path: Set<Node>, grades?: Map<Node, GradedMove>, lastPly: number, left: number }} Listing */

/** A tree can have thousands of moves, so only about this many plies are listed on each side of the current one. */
const NEARBY = 120;
/** Once this many moves are listed, a side line shows only its first, unless the current move is in it. */
const MOST_MOVES = 600;

/** Scrolls the list alone, where `scrollIntoView` would move the page too. @type {(list: HTMLElement) => void} */
function reveal(list) {
  const current = list.querySelector("[aria-current]");
  if (!(current instanceof HTMLElement)) return list.scrollTo(0, 0);
  list.scrollTo(0, current.offsetTop - list.clientHeight / 2);
  if (list.contains(document.activeElement)) current.focus({ preventScroll: true });
}

/** @type {(node: Node, listing: Listing) => View} */
function moveButton(node, { position, at, path, grades }) {
  const [{ ply, move, player }, grade] = [node, grades?.get(node)?.grade];
  const props = {
    key: node.id,
    type: "button",
    class: classes(!path.has(node) && "ahead"),
    tabindex: node === (at.parent ? at : at.children[0]) ? 0 : -1,
    "aria-current": node === at ? "step" : undefined,
    onclick: () => act(() => goTo(node)),
  };
  const mark = grade && grade !== "good" && h("b", { class: `graded ${grade}` }, GRADES[grade].mark);
  const label = `Move ${ply}, ${playerName(position, player)}, ${movePhrase(move)}${grade ? `, ${grade}` : ""}`;
  return h("button", props, spokenAs(label, h("small", {}, ply), token(position, player), moveName(move), mark));
}

/** The engine writes a puzzle's task in its own names. @type {(node: Node, position: Position) => View} */
const comment = ({ id, comment: text }, position) =>
  text &&
  h("p", { key: `${id} says`, class: "comment" }, text.startsWith("Puzzle:") ? inPageWords(position, text) : text);

/** A move and the main line after it. The other moves from each position follow the main one. @type {(first: Node, listing: Listing, isSide: boolean) => View[]} */
function line(first, listing, isSide) {
  /** @type {View[]} */
  const views = [];
  for (let node = first; node; [node] = node.children) {
    const isCut = isSide && listing.left <= 0 && node !== first && !listing.path.has(node.parent ?? node);
    if (isCut || node.ply > listing.lastPly) return [...views, h("span", { key: "more", class: "more" }, "…")];
    listing.left -= 1;
    views.push(moveButton(node, listing), comment(node, listing.position));
    for (const other of node === first && isSide ? [] : (node.parent?.children.slice(1) ?? [])) {
      const props = { key: `${other.id} starts`, class: "line", role: "group", "aria-label": "Side line" };
      views.push(h("div", props, line(other, listing, true)));
    }
  }
  return views;
}

const list = memo(
  /** @type {(position: Position, tree: Tree, grades: Listing["grades"], shape: string) => View} */
  (position, { at, root }, grades, _shape) => {
    const { prompt, hasColumns } = GAMES[position.game];
    if (!root.children.length && !root.comment) return h("p", { class: "moves empty" }, `No moves yet. ${prompt}`);
    const [path, block] = [pathTo(at), Math.floor(at.ply / NEARBY)];
    const top = path[Math.max(0, block - 1) * NEARBY];
    const listing = { position, at, path: new Set(path), grades, lastPly: (block + 2) * NEARBY, left: MOST_MOVES };
    const props = { class: classes("moves", hasColumns && "short"), role: "group", "aria-label": "Moves" };
    return h("div", { ...props, drawn: reveal }, comment(top, position), line(top.children[0], listing, false));
  },
);

/** It is drawn afresh when its height may change, to keep the current move in sight. @type {(grades: Listing["grades"]) => View} */
export const moveList = (grades) => list(state.position, state.tree, grades, `${state.tab} ${!state.writing}`);
