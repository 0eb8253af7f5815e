// Takes the README's picture: `CROSSDROP=path/to/crossdrop node tests/web/screenshot.js docs/page.png`.

import { launch } from "./browser.js";
import { Visitor } from "./visitor.js";

const site = await launch();
const me = await Visitor.open(site, { viewport: { width: 1180, height: 780 }, deviceScaleFactor: 1.5 });
const game = "c4 drop 3 5 5 5 3 4 5 7 6 6 4 4 4 3 6 4 3 6 7 5 3 4 7 5";
await me.record("c4 new", game, "c4 goto 20", "c4 drop 7 7", 'c4 comment "What about this?"', "c4 goto 21");
await me.keys("Escape");
await me.click("Threats");
await me.tab("Review");
await me.sees("Chance of winning");
await me.page.mouse.click(0, 400);
await me.page.screenshot({ path: process.argv[2] });
await site.close();
