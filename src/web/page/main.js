// Puts the page together and starts the engine.

import { followAddress, writeAddress } from "./game/address.js";
import { reconsider } from "./game/analysis.js";
import { drawWith, state } from "./game/state.js";
import { act, run } from "./game/tasks.js";
import { GAMES } from "./model/games.js";
import { consoleDrawer } from "./shell/console.js";
import { header } from "./shell/header.js";
import { banner, messages } from "./shell/messages.js";
import { listen } from "./shell/shortcuts.js";
import { side } from "./shell/side.js";
import { stage } from "./shell/stage.js";
import { currentTab } from "./tabs/all.js";
import { h, render } from "./ui/dom.js";
import { followTheme } from "./ui/theme.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

function draw() {
  const tab = currentTab();
  document.title = `${GAMES[state.position.game].title} · Crossdrop`;
  render(app, [
    header(),
    banner(),
    h("main", { "data-busy": state.busy }, stage(tab), side(tab)),
    state.console.isOpen && consoleDrawer(),
    messages(),
  ]);
}

followTheme();
drawWith(draw);
listen();
addEventListener("popstate", () => act(followAddress()));
run({
  first: () => followAddress()(),
  settled: writeAddress,
  booked: reconsider,
  think: async () => (await currentTab().think?.()) ?? false,
});
