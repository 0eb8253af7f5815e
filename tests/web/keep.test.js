// Links, files, the console and a lost engine: nothing loses the game.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { dataFile, site, visit } from "./setup.js";
import { Visitor } from "./visitor.js";

const GAME = ["c4 new size=8x7 players=4 teams=1+3,2+4", "c4 drop 4 5 4 8 1"];

visit("a link and a reload hold the whole game, undone moves included", async (me) => {
  await me.record(...GAME);
  await me.keys("ArrowLeft", "ArrowLeft");
  const [board, moves, link] = [await me.board(), await me.moves(), await me.link()];
  assert.doesNotMatch(link, /token/);
  await me.reload();
  assert.deepEqual([await me.board(), await me.moves()], [board, moves]);
  const friend = await Visitor.open({ ...site, url: site.url + new URL(link).hash });
  assert.deepEqual([await friend.board(), await friend.moves()], [board, moves]);
  await friend.page.context().close();
  await me.click("Isola");
  await me.click("Connect Four");
  assert.deepEqual(await me.board(), board);
});

visit("a bad link or file is explained, and the game stays", async (me, page) => {
  await me.record(...GAME);
  const [board, link] = [await me.board(), await me.link()];
  await me.goto(link.slice(0, -9));
  await me.sees("damaged or cut short", "[role=alert]");
  await me.openFile(dataFile("broken/bad_cell_line_7.txt"));
  await me.sees("line 7", "[role=alert]");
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

visit("every format downloads, and opens as the same board", async (me, page) => {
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
      await me.click("Share");
      await me.choose("Format", format);
      const [download] = await Promise.all([page.waitForEvent("download"), me.click("Download")]);
      await me.click("Close");
      await me.record("c4 new");
      await me.paste(await readFile(await download.path(), "utf8"));
      assert.deepEqual(await me.board(), board, format);
    }
  }
});

visit("the console shows the traffic and takes commands", async (me, page) => {
  await me.record("c4 new");
  await me.click("Console");
  const type = (command) =>
    page
      .getByLabel("Command")
      .fill(command)
      .then(() => page.keyboard.press("Enter"));
  await me.sees("c4 state", ".log");
  await type("c4 drop 2");
  await page.getByLabel("Column 2: Red").waitFor();
  await type("<i>shwo</i>");
  await me.sees("<i>shwo</i>", ".log .error");
  await type("c4 save board.txt");
  await me.sees('"code":"file"', ".log .error");
  await type("perft 12");
  await me.sees("perft 12", ".log .sent");
  await type("stop");
  await me.sees('"stopped":true', ".log");
  await type("newgame size=5");
  await page.getByLabel("Isola board, 5×5").waitFor();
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

visit("a lost engine is restarted, or else reported", async (me, page) => {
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
