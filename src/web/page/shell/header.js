// The bar across the top.

import { helpDialog } from "../dialogs/help.js";
import { showNewGame } from "../dialogs/new-game.js";
import { showOpen } from "../dialogs/open.js";
import { showShare } from "../dialogs/share.js";
import { switchGame } from "../game/address.js";
import { showDialog, state } from "../game/state.js";
import { act } from "../game/tasks.js";
import { GAME_CHOICES } from "../model/games.js";
import { button, iconButton, segments } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toggleTheme } from "../ui/theme.js";
import { toggleConsole } from "./console.js";

/** @import { Game } from "../model/types.js" */

/** @type {(game: string) => void} */
function chooseGame(game) {
  if (game !== state.position.game) act(() => switchGame(/** @type {Game} */ (game)));
}

export const header = () =>
  h(
    "header",
    {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "", width: 30, height: 30 }), h("span", {}, "Crossdrop")),
    state.engine !== "viewer" && segments("Game", GAME_CHOICES, state.position.game, chooseGame),
    h(
      "div",
      { class: "tools" },
      button("Open", showOpen, { icon: "open", kind: "quiet terse" }),
      button("Share", showShare, { icon: "share", kind: "quiet terse" }),
      iconButton("console", "Console", toggleConsole, { "aria-pressed": state.console.isOpen }),
      iconButton("theme", "Switch light and dark", toggleTheme),
      iconButton("help", "Help", () => showDialog(helpDialog)),
    ),
    state.engine !== "viewer" && button("New game", showNewGame, { icon: "plus", kind: "primary new" }),
  );
