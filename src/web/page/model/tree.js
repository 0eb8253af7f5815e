// The tree of moves, side lines and comments. It knows nothing of the rules.

import { spell } from "./position.js";

/** @import { Move, Node, Replies, Tree } from "./types.js" */

/** A record's commands before the first that changes its tree. @type {(record: string) => string} */
export const startOf = (record) =>
  record
    .replace(/^#.*\n/, "")
    .split(/^(?:c4 )?(?:move|drop|replay|goto|comment)\b/m, 1)[0]
    .trim();

/** @type {(reply: Omit<Replies["tree"], "ok">, start: string) => Tree} */
export function treeOf({ nodes: listed, movers, comments, at }, start) {
  /** @type {Node} */
  const root = { id: 0, move: 0, player: "", ply: 0, children: [], comment: "" };
  const nodes = new Map([[0, root]]);
  for (const [index, { id, parent: parentId, move }] of listed.entries()) {
    const parent = nodes.get(parentId) ?? root;
    const node = { id, parent, move, player: `${movers[index]}`, ply: parent.ply + 1, children: [], comment: "" };
    parent.children.push(node);
    nodes.set(id, node);
  }
  for (const { id, text } of comments) (nodes.get(id) ?? root).comment = text;
  return { start, nodes, root, at: nodes.get(at) ?? root };
}

/** The nodes from the start to this one, so that a node's place is its ply. @type {(node: Node) => Node[]} */
export function pathTo(node) {
  const path = [node];
  for (let earlier = node.parent; earlier; earlier = earlier.parent) path.push(earlier);
  return path.reverse();
}

/** The path to a node, and its main line from there. @type {(node: Node) => Node[]} */
export function lineThrough(node) {
  const line = pathTo(node);
  for (let [next] = node.children; next; [next] = next.children) line.push(next);
  return line;
}

/** @type {(node: Node) => Move[]} */
export const movesTo = (node) => pathTo(node).flatMap(({ parent, move }) => (parent ? [move] : []));

/** @type {(node: Node | undefined, move: Move) => Node | undefined} */
const childBy = (node, move) => node?.children.find((child) => spell(child.move) === spell(move));

/** @type {(tree: Tree, moves: Move[]) => Node | undefined} */
export const nodeAfter = (tree, moves) => moves.reduce(childBy, tree.root);

/** @type {(node: Node) => boolean} */
export const isOnMainLine = (node) => pathTo(node).every((step) => (step.parent?.children[0] ?? step) === step);

/** Whether every move of `earlier` is still in `later`. @type {(later: Tree, earlier: Tree) => boolean} */
export function keepsAll(later, earlier) {
  /** @type {Map<Node | undefined, Node | undefined>} */
  const twins = new Map();
  for (const node of earlier.nodes.values())
    twins.set(node, node.parent ? childBy(twins.get(node.parent), node.move) : later.root);
  return later.start === earlier.start && [...twins.values()].every(Boolean);
}

/** The puzzle that the current node belongs to, or else the tree's first. @type {(tree: Tree) => Node | undefined} */
export const puzzleOf = ({ at, nodes }) =>
  [...pathTo(at).reverse(), ...nodes.values()].find(({ comment }) => comment.startsWith("Puzzle:"));
