#!/usr/bin/env node
// `crossdrop solve --no-book` in WebAssembly, for bench_solver.py. The argument is a built package's folder.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { start } = await import(`${pathToFileURL(process.argv[2] ?? "target/web/package")}/node.js`);
const engine = await start({ book: false });
for (const moves of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  await engine.execute(`c4 position ${moves}`);
  console.log(moves, (await engine.execute("c4 solve nodes 1000000000000")).score.toString());
}
engine.close();
