// The editor and the queries.

import assert from "node:assert/strict";
import { dataFile, visit } from "./setup.js";

visit("the editor sets up both games, and its draft outlives a reload", async (me) => {
  await me.tab("Edit");
  await me.press("1,3");
  await me.click("Yellow");
  await me.press("2,1");
  await me.reload();
  await me.click("Play from here");
  await me.press(1);
  assert.equal((await me.board())[0].split(", ").slice(2, 4).join(), "wall,Red");
  await me.click("Isola");
  await me.tab("Edit");
  await me.press("4,1");
  await me.click("Analyse it");
  await me.sees("Red has no piece", "[role=alert]");
  await me.click("Red");
  await me.press("1,1");
  await me.click("Analyse it");
  assert.deepEqual((await me.board()).slice(42, 46), ["a1: Red", "b1: step here", "c1: empty", "d1: crossed"]);
});

visit("the four queries are answered on the board", async (me, page) => {
  await me.openFile(dataFile("handout/fewestdrops.txt"));
  await me.tab("Queries");
  await me.sees("2 ways to win in 2 drops");
  assert.deepEqual(await page.locator(".queries .chip").allInnerTexts(), ["true", "false", "true", "true"]);
  const firstDrop = () => page.locator(".planned").first().getAttribute("style");
  const before = await firstDrop();
  await me.click("[5,4]");
  assert.equal(await me.count(".planned"), 2);
  assert.notEqual(await firstDrop(), before);
  await me.click(/^notStackedTeammates/);
  await me.sees("1 touching pair");
  assert.equal(await me.count(".board .pairs"), 1);
});

visit("a drawing outlives moves, a change of game and a narrower board", async (me) => {
  await me.record("c4 new", "c4 drop 1");
  await me.tab("Edit");
  await me.press("7,1");
  const drawn = await me.board();
  await me.choose("Width", 3);
  await me.tab("Play");
  await me.press(2);
  await me.click("Isola");
  await me.click("Connect Four");
  await me.tab("Edit");
  await me.choose("Width", 7);
  assert.deepEqual(await me.board(), drawn);
});

visit("Download and Queries use the drawing, with the file's drops, and the game stays", async (me, page) => {
  await me.paste("[2,3].\n[x,-,-,-,-,x].\n[x,1,2,-,-,x].\n[x,x,x,x,x,x].");
  await me.sees("Opened Connect Four", ".notice");
  await me.tab("Edit");
  await me.click("Red");
  await me.press("1,2");
  assert.match(await me.download("board"), /^\[2,3\]\.\s+\[x,1,-,-,-,x\]/m);
  await me.tab("Queries");
  await me.click(/^notStackedTeammates/);
  await me.sees("1 touching pair");
  await me.click("The game");
  await me.sees("No teammates touch");
  await me.tab("Edit");
  await page.getByLabel("Drops to play").fill("2 3 4");
  await me.keys("Tab");
  await me.click("Play from here");
  await me.sees("Play the file's 3 drops");
});

visit("a drawing keeps Isola's players and rules", async (me) => {
  await me.click("Isola");
  await me.tab("Edit");
  await me.choose("Players", 3);
  await me.click("Analyse it");
  await me.sees("Green has no piece", "[role=alert]");
  for (const [label, value] of Object.entries({ "Moves like a": "queen", Crosses: "trail", "Pieces start": "free" }))
    await me.choose(label, value);
  await me.click("Analyse it");
  await me.sees("7×7 · 3 players · queens · trails · free start", ".headline");
});

visit("the engine's refusals are put in the page's words", async (me) => {
  await me.record("newgame", "position fen 2p/3/P1Q w b");
  await me.tab("Edit");
  await me.choose("To move", "h");
  await me.click("Play from here");
  assert.match(await me.sees("must not be out", "[role=alert]"), /^The player to move/);
  await me.newGame("Isola", "Classic", [], { Width: 1, Height: 2, "Who starts": "c" });
  await me.sees("Red would have no first step", "[role=alert]");
});
