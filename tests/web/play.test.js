// Whole games in their variations, and moving through them.

import assert from "node:assert/strict";
import { visit } from "./setup.js";

const PEOPLE = ["person", "person"];

visit("one click starts a game, and the computer answers", async (me) => {
  await me.press(4);
  await me.sees(/Yellow dropped in column \d/, ".spoken");
  assert.equal((await me.moves())[0], "Move 1, Red, column 4");
  await me.click("Undo");
  assert.equal(await me.count(".board .piece:not(.ghost)"), 0);
  await me.click("Redo");
  assert.match(await me.playOut(), /wins|Draw/);
  await me.click("Play again");
  assert.deepEqual(await me.moves(), []);
});

visit("a win lights its line, and play goes on from any point", async (me, page) => {
  await me.newGame("Connect Four", "Classic", PEOPLE);
  await me.press(1, 2, 1, 2, 1, 2, 1);
  await me.sees("Red wins", ".headline");
  assert.equal(await me.count(".board .piece:not(.faded)"), 4);
  await me.keys("ArrowLeft", "ArrowLeft", "ArrowRight");
  assert.equal((await me.board())[0], "Column 1: Red, Red, Red");
  await me.click("Move 2, Yellow, column 2");
  await me.link();
  await me.press(7);
  assert.equal((await me.moves()).length, 3);
  await me.link();
  await page.goBack();
  await me.sees("Move 7, Red, column 1");
});

visit("teammates' pieces make one line", async (me) => {
  await me.newGame("Connect Four", "Teams", [...PEOPLE, ...PEOPLE]);
  await me.press(1, 9, 2, 9, 3, 9, 4);
  await me.sees("Red team wins", ".headline");
  assert.equal((await me.board())[8], "Column 9: Yellow 2, Yellow 4, Yellow 2");
});

visit("three play among walls", async (me) => {
  await me.newGame("Connect Four", "Walls", ["person", 2, "random"], {
    Width: 5,
    Height: 4,
    "In a row": 3,
    Players: 3,
  });
  assert.match((await me.board()).join(), /wall/);
  assert.match(await me.playOut(), /wins|Draw/);
});

visit("a step can be taken back before its cross", async (me) => {
  await me.newGame("Isola", "Isolation", PEOPLE, { Width: 7, Height: 7 });
  const start = await me.board();
  assert.equal(start.filter((label) => label.endsWith("step here")).length, 5);
  await me.press("4,2");
  assert.equal((await me.board()).filter((label) => label.endsWith(": cross")).length, 46);
  await me.click("Take back");
  assert.deepEqual(await me.board(), start);
  await me.press("5,2", "4,6");
  await me.sees("Red stepped to e2 and crossed d6. Yellow to move.", ".spoken");
});

visit("Isola is played out flat, in 3-D and by four", async (me) => {
  await me.newGame("Isola", "Quick", ["person", 10], { Width: 4, Height: 4, "Who starts": "random" });
  assert.match(await me.playOut(), /wins/);
  await me.newGame("Isola", "3-D", ["person", 3], { Width: 2, Height: 3, Layers: 3, "Who starts": "c" });
  const layers = (await me.board()).flatMap((label) => /:(\d): step here/.exec(label)?.[1] ?? []);
  assert.deepEqual([...new Set(layers)], ["1", "2", "3"]);
  assert.match(await me.playOut(), /wins/);
  await me.newGame("Isola", "Four players", [1, 2, "random", 3], { Width: 4, Height: 4 });
  assert.match(await me.playOut(), /wins/);
});

visit("the largest boards answer while the engine thinks", async (me, page) => {
  await me.newGame("Connect Four", "Classic", PEOPLE, { Width: 64, Height: 64 });
  await me.tab("Analyse");
  await me.press(64, 1);
  await page.locator(".score").nth(63).waitFor();
  await me.newGame("Isola", "Classic", PEOPLE, { Width: 26, Height: 26 });
  await me.tab("Analyse");
  await me.click("Stop");
  await me.click("Go deeper");
  await me.click("Zoom in");
  await me.press("13,2", "26,26");
  assert.match((await me.moves())[0], /m2\s×z26/);
});

visit("a game that cannot be is refused in words", async (me) => {
  await me.newGame("Isola", "Classic", [], { Width: 26, Height: 26, Layers: 26 });
  await me.sees(/2,?048/, "[role=alert]");
  await me.click("Close");
  assert.equal((await me.board()).length, 7);
});
