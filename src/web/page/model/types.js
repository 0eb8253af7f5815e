// The shapes that the page passes around. Those of the replies follow protocol.md.

/** @typedef {"c4" | "isola"} Game */
/** @typedef {number[]} Cell Coordinates from 1, with y = 1 at the bottom. */
/** @typedef {{ step: Cell, cross: Cell }} Turn */
/** @typedef {Turn | number} Move An Isola turn, or a column. */
/** @typedef {{ cp?: number, mate?: number }} Score */
/** @typedef {{ move: Move, score: Score, pv: Move[], chances?: Record<string, number> }} Line */
/** @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} Grade */
/** @typedef {Record<string, any>} Reply One JSON line from the engine. */

/**
 * @typedef {object} GradedMove
 * @property {number} ply
 * @property {string | number} player
 * @property {Move} move
 * @property {Move} best
 * @property {Score} before
 * @property {Score} after
 * @property {Grade} grade
 * @property {number[]} chances The mover's, before and after.
 */

/**
 * A board that can be drawn or edited. Nobody has checked that it is legal.
 * @typedef {object} Setup
 * @property {Game} game
 * @property {number[]} size
 * @property {string[]} players
 * @property {string[][]} teams
 * @property {number} connect
 * @property {Record<string, string>} marks By cell, as "x,y": a player, or "x" for a wall or a cross.
 * @property {string[]} fixed
 * @property {string[]} out
 * @property {string} [turn] Absent once the game is over.
 */

/**
 * @typedef {object} Progress
 * @property {string} id The same for as long as the game and the place in it are.
 * @property {string} [winner]
 * @property {number} ply How many moves have been played.
 * @property {number} redo
 * @property {Cell[]} targets Where the mover may step, or where a piece would land.
 * @property {Cell[]} line The winning line.
 * @property {number[]} listed The drops of a loaded file that have not been played.
 * @property {{ move: Move, player: string }} [last]
 */

/** @typedef {Setup & Progress} Position */

/**
 * What a tab draws over the board.
 * @typedef {object} Overlay
 * @property {Line[]} [lines] Scored moves, best first.
 * @property {Move} [best]
 * @property {Grade} [grade] Of the last move.
 * @property {Cell[][]} [pairs]
 * @property {{ player: string, columns: number[] }} [path]
 */

/**
 * One of the page's tabs. The open one decides what the board shows and what a click on it does.
 * @typedef {object} Tab
 * @property {string} name
 * @property {string} label
 * @property {Game} [only]
 * @property {() => import("../ui/dom.js").View} panel
 * @property {boolean} [showsMoves]
 * @property {() => GradedMove[] | undefined} [grades]
 * @property {() => Setup} [board] Drawn in place of the game.
 * @property {() => Overlay} [overlay]
 * @property {() => Record<string, number> | undefined} [chances] For the evaluation bar.
 * @property {() => string | undefined} [headline]
 * @property {() => boolean} [mayMove]
 * @property {(move: Move) => Promise<void>} [move]
 * @property {(cell: Cell, dragged: boolean) => void} [paint] Takes the clicks, in place of `move`.
 * @property {() => Promise<boolean>} [think] Runs while the engine is idle. True asks to run again.
 */

/**
 * All that a board draws.
 * @typedef {object} Scene
 * @property {Setup & Partial<Progress>} setup
 * @property {Overlay} overlay
 * @property {"move" | "paint" | "look"} mode What a click does.
 * @property {{ to: Cell, crosses: Cell[] }} [step]
 */

/** @typedef {{ width: number, height: number }} Extent */
/** @typedef {Extent & { view: import("../ui/dom.js").View }} Drawing On a grid of 100 to a cell. */

export {};
