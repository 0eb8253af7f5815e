// The shapes that the page passes around. Those of the replies come from the protocol's schema.

/** @import * as Schema from "../../../bindings/wasm/package/commands.js" */
/** @import { View } from "../ui/dom.js" */

/** @typedef {Schema.Replies} Replies */
/** @typedef {Schema.Event} Progress */
/** @typedef {Schema.Turn} Turn */
/** @typedef {Turn | number} Move An Isola turn, or a column. */
/** @typedef {Schema.Score} Score */
/** @typedef {Schema.Grade} Grade */
/** @typedef {Schema.Line<Move>} Line */
/** @typedef {Replies["review"]["moves"][0]} GradedMove */
/** @typedef {Replies["keys"]["keys"][0]} Key */
/** @typedef {Replies["state"]["game"]} Game */
/** @typedef {number[]} Cell Coordinates from 1, with y = 1 at the bottom. */

/**
 * A board that can be drawn or edited. Nobody has checked that it is legal.
 * @typedef {object} Setup
 * @property {Game} game
 * @property {number[]} size
 * @property {string[]} players
 * @property {string[][]} teams
 * @property {Record<string, string>} rules The game's other keys, such as `connect` and `step`.
 * @property {Record<string, string>} marks By cell, as "x,y": a player, or "x" for a wall or a cross.
 * @property {string[]} fixed
 * @property {string[]} out
 * @property {number[]} listed The drops of a loaded file that have not been played.
 * @property {string} [turn] Absent once the game is over.
 */

/**
 * @typedef {object} Played
 * @property {string} id The same for as long as the start and the moves from it are.
 * @property {string} [winner]
 * @property {number} ply How many moves have been played.
 * @property {Cell[]} targets Where the mover may step, or where a piece would land.
 * @property {Cell[]} line The winning line.
 * @property {{ move: Move, player: string }} [last]
 */

/** @typedef {Setup & Played} Position */

/**
 * A position in the tree of moves.
 * @typedef {object} Node
 * @property {number} id The engine's, which changes when the game is imported again.
 * @property {Node} [parent] The start has none, and its move and player mean nothing.
 * @property {Move} move
 * @property {string} player
 * @property {number} ply
 * @property {Node[]} children The main line first.
 * @property {string} comment
 */

/** @typedef {{ start: string, nodes: Map<number, Node>, root: Node, at: Node }} Tree `start` is the set-up's commands. */

/** @typedef {{ player: string, cell: Cell }} Claim A cell where a player threatens to win, or a square in its room. */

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
 * @property {() => View} panel
 * @property {(previous: string) => void} [enter] Hears that the person has come from another tab.
 * @property {() => boolean} [showsMoves]
 * @property {() => Map<Node, GradedMove> | undefined} [grades]
 * @property {() => Setup | undefined} [board] Drawn in place of the game.
 * @property {() => Overlay} [overlay]
 * @property {() => Record<string, number> | undefined} [chances] For the evaluation bar.
 * @property {() => string | undefined} [headline]
 * @property {() => boolean} [mayMove]
 * @property {(move: Move) => Promise<void>} [move]
 * @property {(cell: Cell, dragged: boolean) => void} [paint] Takes the clicks, in place of `move`.
 * @property {() => Promise<boolean>} [think] Runs while the engine is idle. True asks to run again.
 * @property {() => void} [stop] Keeps `think` from starting again.
 */

/**
 * All that a board draws.
 * @typedef {object} Scene
 * @property {Setup & Partial<Played>} setup
 * @property {Overlay} overlay
 * @property {Claim[]} [claims]
 * @property {"move" | "paint" | "look"} mode What a click does.
 * @property {{ to: Cell, crosses: Cell[] }} [step]
 */

/** @typedef {{ width: number, height: number }} Extent */
/** @typedef {Extent & { view: View }} Drawing On a grid of 100 to a cell. */

export {};
