// The rules in brief, and the keys.

import { h } from "../ui/dom.js";

const SECTIONS = [
  [
    "Connect Four",
    "Take turns to drop a piece into a column. The first line of four wins: across, up or diagonal. Pieces stop on walls, and teammates' pieces count together.",
  ],
  [
    "Isola",
    "On your turn, step to a neighbouring square, then cross out any empty square. A player who cannot step is out, and the last one left wins. In 3-D you can also step to the layer before or after.",
  ],
  [
    "Isolation",
    "A variation of Isola: a knight or a queen moves, and the square that it leaves is crossed. With a free start, each player's first turn places its piece.",
  ],
  [
    "Threats and room",
    "A threat is an empty cell that would complete a line. It is odd or even by its row: as the board fills up, the first player tends to get the odd rows and the second the even ones. A player's room is the squares that it could still reach.",
  ],
  [
    "Scores",
    "“Wins in 7” is proved: that move wins within seven of the player's own turns, whatever the others do. A percentage is only an estimate.",
  ],
];

const KEYS = [
  ["← →", "Previous and next move"],
  ["↑ ↓", "Another move from the same position"],
  ["Home End", "Start and end of the game"],
  ["1…9", "Drop in that column"],
  ["Tab", "Reach the board, where the arrows choose a place and Enter plays it"],
  ["PgUp PgDn", "Change layer on a 3-D board"],
  ["Esc", "Take back a step before its cross"],
];

const body = () => [
  SECTIONS.map(([title, text]) => h("div", {}, h("h3", {}, title), h("p", {}, text))),
  h("h3", {}, "Keys"),
  h(
    "dl",
    { class: "keys" },
    KEYS.map(([keys, job]) => [
      h(
        "dt",
        {},
        keys.split(" ").map((key) => h("kbd", {}, key)),
      ),
      h("dd", {}, job),
    ]),
  ),
];

export const helpDialog = { title: "How to play", body };
