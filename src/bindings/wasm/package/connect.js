// The package's entry in a browser. In the static site it stands in for the page's own `connect.js`.

import { open } from "./connection.js";
import { startOver } from "./engine.js";

export { CrossdropError } from "./engine.js";

/** @type {import("./connection.js").Host<string>} */
const browser = {
  spawn(onReport, onFailure) {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event) => onReport(event.data);
    worker.onerror = (event) => onFailure(event.message || "its worker could not be loaded");
    return worker;
  },
  async read(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} was answered with status ${response.status}`);
    return response.arrayBuffer();
  },
  newFlag: () => URL.createObjectURL(new Blob(["go on"], { type: "text/plain" })),
  raise: (flag) => URL.revokeObjectURL(flag),
};

/** @type {typeof import("./types.js").connect} */
export const connect = (listeners, options) => open(browser, listeners, options);

export const start = startOver(connect);
