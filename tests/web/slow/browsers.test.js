// The main flows in Firefox and WebKit.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { By, Key, until } from "selenium-webdriver";
import { Pointer } from "selenium-webdriver/lib/input.js";
import { isNative, serve } from "../browser.js";
import { BROWSER_NAMES, drive } from "./drivers.js";

const PATIENCE = 90_000;

/** Runs in the page. */
function middleOf(element) {
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

const site = await serve();
after(site.stop);

for (const name of BROWSER_NAMES) {
  describe(name, () => {
    let browser;
    before(async () => {
      browser = await drive(name);
    });
    after(() => browser.close());

    const run = (script, ...values) => browser.driver.executeScript(script, ...values);
    const explain = async (error) => assert.fail(`${error.message}\n${await run("return document.body.innerText")}`);
    const find = (locator) => browser.driver.wait(until.elementLocated(locator), PATIENCE).catch(explain);
    const sees = (text) => find(By.xpath(`//*[@id="app"][contains(., "${text}")]`));
    const labelled = (label) => By.css(`[aria-label^="${label}"]`);
    const named = (label) => By.xpath(`//button[normalize-space()="${label}"]`);

    async function settle() {
      await browser.driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
      await find(By.css("main:not([data-busy])"));
    }

    async function press(locator, type = Pointer.Type.MOUSE) {
      const [element, pointer] = [await find(locator), new Pointer(type, type)];
      // WebKit's driver cannot find the middle of an SVG group.
      const [x, y] = await run(middleOf, element);
      const steps = [pointer.move({ x, y, duration: 0 }), pointer.press(), pointer.release()];
      await browser.driver
        .actions({ async: true })
        .insert(pointer, ...steps)
        .perform();
      await settle();
    }

    async function open(width, height, ...commands) {
      await browser.driver.manage().window().setRect({ width, height });
      await browser.driver.get("about:blank");
      await browser.driver.get(site.url);
      await settle();
      if (!commands.length) return;
      await press(named("Open"));
      // WebKit's driver types no line break.
      const fill = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))";
      await run(fill, await find(By.css("dialog textarea")), commands.join("\n"));
      await settle();
      await press(named("Open the text"));
      await find(By.css("dialog:not([open])"));
      await browser.driver.actions().sendKeys(Key.ESCAPE).perform();
      await settle();
    }

    test("the computer answers, and a side line and its comment outlive a reload", async () => {
      await open(1280, 900);
      await press(labelled("Column 4"));
      await sees("Yellow dropped in column");
      await press(named("Analyse"));
      await browser.driver.actions().sendKeys(Key.HOME).perform();
      await settle();
      await press(labelled("Column 1"));
      await press(named("Comment"));
      await (await find(By.css(".writing"))).sendKeys("Too far out");
      await find(By.xpath('//p[.="Too far out"]'));
      await browser.driver.sleep(500);
      await browser.driver.navigate().refresh();
      assert.equal(await (await find(By.css(".line .comment"))).getText(), "Too far out");
      assert.equal(await run("return getComputedStyle(document.querySelector('.frame')).fill"), "rgb(47, 94, 210)");
    });

    test("a mistake is explained and retried", async () => {
      await open(1280, 900, "c4 new size=5x4", "c4 drop 1 2 1 2 1 2 5");
      await press(named("Review"));
      await press(named("Retry this one"));
      await press(labelled("Column 4"));
      await sees("Try again");
      await press(labelled("Column 1"));
      await sees("Yes, column 1");
    });

    test("the first Tab reaches the board, and Enter plays", async () => {
      await open(1280, 900);
      await run("document.querySelector('header .new').focus()");
      await browser.driver.actions().sendKeys(Key.TAB, Key.ARROW_LEFT, Key.ENTER).perform();
      await sees("Red dropped in column 3");
      await find(By.css(".board .cursor"));
    });

    // Neither browser's window gets as narrow as asked, and WebKit's driver turns a touch into a click.
    test("Isola is played by touch in a narrow window", async () => {
      await open(390, 844, "newgame size=12");
      await press(labelled("f2: step here"), Pointer.Type.TOUCH);
      await press(labelled("k11: cross"), Pointer.Type.TOUCH);
      await sees("Red stepped to f2 and crossed k11");
      assert.ok(await run("return document.documentElement.scrollWidth <= innerWidth"));
    });

    test("no stop is lost", { skip: isNative && "it is WebAssembly's" }, async () => {
      await open(1280, 900);
      const stopMany = async (done) => {
        const engine = await (await import(new URL("engine/connect.js", location.href))).start({ book: false });
        let stopped = 0;
        for (let round = 0; round < 100; round += 1) {
          setTimeout(engine.stop, (round * 7) % 60);
          stopped += (await engine.execute("perft 30")).stopped;
        }
        engine.close();
        done(stopped);
      };
      assert.equal(await browser.driver.executeAsyncScript(stopMany), 100);
    });
  });
}
