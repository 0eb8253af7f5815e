// The package's entry in Node.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { open } from "./connection.js";
import { startOver } from "./engine.js";

export { CrossdropError } from "./engine.js";

/** @type {import("./connection.js").Host<Int32Array>} */
const node = {
  spawn(onReport, onFailure) {
    // A worker would inherit flags such as `--input-type`, which suit only the main script.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    return worker.on("message", onReport).on("error", (error) => onFailure(String(error)));
  },
  read: async (url) => new Uint8Array(await readFile(url)).buffer,
  newFlag: () => new Int32Array(new SharedArrayBuffer(4)),
  raise: (flag) => void Atomics.store(flag, 0, 1),
};

/** @type {typeof import("./types.js").connect} */
export const connect = (listeners, options) => open(node, listeners, options);

export const start = startOver(connect);
