// Reviewing a game: a chart, each player's accuracy, and a grade for every move.

import { sharesOf } from "../game/analysis.js";
import { atEnd, inGame } from "../game/game.js";
import { announce, redraw, set, state } from "../game/state.js";
import { search } from "../game/tasks.js";
import { GRADES, isFault, movePhrase, playerName, plural, verdictOf } from "../model/words.js";
import { actions, button, callout, note, spokenAs } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { token } from "../ui/pieces.js";
import { chart } from "./chart.js";
import { judge, retry, retrying, retryPanel } from "./retry.js";

/** @import { Grade, GradedMove, Overlay, Tab } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */
/** @typedef {{ record: string, moves: GradedMove[], accuracy: Record<string, number> }} Review */

/** The time for a whole game, and the least and most for a move. */
const [GAME_MILLISECONDS, LEAST, MOST] = [7000, 10, 300];

/** @type {Grade[]} */
const FAULTS = ["inaccuracy", "mistake", "blunder"];

let progress = 0;

/** @type {() => Review | undefined} */
const review = () => (state.kept.review?.record === state.record ? state.kept.review : undefined);

/** The move that led to the position on the board. */
const lastMove = () => review()?.moves[state.position.ply - 1];

async function think() {
  const { record, moves } = state;
  if (review() || !moves.length) return false;
  const milliseconds = Math.max(LEAST, Math.min(MOST, Math.round(GAME_MILLISECONDS / moves.length)));
  progress = 0;
  const reply = await atEnd(() =>
    search(inGame(`review movetime ${milliseconds}`), ({ done, total }) => {
      if (total) progress = done / total;
      redraw();
    }),
  );
  if (reply.stopped) return false;
  set({ kept: { ...state.kept, review: { record, moves: reply.moves, accuracy: reply.accuracy } } });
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
      h("td", {}, h("b", {}, own.length ? `${Math.round(accuracy[player])}%` : "–")),
      counts.map((count) => h("td", {}, count)),
    );
  };
  const marks = FAULTS.map((grade) =>
    h("th", { title: grade }, spokenAs(grade, h("b", { class: `graded ${grade}` }, GRADES[grade].mark))),
  );
  const head = h("thead", {}, h("tr", {}, h("th", {}, "Player"), h("th", {}, "Accuracy"), marks));
  return h("table", { class: "accuracy" }, head, h("tbody", {}, position.players.map(row)));
}

/** @type {(move: GradedMove | undefined) => View} */
function comment(move) {
  if (!move) return callout("", "The start of the game", "Choose a move, or step with the arrow keys.");
  const { player, grade, before, after, chances, best } = move;
  const [from, to] = [verdictOf(before, chances[0]).text, verdictOf(after, chances[1]).text];
  const title = `${playerName(state.position, `${player}`)}: ${movePhrase(move.move)} is ${GRADES[grade].verdict}`;
  return callout(
    `graded ${grade}`,
    title,
    grade === "best" ? `Score: ${to}.` : `From “${from}” to “${to}”. Best was ${movePhrase(best)}.`,
  );
}

function panel() {
  const own = review();
  if (!state.moves.length) return callout("", "Nothing to review yet", "Play some moves, or open a record.");
  if (!own)
    return [
      note(`Reviewing ${plural(state.moves.length, "move")}…`),
      h("progress", { value: progress, "aria-label": "Review" }),
    ];
  const [faults, last] = [own.moves.filter(isFault), lastMove()];
  const buttons = actions(
    button(`Retry ${plural(faults.length, "mistake")}`, () => retry(faults[0]), { kind: "primary" }),
    last && isFault(last) && button("Retry this one", () => retry(last)),
  );
  return [chart(own.moves), accuracyTable(own), retryPanel(faults) ?? [comment(last), faults.length > 0 && buttons]];
}

const isGuessing = () => ["open", "wrong"].includes(retrying()?.outcome ?? "");

/** @type {() => Overlay} */
function overlay() {
  if (retrying()) return isGuessing() ? {} : { best: retrying()?.answer };
  return { grade: lastMove()?.grade };
}

function chances() {
  const [last, first] = [lastMove(), review()?.moves[0]];
  const move = last ?? first;
  return move && sharesOf(state.position, `${move.player}`, move.chances[last ? 1 : 0]);
}

/** @type {Tab} */
export const reviewTab = {
  name: "review",
  label: "Review",
  showsMoves: true,
  grades: () => review()?.moves,
  panel,
  overlay,
  chances,
  think,
  mayMove: isGuessing,
  move: judge,
};
