// The page's only way to an engine. This one is the native engine of `crossdrop web`, over a WebSocket.
// The static site has the WebAssembly package in this folder instead, whose `connect` is the same.

/**
 * @typedef {object} Listeners
 * @property {(line: string) => void} onLine Gets each JSON line, in order. Each command gets one last line, with `ok`.
 * @property {(reason: string) => void} onLost Says once that the engine is gone, unless `close` ended it.
 * @property {(isLoaded: boolean) => void} [onBook] Called only by an engine that fetches its book after starting.
 */

/**
 * @typedef {object} Connection
 * @property {"native" | "wasm" | "viewer"} kind A viewer can only go through a game.
 * @property {(command: string) => void} send
 * @property {() => void} stop Cuts short every long command sent so far. It gets no reply of its own.
 * @property {() => void} close
 */

const MAX_COMMAND_BYTES = 1 << 20;
const TOKEN_KEY = "crossdrop.token";

// The token leaves the address at once, so that no link to a game holds it.
const address = new URL(location.href);
const given = address.searchParams.get("token");
if (given !== null) {
  address.searchParams.delete("token");
  history.replaceState(history.state, "", address);
  withStorage((storage) => storage.setItem(TOKEN_KEY, given));
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Storage is switched off, so the token lasts until a reload.
  }
}

/**
 * The server hangs up on a huge message. One that is cut to just over the limit gets an error instead.
 * @param {string} command
 */
function clipped(command) {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(
    new TextEncoder().encode(command).subarray(0, MAX_COMMAND_BYTES + 1),
  );
}

/**
 * Browsers hide why a WebSocket was refused, so this then asks again in plain HTTP.
 * @param {string} path
 * @returns {Promise<WebSocket>}
 */
async function open(path) {
  const url = new URL(path, location.href);
  const socket = new WebSocket(url.href.replace(/^http/, "ws"));
  const isOpen = await new Promise((resolve) => {
    socket.onopen = () => resolve(true);
    socket.onclose = () => resolve(false);
  });
  if (isOpen) return socket;
  const response = await fetch(url).catch(() => null);
  if (response?.status === 403 || response?.status === 503)
    throw new Error(await response.text(), { cause: response.status });
  throw new Error("The engine cannot be reached. Is 'crossdrop web' still running?");
}

/**
 * Starts an engine. If it cannot, the error's message is a sentence to show.
 * @param {Listeners} listeners
 * @returns {Promise<Connection>}
 */
export async function connect({ onLine, onLost }) {
  let token = given;
  // Another tab may have stored the token of a restarted server.
  withStorage((storage) => (token = storage.getItem(TOKEN_KEY) ?? token));
  const socket = await open(`/engine?token=${encodeURIComponent(token ?? "")}`).catch((error) =>
    error.cause === 403 && location.hash ? open("/viewer") : Promise.reject(error),
  );
  socket.onmessage = (event) => onLine(event.data);
  socket.onclose = (event) => onLost(event.reason || "The connection to 'crossdrop web' was lost.");
  return {
    kind: socket.url.endsWith("/viewer") ? "viewer" : "native",
    send: (command) => socket.send(clipped(command)),
    stop: () => socket.send(new Uint8Array()),
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
