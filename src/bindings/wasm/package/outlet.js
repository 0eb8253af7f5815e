// What the WebAssembly calls while it works: to give its lines, to ask whether to stop, and to fetch a network.

/** Asking whether to stop can take a millisecond, so it is done once a beat. */
const BEAT_MS = 20;
/** A worker cannot tell how far behind its reader is, so an endless list is held to this pace. */
const LINES_A_BEAT = 1000;

/** Each address is written out, so that bundlers find the files. @type {Record<string, URL>} */
const NETWORKS = {
  "isola.net": new URL("./isola.net", import.meta.url),
  "isola-tiny.net": new URL("./isola-tiny.net", import.meta.url),
  "isola-flat.net": new URL("./isola-flat.net", import.meta.url),
  "forecast.net": new URL("./forecast.net", import.meta.url),
  "forecast-four-rows.net": new URL("./forecast-four-rows.net", import.meta.url),
};

/** @type {{ post: (lines: string) => void, isRaised: () => boolean, read: (url: URL) => Uint8Array }} */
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

/** @param {string} name */
export function fetch(name) {
  return command.read(NETWORKS[name]);
}

/** @param {string} lines */
export function say(lines) {
  while (linesThisBeat >= LINES_A_BEAT) wantsStop();
  linesThisBeat += 1;
  command.post(lines);
}
