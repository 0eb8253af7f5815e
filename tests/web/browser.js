// Starts Chromium and one way of running the page: the static site in $CROSSDROP_SITE if that is set,
// else `$CROSSDROP web`. Both serve on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const { CROSSDROP, CROSSDROP_SITE, CROSSDROP_PAGE } = process.env;

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

async function serveNative() {
  const words = ["web", "--no-open", "--port", "0", ...(CROSSDROP_PAGE ? ["--page", CROSSDROP_PAGE] : [])];
  const server = spawn(CROSSDROP, words, { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(server.stdout), "line");
  return { url: /http\S+/.exec(line)[0], stop: () => server.kill() };
}

/** A plain file host, with the site in a sub-folder and no special headers. */
async function serveSite() {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://host").pathname.replace("/games/", "") || "index.html";
    const bytes = await readFile(join(CROSSDROP_SITE, name)).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/games/`, stop: () => server.close() };
}

export const isNative = !CROSSDROP_SITE;

/** The page's address, and a call that stops serving it. */
export const serve = () => (isNative ? serveNative() : serveSite());

export function startChromium() {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-software-rasterizer"] });
}

export async function launch() {
  const [browser, { url, stop }] = [await startChromium(), await serve()];
  return { browser, url, close: () => browser.close().finally(stop) };
}
