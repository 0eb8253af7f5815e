// Every test for Chromium, in one browser.

import "./access.test.js";
import "./console.test.js";
import "./edit.test.js";
import "./keep.test.js";
import "./play.test.js";
import "./study.test.js";
