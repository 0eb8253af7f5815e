// Keyboard, touch, small screens and axe.

import assert from "node:assert/strict";
import axe from "axe-core";
import { visit } from "./setup.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

visit("both games are played by keyboard alone", async (me, page) => {
  const tabToBoard = async () => {
    while (!(await me.count(".spot:focus"))) await page.keyboard.press("Tab");
  };
  await tabToBoard();
  await me.keys("ArrowLeft", "Enter");
  assert.equal((await me.moves())[0], "Move 1, Red, column 3");
  await me.record("newgame size=3x3x3 first=c");
  await tabToBoard();
  await me.keys("PageDown", "Enter", "Escape", "ArrowUp", "Space", "ArrowLeft", "ArrowLeft", "Enter");
  assert.match((await me.moves())[0], /b2:3\s×c2:2/);
});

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
  await me.record("c4 new size=5x4", "c4 drop 1 2 1 2 1 2 5");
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
