// The console.

import assert from "node:assert/strict";
import { mainFlow, visit } from "./setup.js";

mainFlow("the console shows the traffic and takes commands", async (me, page) => {
  await me.record("c4 new");
  await me.click("Console");
  await me.sees("c4 state", ".log");
  await me.type("c4 drop 2");
  await page.getByLabel("Column 2: Red").waitFor();
  await me.type("<i>shwo</i>");
  await me.sees("<i>shwo</i>", ".log .error");
  await me.type("c4 save board.txt");
  await me.sees('"code":"file"', ".log .error");
  await me.type("perft 12");
  await me.sees("perft 12", ".log .sent");
  await me.type("stop");
  await me.sees('"stopped":true', ".log");
  await me.type("newgame size=5");
  await page.getByLabel("Isola board, 5×5").waitFor();
});

visit("a question about the other game replaces nothing, even after a reload", async (me, page) => {
  await me.record("c4 new", "c4 drop 4");
  await me.click("Isola");
  await me.reload();
  await me.type("c4 status");
  await me.sees('{"ok":true,"turn":2}', ".log .typed");
  await me.settle();
  assert.equal(await me.count(".board.isola"), 1);
  await me.type("c4 drop 5");
  await page.getByLabel("Column 5: Yellow").waitFor();
  assert.equal(await me.tree(), "4 5");
});

visit("several lines run in order, and the seats agree with the last reply", async (me) => {
  await me.type("c4 drop 1\r\n\n c4 drop 2\nc4 drop 3\nc4 drop 4\nc4 undo");
  await me.sees("Let the computer play on");
  assert.equal(await me.tree(), "1 2 3 4");
  await me.sees(/Yellow \(2\)\s*to move/, ".seats .current");
});

visit("Stop ends Go deeper for good", async (me, page) => {
  await me.record("c4 new size=12x12");
  await me.tab("Analyse");
  await me.click("Stop");
  await me.click("Go deeper");
  await me.click("Console");
  await page.locator(".console").getByRole("button", { name: "Stop" }).click();
  await me.settle();
  await me.sees("Go deeper");
  assert.equal(await me.count(".pulse.on"), 0);
});
