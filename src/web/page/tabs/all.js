// The tabs, in order.

import { state } from "../game/state.js";
import { analyseTab } from "./analyse.js";
import { editTab } from "./edit.js";
import { playTab } from "./play.js";
import { puzzleTab } from "./puzzle.js";
import { queriesTab } from "./queries.js";
import { reviewTab } from "./review.js";

const TABS = [playTab, analyseTab, reviewTab, puzzleTab, editTab, queriesTab];

export const offeredTabs = () => TABS.filter(({ only }) => !only || only === state.position.game);

export const currentTab = () => offeredTabs().find(({ name }) => name === state.tab) ?? playTab;
