// Analysis: the best moves with their scores, on a board where either side may be moved.

import { analyse, analysis, chances, goDeeper, stopAnalysis } from "../game/analysis.js";
import { play } from "../game/game.js";
import { state, update } from "../game/state.js";
import { act } from "../game/tasks.js";
import { GAMES } from "../model/games.js";
import { endingText, isProved, lineVerdict, moveName, movePhrase, sideName, statusText } from "../model/words.js";
import { button, isEcho, spokenAs } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";

/** @import { Line, Tab } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

const LISTED_LINES = 7;
const LISTED_PLIES = 14;

/** The board singles out the line under the pointer. @type {(pointed: Line | undefined) => void} */
const point = (pointed) => update(analysis(), { pointed });

/** @type {(best: Line | undefined) => string} */
function summary(best) {
  const { position } = state;
  if (!position.turn) return statusText(position);
  if (!best) return "Thinking…";
  const [{ kind, text }, side] = [lineVerdict(best, position.turn), sideName(position, position.turn)];
  if (kind === "draw") return "A draw with best play";
  return kind === "guess" ? `${side} has a ${text} chance`.replace(/ a (?=8|1[18]%)/, " an ") : `${side} ${text}`;
}

/** @type {(line: Line) => View} */
function lineRow(line) {
  const { id, turn } = state.position;
  const { kind, text } = lineVerdict(line, turn);
  const props = {
    type: "button",
    onclick: (/** @type {MouseEvent} */ event) =>
      isEcho(event) || act(async () => id === state.position.id && play(line.move)),
    onmouseenter: () => point(line),
    onmouseleave: () => point(undefined),
  };
  const sequel = line.pv.slice(1, LISTED_PLIES).map(moveName).join("\u2002");
  const parts = [
    h("span", { class: `chip ${kind}` }, text),
    h("b", {}, moveName(line.move)),
    h("span", { class: "pv" }, sequel),
  ];
  return h("li", {}, h("button", props, spokenAs(`Play ${movePhrase(line.move)}: ${text}`, parts)));
}

function panel() {
  const { lines, depth, searches } = analysis();
  const isOn = Boolean(state.position.turn);
  const isSolved = lines.length > 0 && lines.every((line) => isProved(line.score));
  const basis = lines[0] && isProved(lines[0].score) ? "Proved" : `An estimate${depth ? `, ${depth} moves ahead` : ""}`;
  const [label, press] = searches.length ? ["Stop", stopAnalysis] : ["Go deeper", goDeeper];
  return [
    h(
      "div",
      { class: "summary" },
      h(
        "div",
        {},
        h("strong", {}, summary(lines[0])),
        h("p", { class: "note" }, isOn ? basis : endingText(state.position)),
      ),
      isOn && !isSolved && button(label, press, { kind: "small" }),
    ),
    h("div", { class: isOn && searches.length ? "pulse on" : "pulse" }),
    isOn &&
      h(
        "ol",
        { class: classes("lines", GAMES[state.position.game].hasColumns && "many"), "aria-label": "Best moves" },
        lines.slice(0, LISTED_LINES).map(lineRow),
      ),
  ];
}

function overlay() {
  const { lines, pointed } = analysis();
  const chosen = pointed && lines.includes(pointed) ? pointed : undefined;
  return { lines, best: (chosen ?? (GAMES[state.position.game].hasColumns ? lines[0] : undefined))?.move };
}

/** @type {Tab} */
export const analyseTab = {
  name: "analyse",
  label: "Analyse",
  showsMoves: () => true,
  panel,
  overlay,
  chances,
  think: analyse,
  stop: stopAnalysis,
  mayMove: () => true,
  move: play,
};
