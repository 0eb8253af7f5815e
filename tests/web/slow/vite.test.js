// The packed npm package in a Vite project with no settings, under the development server and once built.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { startChromium } from "../browser.js";

const built = join(process.env.CROSSDROP_SITE, "..");
const tarball = join(
  built,
  readdirSync(built).find((name) => name.endsWith(".tgz")),
);
const cwd = mkdtempSync(join(tmpdir(), "crossdrop-vite-"));
after(() => rmSync(cwd, { recursive: true }));

const SCRIPT = `import { start } from "crossdrop";
start().then(async (engine) => {
  const { turn } = await engine.execute("go nodes 100");
  document.body.innerHTML = "<output>" + turn + " " + (await engine.book) + "</output>";
});`;
writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
writeFileSync(join(cwd, "index.html"), `<body><script type="module">${SCRIPT}</script></body>`);
execFileSync("npm", ["install", "--silent", "vite@7", tarball], { cwd });
const vite = join(cwd, "node_modules/vite/bin/vite.js");

for (const mode of ["dev", "preview"]) {
  test(`vite ${mode}`, async (context) => {
    if (mode === "preview") execFileSync(process.execPath, [vite, "build"], { cwd });
    const options = { cwd, env: { ...process.env, NO_COLOR: "1" } };
    const server = spawn(process.execPath, [vite, mode, "--host", "127.0.0.1"], options);
    const browser = await startChromium();
    context.after(() => browser.close().finally(() => server.kill()));
    const page = await browser.newPage();
    for await (const line of createInterface(server.stdout)) {
      const url = /http\S+/.exec(line)?.[0];
      if (url && (await page.goto(url))) break;
    }
    assert.equal(await page.locator("output").innerText({ timeout: 90_000 }), "h true");
  });
}
