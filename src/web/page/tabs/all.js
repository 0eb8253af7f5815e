// The tabs, in order.

import { set, state } from "../game/state.js";
import { act } from "../game/tasks.js";
import { analyseTab } from "./analyse.js";
import { editTab } from "./edit.js";
import { playTab } from "./play.js";
import { puzzleTab } from "./puzzle.js";
import { queriesTab } from "./queries.js";
import { reviewTab } from "./review.js";

const TABS = [playTab, analyseTab, reviewTab, puzzleTab, editTab, queriesTab];

/** A viewer has no engine to think with, so it shows the moves alone. @type {import("../model/types.js").Tab} */
const viewerTab = { name: "play", label: "Moves", panel: () => undefined, showsMoves: () => true };

export const offeredTabs = () =>
  state.engine === "viewer" ? [viewerTab] : TABS.filter(({ only }) => !only || only === state.position.game);

export const currentTab = () => offeredTabs().find(({ name }) => name === state.tab) ?? offeredTabs()[0];

/** @type {(tab: string) => void} */
export function openTab(tab) {
  const previous = state.tab;
  set({ tab, step: undefined, preview: undefined });
  if (tab !== previous) currentTab().enter?.(previous);
  act();
}
