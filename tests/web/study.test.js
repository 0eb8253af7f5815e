// Analysis, hints, threats, review and puzzles.

import assert from "node:assert/strict";
import { mainFlow, visit } from "./setup.js";

visit("analysis scores every column, and hints stay on", async (me, page) => {
  await me.record("c4 new", "c4 drop 4 4 3 3");
  await me.tab("Analyse");
  await me.sees("Red wins in 2", ".summary");
  assert.equal(await me.count(".score"), 7);
  await page.getByRole("img", { name: "Evaluation: Red 100%, Yellow 0%" }).waitFor();
  await me.tab("Play");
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

visit("threats and room are drawn and counted", async (me, page) => {
  await me.record("c4 new", "c4 drop 1 1 2 2 3 3");
  await me.click("Threats");
  assert.deepEqual(await page.locator(".threat").allTextContents(), ["odd", "even"]);
  assert.match(await me.sees("Red", ".claims"), /Red: 1 odd, 0 even\s+Yellow: 0 odd, 1 even/);
  await me.keys("ArrowLeft");
  assert.equal((await me.board())[3], "Column 4: empty; Red threatens row 1");
  await me.record("newgame", "position fen 1p2/4/****/P3 w");
  assert.match(await me.sees("Red", ".claims"), /Red: 3 squares\s+Yellow: 7 squares/);
  assert.equal(await me.count(".board .room"), 2);
});

mainFlow("a review explains a mistake, and keeps the answer back for a retry", async (me, page) => {
  await me.record("c4 new size=5x4", "c4 drop 1 2 1 2 1 2 5 2");
  await me.tab("Review");
  assert.match(await me.sees("Chance of winning", ".chart"), /Red 0%\s+Yellow 100%/);
  await page.locator(".chart > svg").click({ position: { x: 2, y: 20 } });
  await me.sees("The start of the game");
  await me.click("Move 7, Red, column 5, blunder");
  assert.doesNotMatch(await me.sees("is a blunder", ".callout"), /Best was|column 1|player \d/i);
  await page.getByRole("group", { name: "Refutation" }).getByRole("button").first().click();
  await me.sees("Yellow wins", ".headline");
  await me.click("Retry this one");
  assert.equal(await me.count(".moves, .chart, .advised, .bar i"), 0);
  await me.press(4);
  assert.match(await me.sees("Try again", ".callout"), /column 4 is a blunder.+Play would go 2/s);
  await me.press(1);
  await me.sees("Yes, column 1");
  await me.click("Done");
  await me.click("Show best");
  await me.sees("Best was column 1");
  await me.reload();
  assert.equal(await me.tree(), "1 2 1 2 1 2 5 2");
  assert.equal(await me.count(".chart"), 1);
  await me.sees("Retry Yellow's");
  await me.tab("Play");
  await me.choose("Who plays Yellow", 4);
  await me.paste(await me.download("game"));
  await me.tab("Review");
  assert.doesNotMatch(await me.sees("Retry Red's", ".panel"), /Retry Yellow's/);
});

visit("the chart has a band for each of three players", async (me, page) => {
  await me.newGame("Isola", "Quick", [1, 1, 1], { Width: 3, Height: 3, Players: 3 });
  const [winner] = (await me.playOut()).split(" ");
  await me.click("Review the game");
  await me.sees(`${winner} 100%`, ".chart");
  assert.equal(await page.locator(".chart .band").count(), 3);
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
  const start = await me.board();
  await me.keys("ArrowLeft");
  await me.reload();
  await me.click("Back to the puzzle");
  await me.tab("Analyse");
  await me.press(right);
  await me.tab("Puzzles");
  await me.click("Back to the puzzle");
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

visit("puzzles made from mistakes open, one after another", async (me) => {
  const file = (name, drops) => {
    const record = `# crossdrop game version=2\nc4 new size=5x4\nc4 drop ${drops}\nc4 comment "Puzzle: player 1 to move."\n`;
    return { name, mimeType: "text/plain", buffer: Buffer.from(record) };
  };
  await me.openFile([file("puzzle-10.txt", "2 3 2 3 2 3"), file("puzzle-9.txt", "1 2 1 2 1 2")]);
  await me.sees("Red to move.", ".callout");
  await me.press(1);
  await me.sees("Solved");
  await me.reload();
  await me.click("Next file, of 1 left");
  await me.press(2);
  await me.sees("Solved");
});
