// Takes the README's picture: `CROSSDROP=path/to/crossdrop node tests/web/screenshot.js docs/page.png`.

import { launch } from "./browser.js";
import { Visitor } from "./visitor.js";

const site = await launch();
const me = await Visitor.open(site, { viewport: { width: 1120, height: 720 }, deviceScaleFactor: 1.5 });
await me.record("c4 new", "c4 drop 4 4 4 4 4 3 3 5 5 3");
await me.keys("Escape");
await me.tab("Review");
await me.sees("Chance of winning");
await me.page.mouse.click(0, 400);
await me.page.screenshot({ path: process.argv[2] });
await site.close();
