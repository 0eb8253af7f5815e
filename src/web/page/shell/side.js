// The card beside the board: the tabs, the open one's panel, and the moves.

import { state } from "../game/state.js";
import { offeredTabs, openTab } from "../tabs/all.js";
import { h } from "../ui/dom.js";
import { moveList } from "./move-list.js";
import { moveTools, navigation } from "./move-tools.js";

/** @import { Tab } from "../model/types.js" */
/** @import { View } from "../ui/dom.js" */

/** @type {(event: KeyboardEvent, open: Tab) => void} */
function onKey(event, open) {
  const [tabs, step] = [offeredTabs(), { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
  if (!step || event.altKey) return;
  const { name } = tabs[(tabs.indexOf(open) + step + tabs.length) % tabs.length];
  event.preventDefault();
  openTab(name);
  document.getElementById(`tab-${name}`)?.focus();
}

/** @type {(tab: Tab, isOpen: boolean) => View} */
const tabButton = ({ name, label }, isOpen) =>
  h(
    "button",
    {
      key: name,
      id: `tab-${name}`,
      type: "button",
      role: "tab",
      "aria-selected": isOpen,
      tabindex: isOpen ? 0 : -1,
      // A click takes no focus, so that the arrow keys still move through the game.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
      onclick: () => openTab(name),
    },
    label,
  );

/** @type {(open: Tab) => View} */
export function side(open) {
  const list = {
    class: "tabs",
    role: "tablist",
    onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(event, open),
  };
  const panel = { key: open.name, class: "panel", role: "tabpanel", "aria-labelledby": `tab-${open.name}` };
  return h(
    "section",
    { class: "side", "aria-label": "Game" },
    h(
      "div",
      list,
      offeredTabs().map((tab) => tabButton(tab, tab === open)),
    ),
    h("div", panel, state.record && open.panel()),
    open.showsMoves?.() && [moveList(open.grades?.()), moveTools(), navigation()],
  );
}
