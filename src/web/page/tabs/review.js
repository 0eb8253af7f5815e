// Reviewing a line of the game: a chart, each player's accuracy, and a grade and a reason for every move.

import { ask } from "../game/client.js";
import { goTo, play, preview } from "../game/game.js";
import { announce, set, state, update } from "../game/state.js";
import { act, change, search } from "../game/tasks.js";
import { lineThrough, nodeAfter, pathTo } from "../model/tree.js";
import { GRADES, inPageWords, moveName, movePhrase, playerName, plural, verdictOf } from "../model/words.js";
import { actions, button, callout, note, spokenAs } from "../ui/controls.js";
import { h, memo } from "../ui/dom.js";
import { token } from "../ui/pieces.js";
import { chancesAt, chart } from "./chart.js";
import { answer, retry, retrying, retryPanel, tryMove } from "./retry.js";

/** @import { Review } from "../game/state.js" */
/** @import { Grade, GradedMove, Move, Node, Overlay, Tab, Tree } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */
/** @typedef {Review & { line: Node[], graded: Map<Node, GradedMove> }} Placed A review, with its nodes in the tree. */

const LISTED_MOVES = 7;

/** @type {Grade[]} */
const FAULTS = ["inaccuracy", "mistake", "blunder"];

/** A review counts for as long as its moves are a whole line of the tree. */
const place = memo(
  /** @type {(review: Review | undefined, tree: Tree) => Placed | undefined} */
  (review, tree) => {
    const played = review?.moves.map(({ move }) => move) ?? [];
    const end = review?.start === tree.start && nodeAfter(tree, played);
    if (!end || end.children.length) return undefined;
    const line = pathTo(end);
    return { ...review, line, graded: new Map(review.moves.map((move) => [line[move.ply], move])) };
  },
);

const review = () => place(state.kept.reviews[state.position.game], state.tree);

/** The last position of the reviewed line on the way to the current one. @type {(own: Placed) => Node} */
const fork = ({ line }) => pathTo(state.tree.at).findLast((node) => line[node.ply] === node) ?? line[0];

/** Lets the line through the current node be reviewed, unless it is the one that was. */
function turnToLine() {
  const own = review();
  if (own && fork(own) !== state.tree.at) state.kept.reviews[state.position.game] = undefined;
  state.review.isStopped = false;
}

export function openReview() {
  turnToLine();
  change({ tab: "review" });
}

async function think() {
  const [{ at, start }, { game }] = [state.tree, state.position];
  const end = lineThrough(at).at(-1);
  if (review() || !end?.ply || state.review.isStopped) return false;
  update(state.review, { progress: 0 });
  await ask("goto", end.id);
  const reply = await search(
    "review",
    "",
    ({ done = 0, total }) => total && update(state.review, { progress: done / total }),
  );
  await ask("goto", at.id);
  if (!reply) return false;
  update(state.kept.reviews, { [game]: { start, moves: reply.moves, accuracy: reply.accuracy } });
  announce("The review is ready.");
  return true;
}

/** @type {(review: Review) => View} */
function accuracyTable({ moves, accuracy }) {
  const { position } = state;
  const row = (/** @type {string} */ player) => {
    const own = moves.filter((move) => `${move.player}` === player);
    const counts = FAULTS.map((fault) => own.filter(({ grade }) => grade === fault).length);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, token(position, player), playerName(position, player)),
      h("td", {}, h("b", {}, player in accuracy ? `${accuracy[player]}%` : "–")),
      counts.map((count) => h("td", {}, count)),
    );
  };
  const marks = FAULTS.map((grade) =>
    h("th", { title: grade }, spokenAs(grade, h("b", { class: `graded ${grade}` }, GRADES[grade].mark))),
  );
  const head = h("thead", {}, h("tr", {}, h("th", {}, "Player"), h("th", {}, "Accuracy"), marks));
  return h("table", { class: "accuracy" }, head, h("tbody", {}, position.players.map(row)));
}

/** Each move shows its position, and changes nothing. @type {(moves: Move[]) => View} */
function refutation(moves) {
  const shown = (state.preview?.ply ?? 0) - state.position.ply;
  const step = (/** @type {Move} */ move, /** @type {number} */ index) => {
    const onclick = () =>
      shown === index + 1 ? set({ preview: undefined }) : act(() => preview(moves.slice(0, index + 1)));
    return h("button", { type: "button", "aria-pressed": shown === index + 1, onclick }, moveName(move));
  };
  return h("div", { class: "paths", role: "group", "aria-label": "Refutation" }, note("Refutation"), moves.map(step));
}

/** The best move stays hidden until it is asked for, so that it can still be found. @type {(move: GradedMove) => View} */
function explanation(move) {
  const { player, grade, before, after, chances, best, text } = move;
  const [{ position, tree }, isRevealed] = [state, state.review.revealed === state.position.id || !move.retry];
  const [from, to] = [verdictOf(before, chances[0]).text, verdictOf(after, chances[1]).text];
  const title = `${playerName(position, `${player}`)}: ${movePhrase(move.move)} is ${GRADES[grade].verdict}`;
  const scores = grade === "best" || from === to ? `Score: ${to}.` : `From “${from}” to “${to}”.`;
  const advice = grade !== "best" && isRevealed ? `Best was ${movePhrase(best)}.` : "";
  const reveal = () => update(state.review, { revealed: position.id });
  const replies = move.refutation.slice(0, LISTED_MOVES);
  const keep = { kind: "small", title: "Add the refutation as a side line" };
  const buttons = [
    move.retry && button("Retry this one", () => retry([tree.at, move]), { kind: "primary small" }),
    move.retry && button("Show best", reveal, { kind: "small", off: isRevealed }),
    replies.length > 0 && button("Keep line", () => act(() => play(...replies)), keep),
  ];
  return [
    callout(`graded ${grade}`, title, [inPageWords(position, text), scores, advice].join(" ").trim()),
    replies.length > 0 && refutation(replies),
    buttons.some(Boolean) && actions(buttons),
  ];
}

/** A button for each person who has something to retry. @type {(mistakes: [Node, GradedMove][]) => View} */
function retryButtons(mistakes) {
  const { position, seats } = state;
  const buttons = position.players.flatMap((player, seat) => {
    const own = mistakes.filter(([node]) => node.player === player && seats[seat] === "person");
    const label = `Retry ${playerName(position, player)}'s ${plural(own.length, "mistake")}`;
    return own.length ? button(label, () => retry(own[0]), { kind: "small" }) : [];
  });
  return buttons.length > 0 && actions(buttons);
}

/** @type {(own: Placed) => View} */
function remarks(own) {
  const [{ at }, last] = [state.tree, own.graded.get(state.tree.at)];
  if (last) return explanation(last);
  if (!at.parent) return callout("", "The start of the game", "Choose a move, or step with the arrow keys.");
  return [
    callout("", "A side line", "The review is of another line."),
    actions(
      button("Back to the game", () => act(() => goTo(fork(own))), { kind: "small" }),
      button("Review this line", openReview, { kind: "small" }),
    ),
  ];
}

function panel() {
  const own = review();
  if (!state.tree.root.children.length)
    return callout("", "Nothing to review yet", "Play some moves, or open a record.");
  if (!own && state.review.isStopped) return button("Review the game", openReview, { kind: "primary" });
  if (!own)
    return [note("Reviewing the game…"), h("progress", { value: state.review.progress, "aria-label": "Review" })];
  const mistakes = [...own.graded].filter(([, move]) => move.retry);
  return (
    retryPanel(mistakes) ?? [
      chart(own.moves, own.line, fork(own).ply),
      remarks(own),
      accuracyTable(own),
      retryButtons(mistakes),
    ]
  );
}

/** @type {() => Overlay} */
const overlay = () => (retrying() ? { best: answer() } : { grade: review()?.graded.get(state.tree.at)?.grade });

function chances() {
  const [own, { at }] = [review(), state.tree];
  return own?.line[at.ply] === at && !retrying() ? chancesAt(own.moves, at.ply) : undefined;
}

/** @type {Tab} */
export const reviewTab = {
  name: "review",
  label: "Review",
  enter: turnToLine,
  // The later moves, and the threats, would give a retry's answer away.
  showsMoves: () => !retrying(),
  grades: () => review()?.graded,
  panel,
  overlay,
  chances,
  think,
  stop: () => update(state.review, { isStopped: true }),
  mayMove: () => Boolean(retrying()) && !answer(),
  move: tryMove,
};
