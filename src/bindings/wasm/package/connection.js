// The caller's side of the worker: commands go in, and JSON lines come out.

/** @import { Order, Report } from "./serve.js" */
/** @import { Connection, Listeners, Options } from "./types.js" */

/**
 * What differs between a browser and Node. A flag is something that a busy worker can see being raised.
 * @template Flag
 * @typedef {object} Host
 * @property {(onReport: (report: Report) => void, onFailure: (cause: string) => void) => { postMessage(order: Order<Flag>): void, terminate(): unknown }} spawn
 * @property {(url: URL) => Promise<ArrayBuffer>} read
 * @property {() => Flag} newFlag
 * @property {(flag: Flag) => void} raise
 */

/** WebKit misses a blob URL's revoking while the worker reads it, so a flag is raised this often until it is seen. */
const REPEAT_MS = 50;

/** @param {Options["seed"]} seed */
function checkedSeed(seed) {
  if (seed === undefined) return undefined;
  if (BigInt.asUintN(64, BigInt(seed)) !== BigInt(seed)) throw new RangeError(`a seed is 0 to 2^64 - 1, not ${seed}`);
  return BigInt(seed);
}

/**
 * @template Flag
 * @param {Host<Flag>} host
 * @param {Listeners} listeners
 * @param {Options} [options]
 * @returns {Promise<Connection>}
 */
export function open(host, { onLine, onLost, onBook }, { seed, book = true } = {}) {
  return new Promise((resolve, reject) => {
    const start = { seed: checkedSeed(seed), flag: host.newFlag() };
    // Every command carries the current flag, so raising it stops those sent so far, and no later one.
    let flag = start.flag;
    /** The flag of each command that awaits its last line, oldest first. @type {Flag[]} */
    const unanswered = [];
    /** @type {"starting" | "running" | "closed"} */
    let phase = "starting";
    const worker = host.spawn(onReport, onFailure);
    host.read(new URL("./crossdrop_bg.wasm", import.meta.url)).then(
      (code) => worker.postMessage({ start: code, ...start }),
      (error) => onFailure(error.message),
    );

    /** @param {Report} report */
    function onReport(report) {
      if (phase === "closed") return;
      if ("lines" in report) report.lines.split("\n").forEach(pass);
      else if ("failure" in report) onFailure(report.failure);
      else if ("book" in report) onBook?.(report.book);
      else onReady();
    }

    /** @param {string} line */
    function pass(line) {
      if (line.startsWith('{"ok":')) unanswered.shift();
      onLine(line);
    }

    /** @param {string} command */
    function send(command) {
      unanswered.push(flag);
      worker.postMessage({ command, flag });
    }

    function onReady() {
      phase = "running";
      resolve({ kind: "wasm", send, stop, close });
      if (!book) return;
      host.read(new URL("./7x6.book", import.meta.url)).then(
        (bytes) => worker.postMessage({ book: bytes }),
        () => onReport({ book: false }),
      );
    }

    /** @param {string} cause */
    function onFailure(cause) {
      const before = phase;
      close();
      if (before === "starting") reject(new Error(`The engine could not start: ${cause}.`));
      if (before === "running") onLost(`The engine has failed: ${cause}.`);
    }

    /** @param {Flag} raised */
    function insist(raised) {
      host.raise(raised);
      if (phase === "running" && unanswered.includes(raised)) setTimeout(insist, REPEAT_MS, raised);
    }

    function stop() {
      insist(flag);
      flag = host.newFlag();
    }

    function close() {
      phase = "closed";
      host.raise(flag);
      worker.terminate();
    }
  });
}
