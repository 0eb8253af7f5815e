// Keyboard, touch, small screens and axe.

import assert from "node:assert/strict";
import axe from "axe-core";
import { visit } from "./setup.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

visit("both games are played by keyboard alone", async (me, page) => {
  const tabToBoard = async () => {
    while (!(await me.count(".spot:focus"))) await page.keyboard.press("Tab");
  };
  await page.getByRole("button", { name: "New game" }).focus();
  await me.keys("Tab");
  assert.equal(await me.count(".spot:focus, .board .cursor"), 2);
  await me.keys("ArrowLeft", "Enter");
  assert.equal((await me.moves())[0], "Move 1, Red, column 3");
  await me.record("newgame size=3x3x3 first=c");
  await tabToBoard();
  await me.keys("PageDown", "Enter", "Escape", "ArrowUp", "Space", "ArrowLeft", "ArrowLeft", "Enter");
  assert.match((await me.moves())[0], /b2:3\s×c2:2/);
});

visit("the focus is never lost, and choosing a seat plays no move", async (me, page) => {
  await page.getByLabel("Who plays Red").focus();
  await me.keys("ArrowDown", "ArrowDown");
  await me.sees("Let the computer play on");
  await me.keys("ArrowUp", "ArrowUp");
  assert.deepEqual(await me.moves(), []);
  await me.record("c4 new", "c4 drop 1 2 1 2 1 2 1");
  await page.getByRole("button", { name: "Play again" }).focus();
  await me.keys("Enter");
  assert.equal(await me.count(".side :focus"), 1);
});

visit("a double click drops once", async (me, page) => {
  await me.record("c4 new", "c4 drop 1");
  await page.locator('[data-cell="4"]').dblclick({ delay: 40 });
  await me.settle();
  assert.equal(await me.tree(), "1 4");
});

visit(
  "in a low window, New game's scrollbar can be dragged, and an error leaves Start in sight",
  async (me, page) => {
    await me.newGame("Isola", "Four players", [], { Width: 1, Height: 2 });
    const boxes = [".sheet .body", ".notice", ".sheet > .actions"].map((part) => page.locator(part).boundingBox());
    const [body, notice, start] = await Promise.all(boxes);
    assert.ok(notice.y + notice.height <= start.y && (await me.fits(".sheet > .actions")));
    await page.mouse.move(body.x + body.width - 3, body.y + 30);
    await page.mouse.down();
    await page.mouse.move(body.x + body.width + 40, body.y + 90);
    await page.mouse.up();
    await me.settle();
    assert.equal(await me.count("dialog[open]"), 1);
  },
  { viewport: { width: 1366, height: 640 } },
);

visit(
  "on a phone, a large board holds still while a cross is chosen, and a retry fits either way up",
  async (me, page) => {
    for (const side of [12, 13, 15]) {
      await me.record(`newgame size=${side}`);
      await me.keys("Escape");
      const before = await page.locator(".board").boundingBox();
      // A tap soon after the last, and near it, would be the second half of a double tap.
      await page.waitForTimeout(600);
      await page.getByLabel("step here").first().tap();
      await me.sees("Cross a square", ".headline");
      await me.settle();
      assert.deepEqual(await page.locator(".board").boundingBox(), before);
      assert.ok((await me.fits(".board")) && (await me.fits(".headline > :last-child")));
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
    }
    await me.record("c4 new", "c4 position fen 7/7/7/Pp5/Pp5/Pp5 w moves 7");
    await me.tab("Review");
    await me.click("Retry this one");
    await me.press(6);
    await me.sees("Try again");
    for (const [width, height] of [
      [390, 664],
      [844, 390],
      [667, 375],
    ]) {
      await page.setViewportSize({ width, height });
      await me.settle();
      await me.settle();
      assert.ok((await me.fits(".board")) && (await me.fits(".panel .actions")), `${width}×${height}`);
    }
  },
  { ...PHONE, viewport: { width: 390, height: 740 } },
);

visit(
  "a phone plays by touch",
  async (me, page) => {
    await page.getByRole("button", { name: "Isola" }).tap();
    await page.getByLabel("d2: step here").tap();
    await page.getByLabel("d6: cross").tap();
    await me.sees("Yellow stepped to", ".spoken");
  },
  PHONE,
);

async function checkEveryView(me, page) {
  await page.evaluate(axe.source);
  const check = async (view) => {
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${view}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      [],
    );
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), page.viewportSize().width, view);
  };
  await me.record(
    "c4 new size=5x4",
    "c4 drop 1 2 1 2 1 2 5",
    "c4 goto 6",
    "c4 drop 1",
    'c4 comment "Wins"',
    "c4 goto 7",
  );
  await me.click("Threats");
  await me.click("Comment");
  const tabs = {
    Play: ".seats",
    Analyse: ".lines li",
    Review: ".chart",
    Puzzles: ".callout",
    Edit: ".palette",
    Queries: ".detail .note",
  };
  for (const [tab, ready] of Object.entries(tabs)) {
    await me.tab(tab);
    await page.locator(ready).first().waitFor();
    await check(tab);
  }
  for (const dialog of ["New game", "Open", "Share", "Help"]) {
    await me.click(dialog);
    await check(dialog);
    await me.keys("Escape");
  }
  await me.record("newgame size=3x3x3 players=3");
  await me.paste("not a board");
  await me.click("Console");
  await check("Isola, a notice and the console");
}

visit("axe finds nothing on a light desktop", checkEveryView);
visit("axe finds nothing on a dark phone", checkEveryView, { ...PHONE, colorScheme: "dark" });
