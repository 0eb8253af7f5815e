// One engine serves everything, so work takes turns. What a person asks for cuts short any search, and
// the open tab thinks whenever nothing is waiting.

import { GAME_NAMES } from "../model/games.js";
import { ask, commandOf, Interrupted, sendLong, start, stop } from "./client.js";
import { restore } from "./game.js";
import { complain, inform, set, state } from "./state.js";

/** @import { Progress, Replies } from "../model/types.js" */

/** Losing the engine this often in a minute means that restarting it does not help. */
const MOST_RESTARTS = 3;

/**
 * `first` sets up the first game, `settled` follows each piece of work, `think` fills idle time, and `booked`
 * hears that the opening book has arrived.
 */
const hooks = { first: async () => {}, settled: async () => {}, think: async () => false, booked() {} };

const work = { queue: Promise.resolve(), waiting: 0, wake() {}, losses: /** @type {number[]} */ ([]) };

export const isWanted = () => work.waiting > 0;

/** Work that fails or is cut short leaves the game as it was. @type {(task: () => Promise<unknown>) => Promise<unknown>} */
async function attempt(task) {
  try {
    return await task();
  } catch (error) {
    if (!(error instanceof Interrupted)) complain(error);
    await restore().catch(() => {});
    return false;
  }
}

/** Runs `task` once earlier ones are done. With no task, it lets the tab think afresh. @type {(task?: () => Promise<unknown>) => void} */
export function act(task = async () => {}) {
  work.waiting += 1;
  set({ busy: true });
  stop();
  work.wake();
  work.queue = work.queue.then(async () => {
    work.waiting -= 1;
    await attempt(task);
    await attempt(hooks.settled);
    set({ busy: isWanted() });
    const mayThink = () => !isWanted() && state.record && state.engine !== "viewer";
    while (mayThink() && (await attempt(hooks.think))) await attempt(hooks.settled);
  });
}

/** @type {(word: string, rest: string, onEvent?: (event: Progress) => void) => Promise<unknown>} */
const sendUnlessWanted = async (word, rest, onEvent) =>
  isWanted() ? undefined : sendLong(commandOf(word, rest), onEvent);

/**
 * A long command. It gives nothing if it gave way.
 * @template {keyof Replies} Word
 * @param {Word} word
 * @param {string} rest
 * @param {(event: Progress) => void} [onEvent]
 */
export const search = (word, rest, onEvent) =>
  /** @type {Promise<NoInfer<Replies[Word]> | undefined>} */ (sendUnlessWanted(word, rest, onEvent));

/**
 * A long command that is undone if it gives way.
 * @template {keyof Replies} Word
 * @param {Word} word
 * @param {string} rest
 */
export function searchFully(word, rest) {
  /** @type {Promise<unknown>} */
  const reply = sendUnlessWanted(word, rest).then(
    (whole) => whole ?? Promise.reject(new Interrupted()),
    (error) => Promise.reject(isWanted() ? new Interrupted() : error),
  );
  return /** @type {Promise<NoInfer<Replies[Word]>>} */ (reply);
}

/** Waits, and says whether that went undisturbed. @type {(milliseconds: number) => Promise<boolean>} */
export async function rest(milliseconds) {
  await new Promise((resolve) => {
    work.wake = () => resolve(undefined);
    setTimeout(resolve, isWanted() ? 0 : milliseconds);
  });
  return !isWanted();
}

/** @type {(loss: string) => void} */
function onLost(loss) {
  work.losses = [...work.losses.filter((time) => time > Date.now() - 60_000), Date.now()];
  if (work.losses.length > MOST_RESTARTS) set({ engine: "lost", loss });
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
    for (const game of GAME_NAMES) state.keys[game] = (await ask("keys", "", game)).keys;
    if (!state.record) return hooks.first();
    await restore();
    if (state.engine !== "viewer") inform("The engine was restarted. Your game is as you left it.");
  });
}

/** @type {(own: typeof hooks) => void} */
export function run(own) {
  Object.assign(hooks, own);
  startEngine();
}

/** Changes what the page is doing, and lets the open tab think afresh. @type {(changes: Partial<typeof state>) => void} */
export function change(changes) {
  set(changes);
  act();
}
