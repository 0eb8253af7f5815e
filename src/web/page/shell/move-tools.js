// The buttons under the moves: going through them, and commenting on, promoting and deleting the current one.

import { currentLink, openLink } from "../game/address.js";
import { ask } from "../game/client.js";
import { promote, setComment, sync } from "../game/game.js";
import { seek } from "../game/moves.js";
import { inform, set, state } from "../game/state.js";
import { act } from "../game/tasks.js";
import { GAMES } from "../model/games.js";
import { isOnMainLine } from "../model/tree.js";
import { claimsText, lookOf, plural, sideName } from "../model/words.js";
import { button, iconButton, isEcho, textBox } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { token } from "../ui/pieces.js";

const CLAIMS = { threats: "Threats", room: "Room" };

async function prune() {
  const [{ nodes, at }, link] = [state.tree, await currentLink()];
  await ask("prune", at.id);
  await sync();
  // The computer would at once replace a move of its own.
  set({ paused: true });
  inform(`Deleted ${plural(nodes.size - state.tree.nodes.size, "move")}.`, () => act(() => openLink(link)));
}

/** Each change is saved, so that none is lost with the page. @type {(text: string) => void} */
function write(text) {
  const writing = { id: state.position.id, text };
  set({ writing });
  act(async () => writing.id === state.position.id && (state.writing ?? writing).text === text && setComment(text));
}

function toggleWriting() {
  set({ writing: state.writing ? undefined : { id: state.position.id, text: state.tree.at.comment } });
}

function toggleClaims() {
  set({ showsClaims: !state.showsClaims });
  act(() => sync());
}

function commentBox() {
  const props = {
    class: "writing",
    rows: 2,
    spellcheck: "true",
    autocapitalize: "sentences",
    "aria-label": "Comment on this position",
    placeholder: "A comment on this position",
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && toggleWriting(),
    drawn: (/** @type {HTMLElement} */ box, /** @type {boolean} */ isNew) => isNew && box.focus(),
  };
  return state.writing && textBox("textarea", state.writing.text, write, props);
}

/** The count of each side's threats or room. */
function claimsKey() {
  const { position, claims } = state;
  const sides = position.players.filter((player, seat) => lookOf(position, player) === seat);
  const entry = (/** @type {string} */ player) =>
    h(
      "span",
      {},
      token(position, player),
      `${sideName(position, player)}: ${claimsText(position, player, claims ?? [])}`,
    );
  return claims && h("p", { class: "key claims" }, sides.filter((player) => !position.out.includes(player)).map(entry));
}

export function moveTools() {
  const { tree, position, showsClaims, writing, engine } = state;
  const [kind, off] = ["quiet small", !tree.at.parent];
  const onclick = (/** @type {MouseEvent} */ event) => off || isEcho(event) || act(prune);
  const edits = [
    button("Comment", toggleWriting, { kind, icon: "comment", "aria-pressed": Boolean(writing) }),
    button("Promote", () => act(promote), {
      kind,
      icon: "promote",
      off: isOnMainLine(tree.at),
      title: "Make this the main line",
    }),
    button("Delete", () => {}, { kind, icon: "remove", off, onclick, title: "Delete this move and all after it" }),
  ];
  const label = CLAIMS[GAMES[position.game].claims];
  const claims = button(label, toggleClaims, { kind, icon: "eye", "aria-pressed": showsClaims });
  return h(
    "div",
    { class: "move-tools" },
    commentBox(),
    claimsKey(),
    h("div", { class: "tools", role: "group", "aria-label": "This position" }, engine !== "viewer" && edits, claims),
  );
}

export function navigation() {
  const { parent, children } = state.tree.at;
  return h(
    "div",
    { class: "navigation", role: "group", "aria-label": "Go through the game" },
    iconButton("first", "First position", seek.first, { off: !parent }),
    iconButton("previous", "Previous move", seek.previous, { off: !parent }),
    iconButton("next", "Next move", seek.next, { off: !children.length }),
    iconButton("last", "Last move", seek.last, { off: !children.length }),
  );
}
