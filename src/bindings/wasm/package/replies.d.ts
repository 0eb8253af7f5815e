// The JSON replies, which protocol.md defines. Later releases may add keys.

export type ErrorCode = "unknown" | "syntax" | "illegal" | "state" | "file" | "limit";

/** Coordinates from 1: two, or three in 3-D. */
export type Square = number[];
export type Turn = { step: Square; cross: Square };
/** A column, from 1. */
export type Drop = number;
/** For the player to move. `mate` and a `cp` of 0 are proved. */
export type Score = { cp: number; mate?: undefined } | { mate: number; cp?: undefined };
export type Level = number | "random";
export type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

/** Exactly one key is present. */
export type Status<Player> = { turn?: Player; winner?: Player; draw?: true };

export interface Line<Move> {
  move: Move;
  score: Score;
  pv: Move[];
  /** With three or more players, each one's chance of winning. */
  chances?: Record<string, number>;
}

export interface ReviewedMove<Move, Player> {
  ply: number;
  player: Player;
  move: Move;
  best: Move;
  before: Score;
  after: Score;
  grade: Grade;
  proved: boolean;
  /** The mover's chance of winning, before and after. */
  chances: [number, number];
  pv: Move[];
}

interface State<Move, Player> extends Status<Player> {
  size: number[];
  players: number;
  names: Player[];
  level: Level;
  moves: Move[];
  movers: Player[];
  redo: number;
  ahead: Move[];
}

export interface IsolaState extends State<Turn, string> {
  game: "isola";
  pieces: Record<string, Square>;
  crossed: Square[];
  fixed: Square[];
  out: string[];
  steps: Square[];
}

export interface Connect4State extends State<Drop, number> {
  game: "c4";
  connect: number;
  teams: number[][];
  /** From the top: `-` is empty, `x` a wall, and a digit a piece. */
  rows: string[];
  columns: Drop[];
  landing: number[];
  line: [column: number, row: number][];
}

export type Event =
  | { event: "path"; path: Drop[] }
  | {
      event: "info";
      depth?: number;
      seldepth?: number;
      multipv?: number;
      score?: Score;
      nodes?: number;
      pv?: Turn[] | Drop[];
      done?: number;
      total?: number;
    };

interface Replies<Move, Player> {
  status: Status<Player>;
  undo: Status<Player>;
  redo: Status<Player>;
  position: Status<Player>;
  puzzle: Status<Player> & { stopped?: true };
  import: Status<Player>;
  export: { text: string };
  fen: { fen: string };
  moves: { move: Move[] };
  show: { lines: string[] };
  history: { lines: string[] };
  perft: { nodes?: string; stopped?: true };
  hint: { bestmove: Move };
  go: Status<Player> & { bestmove: Move };
  solve: { result: "win" | "loss" | "draw" | "unknown"; score?: number; bestmove?: Move };
  review: { moves: ReviewedMove<Move, Player>[]; accuracy: Record<string, number>; stopped?: true };
}

export interface IsolaReplies extends Replies<Turn, string> {
  newgame: { game: "isola"; size: number[]; players: number; first: string; seed: string };
  state: IsolaState;
  move: Status<string> & { out: string[] };
  options: { squares: Square[] };
  crosses: { squares: Square[] };
  analyze: { lines: Line<Turn>[] };
}

type Pairs = { result: boolean; pair?: [Square, Square][] };

export interface Connect4Replies extends Replies<Drop, number> {
  new: Status<number> & { game: "c4"; size: number[]; players: number };
  state: Connect4State;
  drop: Status<number>;
  /** `lines` if the command asks for lines, else `column`. */
  analyze: { column?: { column: Drop; score: number | null }[]; lines?: Line<Drop>[] };
  columnsandplayers: { result: boolean };
  notstackedteammates: Pairs;
  notdiagonalteammates: Pairs;
  fewestdrops: { result?: boolean; drops?: number; count?: string; stopped?: true };
}

type FirstWord<Text extends string> = Text extends `${infer Word} ${string}` ? Word : Text;
type Lookup<Table, Word> = Word extends keyof Table ? Table[Word] : Record<string, unknown>;

/** The last line of the reply to a command, as far as its first words say. */
export type ReplyTo<Command extends string> = { ok: true } & (Command extends `c4 ${infer Rest}`
  ? Lookup<Connect4Replies, FirstWord<Rest>>
  : Lookup<IsolaReplies, FirstWord<Command>>);
