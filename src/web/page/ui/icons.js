// Line icons on a 24×24 grid.

import { h } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z";

const PATHS = {
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "m6 6 12 12M18 6 6 18",
  first: "M7 6v12M17 6l-6 6 6 6",
  previous: "m15 6-6 6 6 6",
  next: "m9 6 6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  undo: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  redo: "m15 5 5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  hint: "M10 21h4M9 17v-2a6.2 6.2 0 1 1 6 0v2Z",
  play: "M8 5v14l11-7Z",
  pause: "M9 5v14M15 5v14",
  open: "M3 6h6l2 3h10v10H3Z",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
  copy: "M9 9h11v11H9ZM5 15H4V4h11v1",
  console: "m5 7 5 5-5 5M13 17h6",
  theme: `${RING}M12 3v18M12 9l6-3M12 14l8-4M12 19l9-5`,
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 17h.01`,
  wall: "M4 5h16v14H4ZM4 12h16M12 5v7M8 12v7M16 12v7",
  erase: "M9 19 4 14l9-9 7 7-7 7Zm-1-9 7 7M9 19h11",
  comment: "M4 5h16v11h-9l-4 4v-4H4Z",
  promote: "M12 20V5M6 11l6-6 6 6",
  remove: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12ZM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6Z",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @type {(name: Icon) => import("./dom.js").Tree} */
export const icon = (name) =>
  h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
