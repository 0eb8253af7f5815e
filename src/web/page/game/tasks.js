// One engine serves everything, so work takes turns. What a person asks for cuts short any search, and
// the open tab thinks whenever nothing is waiting.

import { askLong, Interrupted, start, stop } from "./client.js";
import { restore } from "./game.js";
import { complain, inform, set, state } from "./state.js";

/** @import { Reply } from "../model/types.js" */

/** Losing the engine this often in a minute means that restarting it does not help. */
const MOST_RESTARTS = 3;

let queue = Promise.resolve();
let waiting = 0;
let wake = () => {};
/** @type {number[]} */
let losses = [];

/**
 * `first` sets up the first game, `settled` follows each piece of work, `think` fills idle time, and `booked`
 * hears that the opening book has arrived.
 */
let hooks = { first: async () => {}, settled: async () => {}, think: async () => false, booked() {} };

/** Work that fails or is cut short leaves the game as it was. @type {(work: () => Promise<unknown>) => Promise<unknown>} */
async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Interrupted)) complain(error);
    await restore().catch(() => {});
    return false;
  }
}

/** Runs `task` once earlier ones are done. With no task, it lets the tab think afresh. @type {(task?: () => Promise<unknown>) => void} */
export function act(task = async () => {}) {
  waiting += 1;
  set({ busy: true });
  stop();
  wake();
  queue = queue.then(async () => {
    waiting -= 1;
    await attempt(task);
    await attempt(hooks.settled);
    set({ busy: waiting > 0 });
    while (!waiting && state.record && (await attempt(hooks.think))) await attempt(hooks.settled);
  });
}

/** A long command. Its reply says `stopped` if it gave way. @type {(command: string, onEvent?: (event: Reply) => void) => Promise<Reply>} */
export const search = async (command, onEvent) => (waiting ? { stopped: true } : askLong(command, onEvent));

/** A long command that is undone if it gives way. @type {(command: string) => Promise<Reply>} */
export async function searchFully(command) {
  const reply = await search(command).catch((error) => Promise.reject(waiting ? new Interrupted() : error));
  if (reply.stopped) throw new Interrupted();
  return reply;
}

/** Waits, and says whether that went undisturbed. @type {(milliseconds: number) => Promise<boolean>} */
export async function rest(milliseconds) {
  await new Promise((resolve) => {
    wake = () => resolve(undefined);
    setTimeout(resolve, waiting ? 0 : milliseconds);
  });
  return !waiting;
}

/** @type {(loss: string) => void} */
function onLost(loss) {
  losses = [...losses.filter((time) => time > Date.now() - 60_000), Date.now()];
  if (losses.length > MOST_RESTARTS) set({ engine: "lost", loss });
  else startEngine();
}

/** Starts the engine, or starts it again and hands it the game. */
export function startEngine() {
  set({ engine: "starting" });
  act(async () => {
    await start(onLost, hooks.booked).then(
      (engine) => set({ engine }),
      (error) => set({ engine: "lost", loss: error.message }),
    );
    if (state.engine === "lost") return;
    if (!state.record) return hooks.first();
    await restore();
    inform("The engine was restarted. Your game is as you left it.");
  });
}

/** @type {(own: typeof hooks) => void} */
export function run(own) {
  hooks = own;
  startEngine();
}

/** Changes what the page is doing, and lets the open tab think afresh. @type {(changes: Partial<typeof state>) => void} */
export function change(changes) {
  set(changes);
  act();
}

/** @type {(tab: string) => void} */
export const openTab = (tab) => change({ tab, step: undefined });
