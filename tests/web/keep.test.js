// Side lines, links, files and a lost engine: nothing loses the game.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { isNative } from "./browser.js";
import { dataFile, mainFlow, site, visit } from "./setup.js";
import { Visitor } from "./visitor.js";

const GAME = ["c4 new size=8x7 players=4 teams=1+3,2+4", "c4 drop 4 5 4 8 1"];

mainFlow("side lines and comments are kept through a reload, a link and a download", async (me, page) => {
  await me.record(...GAME);
  await me.tab("Analyse");
  await me.keys("ArrowLeft", "ArrowLeft", "2", "3", "ArrowLeft", "6");
  await me.click("Comment");
  await page.keyboard.type("<b>é</b> 1");
  await me.keys("Escape");
  await me.tab("Play");
  const [board, link, file] = [await me.board(), await me.link(), await me.download("game")];
  const isKept = async (visitor) =>
    assert.deepEqual([await visitor.tree(), await visitor.board()], ['4 5 4 8 (2 3 (6 "<b>é</b> 1")) 1', board]);
  await me.reload();
  await isKept(me);
  await me.click("Isola");
  await me.click("Connect Four");
  await isKept(me);
  await me.record("c4 new");
  await me.paste(file);
  await isKept(me);
  assert.doesNotMatch(link, /token/);
  const friend = await Visitor.open({ ...site, url: link });
  await isKept(friend);
  await friend.keys("ArrowUp", "Home", "ArrowRight");
  assert.equal((await friend.board())[3], "Column 4: Red 1");
  if (isNative) {
    await friend.sees("You can look through this game", ".banner");
    assert.equal(await friend.count(".spot.live"), 0);
    await (await friend.page.context().newPage()).goto(site.url);
    await friend.tab("Analyse");
  }
  await friend.page.context().close();
});

visit("a line is promoted and deleted, and a deletion can be taken back", async (me, page) => {
  await me.record("c4 new", "c4 drop 4 4 5", "c4 goto 1", "c4 drop 3 2");
  await me.click("Promote");
  assert.equal(await me.tree(), "4 3 (4 5) 2");
  await me.click("Move 2, Yellow, column 4");
  await me.click("Delete");
  assert.equal(await me.tree(), "4 3 2");
  await me.click("Put it back");
  assert.equal(await me.tree(), "4 3 (4 5) 2");
  await me.click("Delete");
  await me.reload();
  await page.goBack();
  await me.sees("Move 3, Red, column 5");
  await me.click("Undo");
  await me.press(1);
  assert.equal(await me.tree(), "4 1 (3 2) (4 5)");
});

visit("a link of each version opens", async (me) => {
  const link = (version) => readFile(dataFile(`formats/link-${version}.txt`), "utf8");
  await me.paste(await link(1));
  assert.equal(await me.tree(), '4 4 "Puzzle: Red to move and win." 3 5');
  assert.equal((await me.board())[2], "Column 3: empty");
  await me.paste(await link(2));
  assert.equal(await me.tree(), '4 4 (3 "Off centre") 5');
  assert.equal(await me.page.getByLabel("Who plays Yellow").inputValue(), "7");
});

visit("a link opens as mail and sentences leave it, and clears an older error", async (me) => {
  await me.record(...GAME);
  const [board, link] = [await me.board(), await me.link()];
  const wrapped = (joint) => link.replace(/(?<=#.*)(.{40})/g, `$1${joint}`);
  const ways = [
    () => me.paste(`See (${link}).`),
    () => me.paste(`> ${wrapped("\r\n> ")}`),
    () => me.goto(`${wrapped("%20")}.`),
  ];
  for (const open of ways) {
    await me.record("c4 new");
    await me.paste(link.slice(0, -9));
    await me.sees("damaged or cut short", "[role=alert]");
    await open();
    assert.deepEqual([await me.board(), await me.count("[role=alert]")], [board, 0]);
  }
});

visit("a file is read as its own game, and keys last for one file", async (me, page) => {
  const board = "[].\n[x,-,-,-,-,x].\n[x,-,-,-,-,x].\n[x,1,2,-,-,x].\n[x,x,x,x,x,x].";
  await me.click("Isola");
  await me.click("Open");
  await page.getByText("If the file leaves a doubt").click();
  await page.getByLabel("Keys").fill("players=3");
  await page.getByLabel("Or paste").fill(board);
  await me.click("Open the text");
  await me.sees("Opened Connect Four, 4×3 · 3 players.", ".notice");
  await me.click("Isola");
  await me.openFile({ name: "board.txt", mimeType: "text/plain", buffer: Buffer.from(board) });
  await me.sees("Opened Connect Four, 4×3.", ".notice");
});

visit("a bad link or file is explained, and the game stays", async (me, page) => {
  await me.record(...GAME);
  const [board, link] = [await me.board(), await me.link()];
  await me.goto(link.slice(0, -9));
  await me.sees("damaged or cut short", "[role=alert]");
  await me.openFile(dataFile("broken/bad_cell_line_7.txt"));
  await me.sees(/line 7.+That line reads: \[x/s, "[role=alert]");
  await me.click("Close");
  await me.openFile({ name: "<img src=x>.txt", mimeType: "text/plain", buffer: Buffer.from("<b>no</b>") });
  await me.sees("Could not open <img src=x>.txt", "[role=alert]");
  assert.equal(await page.locator("[role=alert] :is(img, b)").count(), 0);
  await me.click("Close");
  await me.reload();
  assert.deepEqual(await me.board(), board);
});

visit("files open by choice, paste and drop, in any encoding", async (me, page) => {
  await me.openFile(dataFile("saved/utf16.txt"));
  await me.sees("Opened Connect Four", ".notice");
  await me.paste(await readFile(dataFile("formats/isola-1-rows.pl"), "utf8"));
  await me.sees("Opened Isola", ".notice");
  const text = await readFile(dataFile("formats/c4-1.txt"), "utf8");
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "board.txt"));
    return data;
  }, text);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await me.click("Play the file's 1 drop");
  assert.equal((await me.moves()).length, 1);
});

visit("every format downloads, and opens as the same board", async (me) => {
  const games = [
    [GAME, ["game", "board"]],
    [
      ["newgame size=3x3x2 first=c", "move 2 2 1 cross 1 1 2"],
      ["game", "tuples", "flat", "rows", "facts"],
    ],
  ];
  for (const [commands, formats] of games) {
    await me.record(...commands);
    const board = await me.board();
    for (const format of formats) {
      const text = await me.download(format);
      await me.record("c4 new");
      await me.paste(text);
      assert.deepEqual(await me.board(), board, format);
    }
  }
});

/** Runs in the page. It lets a test end the engine, and keep the next one from starting. */
function watchEngines() {
  for (const name of ["WebSocket", "Worker"]) {
    const Original = window[name];
    window[name] = class extends Original {
      constructor(...words) {
        if (window.isDown) throw new Error("It is down.");
        super(...words);
        window.loseEngine = () => (this.close ? this.close() : this.dispatchEvent(new ErrorEvent("error")));
      }
    };
  }
}

mainFlow("a lost engine is restarted, or else reported", async (me, page) => {
  await page.addInitScript(watchEngines);
  await me.record(...GAME);
  await me.reload();
  await page.evaluate("loseEngine()");
  await me.sees("The engine was restarted", ".notice");
  await page.evaluate("isDown = true; loseEngine()");
  await me.sees("It is down.", "[role=alert]");
  await page.evaluate("isDown = false");
  await me.click("Try again");
  await me.tab("Analyse");
  await me.press(2);
  assert.equal((await me.moves()).length, 6);
});
