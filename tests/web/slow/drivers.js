// Starts Firefox or WebKit, which Playwright cannot drive as a system installs them. WebKit needs a display.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";

const onPath = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

const BROWSERS = {
  Firefox: () => [
    "geckodriver",
    { browserName: "firefox", "moz:firefoxOptions": { binary: onPath("firefox-esr"), args: ["-headless"] } },
  ],
  WebKit: () => ["WebKitWebDriver", { browserName: "MiniBrowser" }],
};

export const BROWSER_NAMES = Object.keys(BROWSERS);

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function drive(name) {
  const [[program, capabilities], port] = [BROWSERS[name](), await freePort()];
  const service = spawn(program, [`--port=${port}`], { stdio: "ignore" });
  try {
    const url = `http://127.0.0.1:${port}`;
    await waitForServer(url, 30_000);
    const driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
    await driver.manage().setTimeouts({ script: 180_000 });
    return { driver, close: () => driver.quit().finally(() => service.kill()) };
  } catch (error) {
    service.kill();
    throw error;
  }
}
