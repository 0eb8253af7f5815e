// Generated from docs/replies.schema.json by "npm run types" in tests/web. Do not edit.

/**
 * One line of Crossdrop's JSON replies. Later releases may add keys.
 */
export type ReplyLine = Success | Failure | Progress;
/**
 * The last line of a reply.
 */
export type Success = Success1 & {
  ok: true;
};
export type Success1 =
  | {}
  | Started
  | Moved
  | Replayed
  | State
  | {
      move: Move[];
    }
  | {
      squares: Square[];
    }
  | {
      lines: string[];
    }
  | {
      fen: string;
    }
  | {
      game: GameKind;
    }
  | {
      text: string;
    }
  | {
      nodes: LargeNumber;
    }
  | {
      stopped: boolean;
    }
  | Chosen
  | Solution
  | {
      column: ColumnScore[];
    }
  | {
      lines: Line[];
    }
  | Review
  | GradedMove1
  | {
      threats: Threat[];
    }
  | {
      rooms: Room[];
    }
  | Tree
  | {
      keys: KeyDescription[];
    }
  | Answer;
/**
 * `newgame`, `c4 new`, `c4 load` and `c4 import`.
 */
export type Started = {
  /**
   * Whether a turn crosses any square, or the one just left
   */
  cross?: string;
  /**
   * Isola only, like `seed`.
   */
  first?: Player | null;
  game: GameKind;
  players: number;
  seed?: LargeNumber | null;
  /**
   * Width, height and, in 3-D, depth.
   */
  size: number[];
  /**
   * Whether the pieces start at home, or are placed freely
   */
  start?: string;
  /**
   * How a piece moves
   */
  step?: string;
} & Started1;
/**
 * Isola's players are strings, and Connect Four's are numbers.
 */
export type Player = string | number;
export type GameKind = "isola" | "c4";
export type LargeNumber = string;
export type Started1 =
  | {
      turn: Player;
    }
  | {
      winner: Player;
    }
  | {
      draw: boolean;
    };
/**
 * A move, `status`, and any other command that changes the position.
 */
export type Moved = {
  /**
   * The players that an Isola turn put out, in turn order.
   */
  out?: Player[] | null;
} & Moved1;
export type Moved1 =
  | {
      turn: Player;
    }
  | {
      winner: Player;
    }
  | {
      draw: boolean;
    };
/**
 * `c4 replay`.
 */
export type Replayed = {
  played: number;
  /**
   * Places in the file's list, from 1.
   */
  skipped: number[];
} & Replayed1;
export type Replayed1 =
  | {
      turn: Player;
    }
  | {
      winner: Player;
    }
  | {
      draw: boolean;
    };
/**
 * `state`: all that a GUI draws.
 */
export type State = State1 & {
  /**
   * Those moves, in order.
   */
  ahead: Move[];
  /**
   * The current node of the tree.
   */
  at: number;
  /**
   * Whether a turn crosses any square, or the one just left
   */
  cross?: string;
  game: GameKind;
  keys: StringByName;
  level: Level;
  /**
   * Who played each of `moves`.
   */
  movers: Player[];
  /**
   * The moves played.
   */
  moves: Move[];
  /**
   * The players, in turn order.
   */
  names: Player[];
  players: number;
  /**
   * How many moves can be redone.
   */
  redo: number;
  /**
   * Width, height and, in 3-D, depth.
   */
  size: number[];
  /**
   * Whether the pieces start at home, or are placed freely
   */
  start?: string;
  /**
   * How a piece moves
   */
  step?: string;
} & State2;
export type State1 =
  | {
      crossed: Square[];
      /**
       * The squares that cannot be crossed.
       */
      fixed: Square[];
      /**
       * Everyone who is out, including the last loser of a finished game.
       */
      out: Player[];
      pieces: SquareByName;
      /**
       * Where the mover may step.
       */
      steps: Square[];
    }
  | {
      /**
       * The playable columns.
       */
      columns: number[];
      connect: number;
      /**
       * The row, from the floor, where a piece lands in each of `columns`.
       */
      landing: number[];
      /**
       * The winning cells, as column and row.
       */
      line: [number, number][];
      /**
       * The file's drops that `c4 replay` would play.
       */
      listed: number[];
      /**
       * From the top, without the frame: `-` is empty, `x` a wall, and a digit a piece.
       */
      rows: string[];
      /**
       * The teams of two or more players.
       */
      teams: number[][];
    };
/**
 * @minItems 2
 * @maxItems 3
 */
export type Square = [number, number] | [number, number, number];
/**
 * A legal move, with all that any of its spellings needs.
 */
export type Move =
  | {
      cross?: Square;
      step: Square;
    }
  | number;
export type Level = number | "random";
export type State2 =
  | {
      turn: Player;
    }
  | {
      winner: Player;
    }
  | {
      draw: boolean;
    };
/**
 * `go` and `hint`. Only `go` has a status.
 */
export type Chosen = {
  bestmove: Move;
  /**
   * The players that an Isola turn put out, in turn order.
   */
  out?: Player[] | null;
};
/**
 * From 0 to 1.
 */
export type Chance = number;
/**
 * A checked fact about a move. The refutation is the play expected after a mistake.
 */
export type Reason =
  | "misses-win"
  | "allows-win"
  | "allows-double-threat"
  | "misses-double-threat"
  | "allows-forcing-win"
  | "misses-forcing-win"
  | "spoils-threat"
  | "allows-threat"
  | "misses-threat"
  | "runs-out"
  | "misses-run-out"
  | "opens-cell"
  | "leaves-cell"
  | "cut-off"
  | "allows-cut-off"
  | "misses-cut-off"
  | "last-exit"
  | "blocks-self"
  | "leaves-exit"
  | "fewer-exits"
  | "gives-exits"
  | "gives-ground"
  | "fewer-paths"
  | "slower-win"
  | "quicker-loss"
  | "wins"
  | "double-threat"
  | "cuts-off"
  | "blocks";
/**
 * A line before the last.
 */
export type Progress = {
  nps?: number;
  /**
   * In milliseconds. Only with the `InfoTime` option, like `nps`.
   */
  time?: number;
} & Progress1;
export type Progress1 =
  | Info
  | {
      event: "path";
      path: number[];
    };
export type Info = (
  | {
      depth: number;
      /**
       * The line's rank, when more than one is asked for.
       */
      multipv?: number | null;
      nodes: number;
      pv: Move[];
      score: Score;
      /**
       * The most moves that the search looked ahead.
       */
      seldepth: number;
    }
  | {
      nodes: number;
    }
  | {
      done: number;
      total: number;
    }
) & {
  event: "info";
};
/**
 * What a search says of a move, for the player who makes it.
 */
export type Score =
  | {
      cp: number;
    }
  | {
      mate: number;
    };

export interface SquareByName {
  [k: string]: Square;
}
/**
 * The keys of a new game under the same rules.
 */
export interface StringByName {
  [k: string]: string;
}
/**
 * The answer of `solve`.
 */
export interface Solution {
  /**
   * A move that keeps the result. Isola has one only for a win.
   */
  bestmove?: Move | null;
  /**
   * For the mover.
   */
  result: "win" | "draw" | "loss" | "unknown";
  /**
   * Connect Four's exact score: 0 for a draw, and further from 0 the sooner the game is won or lost.
   */
  score?: number | null;
}
export interface ColumnScore {
  column: number;
  /**
   * Exact, or null if it was not proved.
   */
  score: number | null;
}
/**
 * One of the lines of `analyze`.
 */
export interface Line {
  chances?: DoubleByName;
  move: Move;
  /**
   * A move, and the play expected after it. Never empty.
   */
  pv: Move[];
  /**
   * Of the first move.
   */
  score:
    | {
        cp: number;
      }
    | {
        mate: number;
      };
}
/**
 * With three or more sides: each player's chance of winning, from 0 to 1.
 */
export interface DoubleByName {
  [k: string]: number;
}
/**
 * The answer of `review`.
 */
export interface Review {
  accuracy: Uint32ByName;
  /**
   * In order. A review that was stopped has only the last ones.
   */
  moves: GradedMove[];
  stopped?: boolean;
}
/**
 * From 0 to 100, for each player who had a move in a position with any hope.
 */
export interface Uint32ByName {
  [k: string]: number;
}
/**
 * A move of a review. Scores and chances are for the player who made it.
 */
export interface GradedMove {
  /**
   * The score of the move made.
   */
  after:
    | {
        cp: number;
      }
    | {
        mate: number;
      };
  /**
   * The score of the best move.
   */
  before:
    | {
        cp: number;
      }
    | {
        mate: number;
      };
  best: Move;
  /**
   * The expected result of `before` and of `after`.
   *
   * @minItems 2
   * @maxItems 2
   */
  chances: [Chance, Chance];
  /**
   * It is proved unless a score is a guess.
   */
  grade: "best" | "good" | "inaccuracy" | "mistake" | "blunder";
  /**
   * Whether it is good enough to end a retry: no mistake, no proved loss, and proved if the best move is.
   */
  holds: boolean;
  /**
   * A legal move, with all that any of its spellings needs.
   */
  move:
    | {
        cross?: Square;
        step: Square;
      }
    | number;
  player: Player;
  /**
   * The move's number, from 1.
   */
  ply: number;
  /**
   * Whether both scores are proved.
   */
  proved: boolean;
  /**
   * The best move, and the play expected after it. Never empty.
   */
  pv: Move[];
  /**
   * Checked facts about the move, the most telling first.
   */
  reasons: Reason[];
  /**
   * The play expected after an inaccuracy or worse. Otherwise empty.
   */
  refutation: Move[];
  /**
   * Whether it is one of its player's worst kind of mistakes, in a position that was not lost.
   */
  retry: boolean;
  shares: ChanceByName;
  /**
   * A plain sentence on the move, which does not give the best one away.
   */
  text: string;
}
/**
 * Each player's expected result after it.
 */
export interface ChanceByName {
  [k: string]: Chance;
}
/**
 * A move of a review. Scores and chances are for the player who made it.
 */
export interface GradedMove1 {
  /**
   * The score of the move made.
   */
  after:
    | {
        cp: number;
      }
    | {
        mate: number;
      };
  /**
   * The score of the best move.
   */
  before:
    | {
        cp: number;
      }
    | {
        mate: number;
      };
  best: Move;
  /**
   * The expected result of `before` and of `after`.
   *
   * @minItems 2
   * @maxItems 2
   */
  chances: [Chance, Chance];
  /**
   * It is proved unless a score is a guess.
   */
  grade: "best" | "good" | "inaccuracy" | "mistake" | "blunder";
  /**
   * Whether it is good enough to end a retry: no mistake, no proved loss, and proved if the best move is.
   */
  holds: boolean;
  /**
   * A legal move, with all that any of its spellings needs.
   */
  move:
    | {
        cross?: Square;
        step: Square;
      }
    | number;
  player: Player;
  /**
   * The move's number, from 1.
   */
  ply: number;
  /**
   * Whether both scores are proved.
   */
  proved: boolean;
  /**
   * The best move, and the play expected after it. Never empty.
   */
  pv: Move[];
  /**
   * Checked facts about the move, the most telling first.
   */
  reasons: Reason[];
  /**
   * The play expected after an inaccuracy or worse. Otherwise empty.
   */
  refutation: Move[];
  /**
   * Whether it is one of its player's worst kind of mistakes, in a position that was not lost.
   */
  retry: boolean;
  shares: ChanceByName;
  /**
   * A plain sentence on the move, which does not give the best one away.
   */
  text: string;
}
/**
 * An empty cell that a drop can still reach, and that would complete a player's line.
 */
export interface Threat {
  column: number;
  player: number;
  row: number;
}
/**
 * The empty squares that a player could reach if nobody else moved and nothing more were crossed.
 */
export interface Room {
  count: number;
  player: Player;
  squares: Square[];
}
/**
 * A game with its side lines. The start is node 0.
 */
export interface Tree {
  /**
   * The current node.
   */
  at: number;
  /**
   * In the order of the nodes.
   */
  comments: Comment[];
  /**
   * Who made the move of each node.
   */
  movers: Player[];
  /**
   * Every position but the start, a main line before its side lines.
   */
  nodes: Node[];
}
/**
 * A remark on a position.
 */
export interface Comment {
  /**
   * Its node.
   */
  id: number;
  /**
   * Never empty.
   */
  text: string;
}
/**
 * A position of a tree.
 */
export interface Node {
  /**
   * It stays the same for as long as the game is open.
   */
  id: number;
  /**
   * A legal move, with all that any of its spellings needs.
   */
  move:
    | {
        cross?: Square;
        step: Square;
      }
    | number;
  /**
   * The node before it.
   */
  parent: number;
}
/**
 * A key of `newgame` or `c4 new`.
 */
export interface KeyDescription {
  default: string | null;
  help: string;
  /**
   * `size`, `number`, `choice`, `player`, `teams`, `seed` or `level`.
   */
  kind: string;
  max: number | null;
  /**
   * With `max`, the range of a number, or how many sides a size has.
   */
  min: number | null;
  name: string;
  /**
   * The words of a choice.
   */
  values: string[];
}
/**
 * One of the four queries.
 */
export interface Answer {
  count?: LargeNumber;
  /**
   * The length of each shortest path.
   */
  drops?: number;
  /**
   * The teammates that touch, each as column and row.
   */
  pair?: [[number, number], [number, number]][] | null;
  /**
   * Missing if the list of paths was cut short.
   */
  result?: boolean | null;
  stopped?: boolean;
}
/**
 * The last line of a reply to a command that failed, and changed nothing.
 */
export interface Failure {
  /**
   * `unknown`, `syntax`, `illegal`, `state`, `file` or `limit`.
   */
  code: string;
  /**
   * The line of the file that is at fault, from 1.
   */
  line?: number | null;
  message: string;
  ok: false;
}
