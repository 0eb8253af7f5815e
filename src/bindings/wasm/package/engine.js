// Promises over a connection: each command is paired with its reply.

/** @import { connect, ErrorCode, start } from "./types.js" */

export class CrossdropError extends Error {
  name = "CrossdropError";

  /** @param {{ code: ErrorCode, message: string, line?: number }} reply */
  constructor({ code, message, line }) {
    super(message);
    this.code = code;
    this.line = line;
  }
}

/** @type {(open: typeof connect) => typeof start} */
export const startOver = (open) => async (options) => {
  /** Oldest first. @type {{ resolve: (reply: any) => void, reject: (error: Error) => void, onEvent?: (event: any) => void }[]} */
  const unanswered = [];
  /** @type {Error | undefined} */
  let ended;
  /** @type {(isLoaded: boolean) => void} */
  let onBook = () => {};
  /** @type {Promise<boolean>} */
  const book = new Promise((resolve) => {
    onBook = resolve;
  });
  if (options?.book === false) onBook(false);

  /** @param {string} line */
  function onLine(line) {
    const reply = JSON.parse(line);
    if (!("ok" in reply)) unanswered[0]?.onEvent?.(reply);
    else if (reply.ok) unanswered.shift()?.resolve(reply);
    else unanswered.shift()?.reject(new CrossdropError(reply));
  }

  /** @param {string} reason */
  function end(reason) {
    ended ??= new Error(reason);
    for (const command of unanswered.splice(0)) command.reject(ended);
    onBook(false);
  }

  const connection = await open({ onLine, onLost: end, onBook }, options);
  return {
    book,
    execute: (command, onEvent) =>
      new Promise((resolve, reject) => {
        if (ended) throw ended;
        if (typeof command !== "string") throw new TypeError(`a command is a string, not ${typeof command}`);
        unanswered.push({ resolve, reject, onEvent });
        connection.send(command);
      }),
    stop: connection.stop,
    close() {
      connection.close();
      end("The engine was closed.");
    },
  };
};
