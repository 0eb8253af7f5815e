// What the WebAssembly calls while it works: one function takes its lines, and one says whether to stop.

/** Asking whether to stop can take a millisecond, so it is done once a beat. */
const BEAT_MS = 20;
/** A worker cannot tell how far behind its reader is, so an endless list is held to this pace. */
const LINES_A_BEAT = 1000;

/** @type {{ post: (lines: string) => void, isRaised: () => boolean }} */
let command;
let isStopped = false;
let nextBeat = 0;
let linesThisBeat = 0;

/** Called before each command. @param {typeof command} next */
export function begin(next) {
  command = next;
  isStopped = false;
  nextBeat = performance.now() + BEAT_MS;
  linesThisBeat = 0;
}

export function wantsStop() {
  if (performance.now() >= nextBeat) {
    isStopped ||= command.isRaised();
    nextBeat = performance.now() + BEAT_MS;
    linesThisBeat = 0;
  }
  return isStopped;
}

/** @param {string} lines */
export function say(lines) {
  while (linesThisBeat >= LINES_A_BEAT) wantsStop();
  linesThisBeat += 1;
  command.post(lines);
}
