// The worker in Node.

import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import { serve } from "./serve.js";

/** @param {Int32Array} flag */
const isRaised = (flag) => Atomics.load(flag, 0) !== 0;

const obey = serve((report) => parentPort?.postMessage(report), isRaised, readFileSync);
parentPort?.on("message", obey);
