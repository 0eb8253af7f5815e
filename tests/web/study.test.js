// Analysis, hints, review, puzzles, the editor and the queries.

import assert from "node:assert/strict";
import { dataFile, visit } from "./setup.js";

visit("analysis scores every column, and hints stay on", async (me, page) => {
  await me.record("c4 new", "c4 drop 4 4 3 3");
  await me.tab("Analyse");
  await me.sees("Red wins in 2", ".summary");
  assert.equal(await me.count(".score"), 7);
  await page.getByRole("img", { name: "Evaluation: Red 100%, Yellow 0%" }).waitFor();
  await me.tab("Play");
  await me.choose("Who plays Yellow", "person");
  await me.click("Keep hints on", "switch");
  await me.press(5);
  await page.getByLabel("Column 1: empty; loses in 1").waitFor();
});

visit("analysis shows Isola's best turns, and plays the one chosen", async (me, page) => {
  await me.record("newgame size=4 first=c");
  await me.tab("Analyse");
  await me.sees(/Red wins in \d/, ".summary");
  assert.ok(await me.count(".board .arrow"));
  await page.locator(".lines button").first().click();
  await me.sees(/Yellow loses in \d/, ".summary");
});

visit("a review grades the moves, and a mistake can be retried", async (me, page) => {
  await me.record("c4 new", "c4 drop 1 2 1 2 1 2 7 2");
  await me.tab("Review");
  await page.locator(".chart").click({ position: { x: 2, y: 20 } });
  await me.sees("The start of the game");
  await me.click("Move 7, Red, column 7, blunder");
  await me.sees("Best was column 1");
  await me.click("Retry this one");
  await me.press(5);
  await me.sees("Not column 5");
  await me.press(1);
  await me.sees("Yes, column 1");
  await me.click("Done");
  await me.reload();
  assert.equal((await me.moves()).length, 8);
  assert.equal(await me.count(".chart"), 1);
});

visit("a puzzle refuses a wrong move and is won by the right ones", async (me, page) => {
  await me.tab("Puzzles");
  await me.click("1");
  await me.click("Start a puzzle");
  const answer = async () => {
    await me.click("Show answer");
    return /column (\d)/.exec(await me.sees("The answer is", ".callout"))[1];
  };
  const right = await answer();
  await me.reload();
  const start = await me.board();
  await page.locator(`.spot.live:not([data-cell="${right}"])`).first().click();
  await me.sees("Try again");
  await me.settle();
  assert.deepEqual(await me.board(), start);
  while (await me.count(".spot.live")) await me.press(await answer());
  await me.sees("Solved");
});

visit("an Isola puzzle accepts its answer", async (me) => {
  await me.click("Isola");
  await me.tab("Puzzles");
  await me.click("Start a puzzle");
  await me.click("Show answer");
  const squares = (await me.sees("The answer is", ".callout")).match(/[a-z]\d+/g);
  for (const square of squares) await me.click(new RegExp(`^${square}: `));
  await me.sees(/Yes, |Solved/);
});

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
  await me.sees(/\w/, "[role=alert]");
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
