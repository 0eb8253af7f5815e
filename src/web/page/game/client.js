// The protocol's client: it pairs each command with its reply, and keeps a log of the traffic.

import { connect } from "../engine/connect.js";
import { redraw } from "./state.js";

/** @import { Reply } from "../model/types.js" */
/** @typedef {(event: Reply) => void} Listener */

/** The engine answered with an error, and changed nothing. */
export class Refusal extends Error {}

/** A long command gave way to something else, or the engine was lost. There is nothing to report. */
export class Interrupted extends Error {}

const LONGEST_COMMAND = 1_000_000;
const LOGGED_LINES = 400;
const LOGGED_CHARACTERS = 10_000;

/** @type {{ key: number, kind: "sent" | "event" | "reply" | "error", text: string, isTyped: boolean }[]} */
export const traffic = [];

/** @type {Awaited<ReturnType<typeof connect>> | undefined} */
let engine;

/** The commands that await their last line, oldest first. @type {{ onEvent?: Listener, resolve: Listener, reject: (error: Error) => void }[]} */
let unanswered = [];

/** @type {{ stopped: boolean } | undefined} */
let running;

/** Whether the command under way came from the console. */
let isTyped = false;

/** @type {(kind: typeof traffic[0]["kind"], text: string) => void} */
function log(kind, text) {
  const short = text.length > LOGGED_CHARACTERS ? `${text.slice(0, LOGGED_CHARACTERS)}…` : text;
  traffic.push({ key: (traffic.at(-1)?.key ?? 0) + 1, kind, text: short, isTyped });
  if (traffic.length > LOGGED_LINES) traffic.shift();
  redraw();
}

/** @type {(line: string) => void} */
function onLine(line) {
  const reply = JSON.parse(line);
  const isLast = "ok" in reply;
  log(isLast ? (reply.ok ? "reply" : "error") : "event", line);
  if (isTyped && typeof reply.lines?.[0] === "string") log("reply", reply.lines.join("\n"));
  if (!isLast) unanswered[0]?.onEvent?.(reply);
  else if (reply.ok) unanswered.shift()?.resolve(reply);
  else unanswered.shift()?.reject(new Refusal(reply.message));
}

/** Starts a fresh engine. @type {(onLost: (reason: string) => void, onBook: () => void) => Promise<"native" | "wasm">} */
export async function start(onLost, onBook) {
  engine = await connect({
    onLine,
    onBook,
    onLost(reason) {
      if (!engine) return;
      engine = undefined;
      log("error", reason);
      for (const command of unanswered) command.reject(new Interrupted());
      unanswered = [];
      onLost(reason);
    },
  });
  return engine.kind;
}

export const isSearching = () => Boolean(running);

/** @type {(command: string, onEvent?: Listener) => Promise<Reply>} */
export function ask(command, onEvent) {
  return new Promise((resolve, reject) => {
    if (!engine) throw new Interrupted();
    if (new Blob([command]).size > LONGEST_COMMAND)
      throw new Refusal("That is more than the 1 MB that the engine reads.");
    log("sent", command);
    unanswered.push({ onEvent, resolve, reject });
    engine.send(command);
  });
}

/** Sends a command that `stop` may cut short. @type {(command: string, onEvent?: Listener) => Promise<Reply>} */
export async function askLong(command, onEvent) {
  running = { stopped: false };
  const own = running;
  try {
    return { ...(await ask(command, onEvent)), stopped: own.stopped };
  } finally {
    running = undefined;
  }
}

/** @type {(command: string) => Promise<Reply>} */
export async function askTyped(command) {
  isTyped = true;
  try {
    return await askLong(command);
  } finally {
    isTyped = false;
  }
}

export function stop() {
  if (!running || running.stopped) return;
  running.stopped = true;
  log("sent", "stop");
  engine?.stop();
}
