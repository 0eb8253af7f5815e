// The worker's side: it owns the engine, and answers one message at a time.

import instantiate, { Engine } from "./crossdrop.js";
import { begin } from "./outlet.js";

/**
 * @template Flag
 * @typedef {{ start: BufferSource, seed?: bigint, flag: Flag } | { command: string, flag: Flag } | { book: ArrayBuffer }} Order
 */
/** @typedef {{ ready: true } | { lines: string } | { book: boolean } | { failure: string }} Report */

/**
 * Returns the handler of the worker's messages.
 * @template Flag
 * @param {(report: Report) => void} report
 * @param {(flag: Flag) => boolean} isRaised Must answer at once, since a search never yields.
 * @param {(url: URL) => Uint8Array} read The same.
 * @returns {(order: Order<Flag>) => Promise<void>}
 */
export function serve(report, isRaised, read) {
  /** @type {Engine} */
  let engine;

  /** The engine is only slower without a book. @param {ArrayBuffer} bytes */
  function acceptsBook(bytes) {
    try {
      engine.useBook(new Uint8Array(bytes));
      return true;
    } catch {
      return false;
    }
  }

  return async (order) => {
    try {
      if ("start" in order) {
        if (isRaised(order.flag)) throw new Error("its worker cannot read blob: URLs, so no search could be stopped");
        await instantiate({ module_or_path: order.start });
        engine = new Engine(order.seed);
        report({ ready: true });
      } else if ("book" in order) {
        report({ book: acceptsBook(order.book) });
      } else {
        begin({ post: (lines) => report({ lines }), isRaised: () => isRaised(order.flag), read });
        engine.execute(order.command);
      }
    } catch (error) {
      report({ failure: error instanceof Error ? error.message : String(error) });
    }
  };
}
