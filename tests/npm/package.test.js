// Runs in a project that has installed the packed tarball; see .ci/wasm. `tsc` checks it against the package's types.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { CrossdropError, connect, start } from "crossdrop";

/** @type {(name: string, body: (engine: import("crossdrop").Engine) => Promise<void>) => void} */
function withEngine(name, body) {
  test(name, async () => {
    const engine = await start({ seed: 7 });
    await body(engine).finally(engine.close);
  });
}

withEngine("a whole game of Isola, in 3-D with three players", async (engine) => {
  await engine.execute("newgame size=3x3x2 players=3 level=3");
  let winner;
  while (!winner) ({ winner } = await engine.execute("go nodes 300"));
  const state = await engine.execute("state");
  assert.deepEqual(new Set([...state.out, winner]), new Set(state.names));
});

withEngine("a whole game of Connect Four, and its review", async (engine) => {
  await engine.execute("c4 new size=5x4");
  while ((await engine.execute("c4 go nodes 2000")).turn);
  const { moves } = await engine.execute("c4 review nodes 2000");
  assert.deepEqual(
    moves.map(({ move }) => move),
    (await engine.execute("c4 state")).moves,
  );
});

withEngine("side lines and comments are kept, promoted and pruned", async (engine) => {
  for (const command of ["c4 drop 4 4", "c4 goto 1", "c4 drop 3", 'c4 comment "Off centre"', "c4 promote 3"])
    await engine.execute(command);
  const { nodes, comments, at } = await engine.execute("c4 tree");
  /** @type {number[]} */
  const moves = nodes.map(({ move }) => move);
  assert.deepEqual([moves, comments, at], [[4, 3, 4], [{ id: 3, text: "Off centre" }], 3]);
  await engine.execute("c4 prune 3");
  assert.equal((await engine.execute("c4 goto 2")).turn, 1);
  assert.equal((await engine.execute("c4 tree")).nodes.length, 2);
});

withEngine("a whole game of Isolation, whose moves have no cross", async (engine) => {
  await engine.execute("newgame size=5 step=knight cross=trail start=free");
  while ((await engine.execute("go nodes 2000")).turn);
  const { moves, crossed } = await engine.execute("state");
  assert.equal(crossed.length, moves.length - 2);
  assert.ok(moves.every(({ cross }) => cross === undefined));
});

withEngine("the book arrives after the start, and OwnBook switches it off", async (engine) => {
  assert.equal(await engine.book, true);
  await engine.execute("c4 position 4453");
  assert.equal((await engine.execute("c4 solve nodes 1000")).score, -2);
  await engine.execute("setoption name OwnBook value false");
  await engine.execute("c4 new");
  assert.equal((await engine.execute("c4 solve nodes 1000")).result, "unknown");
});

withEngine("stop ends what was sent before it, spares what follows, and keeps the game", async (engine) => {
  await engine.execute("move 5 2 cross 4 6");
  const before = await engine.execute("state");
  const stopped = Promise.all([engine.execute("hint infinite"), engine.execute("perft 30")]);
  engine.stop();
  const later = engine.execute("c4 perft 8");
  const [hint, perft] = await stopped;
  assert.equal(hint.bestmove.step.length, 2);
  assert.equal(perft.stopped, true);
  assert.equal((await later).nodes, "5673234");
  assert.deepEqual(await engine.execute("state"), before);
});

withEngine("events arrive during a search, and a long list can be stopped", async (engine) => {
  await engine.execute("hint infinite", engine.stop);
  await engine.execute("c4 new size=64x64 connect=7");
  let paths = 0;
  const reply = await engine.execute("c4 fewestdrops", () => ++paths === 2000 && engine.stop());
  assert.ok(reply.stopped && paths >= 2000);
});

withEngine("a refusal has a code, and the engine goes on", async (engine) => {
  const refusals = { "c4 drop 9": "illegal", shwo: "unknown", "load game.pl": "file", "show\nshow": "syntax" };
  for (const [command, code] of Object.entries(refusals)) {
    await assert.rejects(engine.execute(command), (error) => error instanceof CrossdropError && error.code === code);
  }
  assert.equal((await engine.execute("c4 drop 4")).turn, 2);
});

withEngine("the largest boards fit the stack", async (engine) => {
  await engine.execute("newgame size=26x26x3");
  assert.equal((await engine.execute("solve nodes 3000")).result, "unknown");
  assert.ok((await engine.execute("go nodes 3000")).turn);
  await engine.execute("c4 new size=64x64 players=9");
  assert.equal((await engine.execute("c4 go nodes 3000")).turn, 2);
});

test("a seeded random game is the native engine's", async () => {
  const engine = await start({ seed: 7n, book: false });
  await engine.execute("newgame first=random");
  const { bestmove } = await engine.execute("go random").finally(engine.close);
  assert.deepEqual(bestmove, { step: [4, 6], cross: [7, 1] });
  assert.equal(await engine.book, false);
  await assert.rejects(start({ seed: -1 }), RangeError);
});

test("closing rejects what is unanswered, and whatever follows", async () => {
  const engine = await start();
  const endless = engine.execute("perft 30");
  engine.close();
  await assert.rejects(endless, /closed/);
  await assert.rejects(engine.execute("state"), /closed/);
});

test("connect gives the lines themselves", async () => {
  const line = await new Promise((onLine, onLost) => {
    const opened = connect({ onLine: (line) => opened.then(({ close }) => close()).then(() => onLine(line)), onLost });
    opened.then(({ send }) => send("isready"));
  });
  assert.equal(line, '{"ok":true}');
});

test("a damaged book only slows the engine, and a missing network or missing code is reported", async () => {
  const copy = new URL("damaged/", import.meta.url);
  cpSync(new URL("node_modules/crossdrop", import.meta.url), copy, { recursive: true });
  writeFileSync(new URL("7x6.book", copy), "<html>Not found</html>");
  /** @type {typeof import("crossdrop")} */
  const damaged = await import(`${copy}node.js`);
  const engine = await damaged.start();
  assert.equal(await engine.book, false);
  await engine.execute("c4 position 121212");
  assert.equal((await engine.execute("c4 solve").finally(engine.close)).score, 18);
  rmSync(new URL("isola.net", copy));
  const withoutNetwork = await damaged.start();
  await assert.rejects(withoutNetwork.execute("go").finally(withoutNetwork.close), /isola\.net/);
  rmSync(new URL("crossdrop_bg.wasm", copy));
  await assert.rejects(damaged.start(), /could not start.*crossdrop_bg\.wasm/);
});

test("the README's example prints what it says", () => {
  const readme = readFileSync(new URL("node_modules/crossdrop/README.md", import.meta.url), "utf8");
  const example = readme.match(/```js\n([^`]*)```/)?.[1] ?? "";
  const promised = [...example.matchAll(/console\.log.*\/\/ (.*)/g)].map((match) => `${match[1]}\n`);
  assert.ok(promised.length > 0);
  const printed = execFileSync(process.execPath, ["--input-type=module"], { input: example, encoding: "utf8" });
  assert.equal(printed, promised.join(""));
});
