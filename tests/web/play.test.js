// Whole games in their variations, and moving through them.

import assert from "node:assert/strict";
import { mainFlow, visit } from "./setup.js";

const PEOPLE = ["person", "person"];

mainFlow("one click starts a game, and the computer answers", async (me) => {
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

visit("a win lights its line, and play goes on from any point", async (me) => {
  await me.newGame("Connect Four", "Classic", PEOPLE);
  await me.press(1, 2, 1, 2, 1, 2, 1);
  await me.sees("Red has 4 in a row, in column 1.", ".result");
  assert.equal(await me.count(".board .piece:not(.faded)"), 4);
  await me.keys("ArrowLeft", "ArrowLeft", "ArrowRight");
  assert.equal((await me.board())[0], "Column 1: Red, Red, Red");
  await me.click("Move 2, Yellow, column 2");
  await me.press(7);
  assert.equal(await me.tree(), "1 2 1 (7) 2 1 2 1");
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
  await me.newGame("Isola", "Fixed homes", PEOPLE, { Width: 7, Height: 7 });
  const start = await me.board();
  assert.equal(start.filter((label) => label.endsWith("step here")).length, 5);
  await me.press("4,2");
  assert.equal((await me.board()).filter((label) => label.endsWith(": cross")).length, 46);
  await me.click("Take back");
  assert.deepEqual(await me.board(), start);
  await me.press("5,2", "4,6");
  await me.sees("Red stepped to e2 and crossed d6. Yellow to move.", ".spoken");
  await me.press("5,7");
  await me.click("Undo");
  assert.equal(await me.count('[aria-label="e2: Red"], [aria-label="d7: Yellow"]'), 2);
});

visit("knights are placed, and then leave a trail", async (me) => {
  await me.newGame("Isola", "Knights", PEOPLE, { Width: 5, Height: 5 });
  await me.sees("5×5 · knights · trails · free start", ".headline");
  await me.press("1,1", "3,3", "2,3");
  assert.equal(await me.tree(), "a1 c3 b3");
  assert.equal((await me.board())[20], "a1: crossed");
  await me.reload();
  await me.choose("Who plays Red", 3);
  assert.match(await me.playOut(), /wins\s+\w+ had no square to move to/);
});

visit("Play again tosses again", async (me, page) => {
  await me.newGame("Connect Four", "Classic", PEOPLE, { Width: 3, Height: 1, "Who starts": "random" });
  await me.reload();
  for (const [coin, starter] of [
    [0.9, "Yellow"],
    [0.1, "Red"],
  ]) {
    assert.match(await me.playOut(), /Draw\s+No cell is left/);
    await page.evaluate(`Math.random = () => ${coin}; undefined`);
    await me.click("Play again");
    await me.sees(`${starter} to move`, ".headline");
  }
});

visit("the computers can be paused once the person is out", async (me) => {
  await me.record("newgame size=9 players=3", "position fen 4p4/9/9/9/Q8/9/9/**7/P*7 b w");
  await me.click("Let the computer play on");
  await me.click("Pause");
  await me.sees("Let the computer play on");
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

visit("New game offers no team of everyone", async (me, page) => {
  await me.click("New game");
  await me.click(/^Teams /);
  await me.choose("Team of player 2", 1);
  assert.deepEqual(await page.getByLabel("Team of player 4").locator("option").allInnerTexts(), ["Alone"]);
  await me.choose("Players", 3);
  await me.click("Start");
  assert.doesNotMatch(await me.sees("3 players", ".headline"), /team/);
});

visit("a game that cannot be is refused in words", async (me) => {
  await me.newGame("Isola", "Classic", [], { Width: 26, Height: 26, Layers: 26 });
  await me.sees(/2,?048/, "[role=alert]");
  await me.click("Close");
  assert.equal((await me.board()).length, 7);
});
