// What a person does on the page, found by the names that a screen reader would speak.

import { readFile } from "node:fs/promises";

export class Visitor {
  /** Uncaught errors in the page. */
  errors = [];

  static async open({ browser, url }, options = {}) {
    const defaults = { viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" };
    const context = await browser.newContext({ ...defaults, ...options });
    context.setDefaultTimeout(Number(process.env.CROSSDROP_PATIENCE ?? 60_000));
    const visitor = new Visitor();
    visitor.page = await context.newPage();
    visitor.page.on("pageerror", (error) => visitor.errors.push(error.stack));
    await visitor.goto(url);
    return visitor;
  }

  async goto(url) {
    await this.page.goto(url);
    await this.settle();
  }

  async reload() {
    // The address is written at most every 110 ms.
    await this.page.waitForTimeout(250);
    await this.page.reload();
    await this.settle();
  }

  /** Waits until all that was asked for is done and drawn. */
  settle() {
    return this.page.evaluate(async () => {
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector("main:not([data-busy])"));
    });
  }

  async click(name, role = "button") {
    const scope = (await this.page.locator("dialog[open]").count()) ? this.page.locator("dialog") : this.page;
    await scope.getByRole(role, { name, exact: true }).click();
    await this.settle();
  }

  tab(name) {
    return this.click(name, "tab");
  }

  async choose(label, value) {
    await this.page.getByLabel(label, { exact: true }).last().selectOption(`${value}`);
    await this.settle();
  }

  async keys(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** Presses columns or squares, such as `4` or `"4,2"`. */
  async press(...cells) {
    for (const cell of cells) {
      await this.page.locator(`[data-cell="${cell}"]`).click();
      await this.settle();
    }
  }

  /** `fields` maps labels to values. Seats beyond those given keep what they were. */
  async newGame(game, preset, seats, fields = {}) {
    await this.click("New game");
    await this.click(game);
    await this.click(new RegExp(`^${preset} `));
    for (const [label, value] of Object.entries(fields)) await this.choose(label, value);
    const selects = this.page.locator("dialog").getByLabel("Who plays");
    for (const [index, seat] of seats.entries()) {
      await selects.nth(index).selectOption(`${seat}`);
      await this.settle();
    }
    await this.click("Start");
  }

  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
    await this.settle();
  }

  /** Opens a record, with these commands in it. */
  record(...commands) {
    return this.paste(["# crossdrop game version=2", ...commands].join("\n"));
  }

  /** Types into the console, which it opens if need be. */
  async type(commands) {
    if (!(await this.count(".console"))) await this.click("Console");
    await this.page.getByLabel("Command").fill(commands);
    await this.page.keyboard.press("Enter");
  }

  async download(format) {
    await this.click("Share");
    await this.choose("Format", format);
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click("Download")]);
    await this.click("Close");
    return readFile(await download.path(), "utf8");
  }

  /** The tree in short, such as `4 4 (3 "Off centre") 5`. */
  tree() {
    return this.page.locator(".moves").evaluate((list) => {
      const words = (item) => {
        if (item.matches(".line")) return `(${[...item.children].map(words).join(" ")})`;
        return item.matches(".comment") ? `"${item.textContent}"` : item.querySelector(".unspoken > span")?.textContent;
      };
      return [...list.children].map(words).join(" ");
    });
  }

  /** Whether all of the first such element is in the window. */
  fits(selector) {
    return this.page
      .locator(selector)
      .first()
      .evaluate((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      });
  }

  async openFile(file) {
    await this.click("Open");
    await this.page.getByLabel("Choose a file").setInputFiles(file);
    await this.settle();
  }

  async link() {
    await this.click("Share");
    const link = await this.page.getByLabel("Link to").inputValue();
    await this.click("Close");
    return link;
  }

  /** Waits for an element with this text, and returns all of its text. */
  sees(text, selector = "main") {
    return this.page.locator(selector).filter({ hasText: text }).first().innerText();
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  /** The move list, as it is spoken. */
  moves() {
    return this.page.locator(".moves .unseen").allTextContents();
  }

  /** Every column or square, as it is spoken. */
  board() {
    return this.page.locator(".spot").evaluateAll((spots) => spots.map((spot) => spot.ariaLabel));
  }

  /** Presses the first place on offer whenever there is one, until the game ends. */
  async playOut() {
    const offer = this.page.locator('.spot.live:not([aria-label$="take the step back"])');
    const result = this.page.locator(".callout.result");
    for (;;) {
      await offer.or(result).first().waitFor();
      if (await result.count()) return result.innerText();
      await this.press(await offer.first().getAttribute("data-cell"));
    }
  }
}
