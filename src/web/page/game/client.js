// The protocol's client: it pairs each command with its reply, and keeps a log of the traffic.

import { connect } from "../engine/connect.js";
import { GAMES } from "../model/games.js";
import { redraw, state } from "./state.js";

/** @import { Game, Progress, Replies } from "../model/types.js" */
/** @typedef {(event: Progress) => void} Listener */
/** @typedef {{ key: number, kind: "sent" | "event" | "reply" | "error", text: string, isTyped: boolean }} Logged */

/** The engine answered with an error, and changed nothing. */
export class Refusal extends Error {
  /** The line of an imported text that is at fault. @type {number | undefined} */
  line;
}

/** A long command gave way to something else, or the engine was lost. There is nothing to report. */
export class Interrupted extends Error {}

const LONGEST_COMMAND = 1_000_000;
const LOGGED_LINES = 400;
const LOGGED_CHARACTERS = 10_000;

/** @type {Logged[]} */
export const traffic = [];

const client = {
  /** @type {Awaited<ReturnType<typeof connect>> | undefined} */
  engine: undefined,
  /** Oldest first. @type {{ onEvent?: Listener, resolve: (reply: unknown) => void, reject: (error: Error) => void }[]} */
  unanswered: [],
  /** The long command under way. @type {{ stopped: boolean, isTyped: boolean } | undefined} */
  running: undefined,
};

/** @type {(kind: Logged["kind"], text: string) => void} */
function log(kind, text) {
  const short = text.length > LOGGED_CHARACTERS ? `${text.slice(0, LOGGED_CHARACTERS)}…` : text;
  traffic.push({ key: (traffic.at(-1)?.key ?? 0) + 1, kind, text: short, isTyped: Boolean(client.running?.isTyped) });
  if (traffic.length > LOGGED_LINES) traffic.shift();
  if (state.console.isOpen) redraw();
}

/** @type {(line: string) => void} */
function onLine(line) {
  const reply = JSON.parse(line);
  const isLast = "ok" in reply;
  log(isLast ? (reply.ok ? "reply" : "error") : "event", line);
  if (client.running?.isTyped && typeof reply.lines?.[0] === "string") log("reply", reply.lines.join("\n"));
  if (!isLast) client.unanswered[0]?.onEvent?.(reply);
  else if (reply.ok) client.unanswered.shift()?.resolve(reply);
  else client.unanswered.shift()?.reject(Object.assign(new Refusal(reply.message), { line: reply.line }));
}

function abandon() {
  client.engine?.close();
  client.engine = undefined;
  for (const command of client.unanswered.splice(0)) command.reject(new Interrupted());
}

/** Starts a fresh engine. @type {(onLost: (reason: string) => void, onBook: () => void) => Promise<"native" | "wasm" | "viewer">} */
export async function start(onLost, onBook) {
  abandon();
  client.engine = await connect({
    onLine,
    onBook,
    onLost(reason) {
      if (!client.engine) return;
      log("error", reason);
      abandon();
      onLost(reason);
    },
  });
  return client.engine.kind;
}

export const isSearching = () => Boolean(client.running);

/** @type {(command: string, onEvent?: Listener) => Promise<unknown>} */
function send(command, onEvent) {
  return new Promise((resolve, reject) => {
    if (!client.engine) throw new Interrupted();
    if (new Blob([command]).size > LONGEST_COMMAND)
      throw new Refusal("That is more than the 1 MB that the engine reads.");
    log("sent", command);
    client.unanswered.push({ onEvent, resolve, reject });
    client.engine.send(command);
  });
}

/** @type {(word: string, rest: string | number, game?: Game) => string} */
export const commandOf = (word, rest, game = state.position.game) => `${GAMES[game].command(word)} ${rest}`.trim();

/**
 * Sends a command to one of the games: by default, the one on the board.
 * @template {keyof Replies} Word
 * @param {Word} word
 * @param {string | number} [rest]
 * @param {Game} [game]
 */
export const ask = (word, rest = "", game) =>
  /** @type {Promise<NoInfer<Replies[Word]>>} */ (send(commandOf(word, rest, game)));

/** Gives nothing if `stop` cut the command short. @type {(command: string, onEvent?: Listener, isTyped?: boolean) => Promise<unknown>} */
export async function sendLong(command, onEvent, isTyped = false) {
  const own = { stopped: false, isTyped };
  client.running = own;
  try {
    const reply = await send(command, onEvent);
    return own.stopped ? undefined : reply;
  } finally {
    client.running = undefined;
    redraw();
  }
}

export function stop() {
  if (!client.running || client.running.stopped) return;
  client.running.stopped = true;
  log("sent", "stop");
  client.engine?.stop();
}
