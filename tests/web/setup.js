// One browser for a file's tests, and a fresh visitor for each.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch } from "./browser.js";
import { Visitor } from "./visitor.js";

export const site = await launch();
after(site.close);

export const dataFile = (name) => fileURLToPath(new URL(`../data/${name}`, import.meta.url));

/** A test that also fails on any uncaught error in the page. */
export function visit(name, steps, options) {
  test(name, { timeout: 120_000 }, async (context) => {
    const visitor = await Visitor.open(site, options);
    context.after(() => visitor.page.context().close());
    await steps(visitor, visitor.page);
    assert.deepEqual(visitor.errors, []);
  });
}
