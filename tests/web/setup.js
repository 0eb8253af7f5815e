// One browser for all the tests, and a fresh page for each.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { isNative, launch } from "./browser.js";
import { Visitor } from "./visitor.js";

export const site = await launch();
after(site.close);

export const dataFile = (name) => fileURLToPath(new URL(`../data/${name}`, import.meta.url));

/** Opening a window costs more than most tests, so those with no options of their own share one. */
let shared;

async function freshVisitor(options) {
  if (options) return Visitor.open(site, options);
  await shared?.goto(site.url);
  shared ??= await Visitor.open(site);
  return shared;
}

/** A test that also fails on any uncaught error in the page. */
export function mainFlow(name, steps, options) {
  test(name, { timeout: 180_000 }, async (context) => {
    const visitor = await freshVisitor(options);
    if (options) context.after(() => visitor.page.context().close());
    await steps(visitor, visitor.page);
    assert.deepEqual(visitor.errors.splice(0), []);
  });
}

/** The same, for a test of the page more than its engine. The static site gets it only if $CROSSDROP_ALL is set. */
export const visit = isNative || process.env.CROSSDROP_ALL ? mainFlow : () => {};
