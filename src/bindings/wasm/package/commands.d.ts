// Which reply each command gets. The replies themselves are in replies.d.ts, which is generated from the schema.

import type * as Schema from "./replies.js";

export type Grade = Schema.GradedMove["grade"];
export type Level = Schema.Level;
export type ErrorCode = "unknown" | "syntax" | "illegal" | "state" | "file" | "limit";

/** Coordinates from 1: two, or three in 3-D. */
export type Square = number[];
/** A trail move or a placement has no `cross`. */
export type Turn = Shaped<Exclude<Schema.Move, number>, never>;
/** A column, from 1. */
export type Drop = number;
/** For the player to move. `mate` and a `cp` of 0 are proved. */
export type Score = Shaped<Schema.Score>;
/** Exactly one key is present. */
export type Status<Player> = Omit<Shaped<Schema.Moved, never, Player>, "out">;
export type Line<Move> = Shaped<Schema.Line, Move>;
export type ReviewedMove<Move, Player> = Shaped<Schema.GradedMove, Move, Player>;
export type Event = Shaped<Schema.Progress> & ({ event: "info" } | { event: "path"; path: Drop[] });

type Same<A, B> = [A, B] extends [B, A] ? true : false;
type AnyKey<Union> = Union extends unknown ? keyof Union : never;
type AnyValue<Union, Key> = Union extends unknown ? Union[Key & keyof Union] : never;

/** One object for a union of them. A key that only some have is optional. */
type Merged<Union> = Pick<Union, keyof Union> & {
  [Key in Exclude<AnyKey<Union>, keyof Union>]?: AnyValue<Union, Key>;
};

/** A reply leaves out an optional key, and never sets it to null. */
type Fields<T, Move, Player> = {
  [Key in keyof T]: Shaped<NonNullable<T[Key]>, Move, Player> | (undefined extends T[Key] ? never : T[Key] & null);
};

/** A type of the schema, with one game's moves and players in place of either's. */
type Shaped<T, Move = Turn | Drop, Player = string | number> = [T] extends [never]
  ? never
  : Same<T, Schema.Move> extends true
    ? Move
    : Same<T, Schema.Player> extends true
      ? Player
      : Same<T, Schema.Square> extends true
        ? Square
        : [T] extends [string | number | boolean | number[]]
          ? T
          : [T] extends [(infer Item)[]]
            ? Shaped<Item, Move, Player>[]
            : Fields<Merged<T>, Move, Player>;

/** The reply that has such keys. */
type With<Keys> = Extract<Schema.Success, Keys>;
type Has<Key extends string> = With<Record<Key, unknown>>;
type Done = { ok: true };

interface Shared {
  status: Schema.Moved;
  undo: Schema.Moved;
  redo: Schema.Moved;
  position: Schema.Moved;
  puzzle: Schema.Moved & { stopped?: true };
  import: Schema.Moved;
  export: Exclude<Has<"text">, Has<"reasons">>;
  fen: Has<"fen">;
  moves: Has<"move">;
  show: With<{ lines: string[] }>;
  history: With<{ lines: string[] }>;
  perft: Partial<With<{ nodes: string }>> & { stopped?: true };
  hint: Schema.Chosen;
  go: Schema.Chosen & Schema.Moved;
  solve: Schema.Solution;
  review: Schema.Review;
  why: Schema.GradedMove;
  keys: With<{ keys: unknown[] }>;
  tree: Schema.Tree;
  goto: Schema.Moved;
  promote: Done;
  prune: Schema.Moved;
  comment: Done;
}

interface IsolaOnly {
  newgame: Schema.Started & { game: "isola"; first: Schema.Player; seed: string };
  state: Has<"pieces">;
  move: Schema.Moved & { out: Schema.Player[] };
  options: Has<"squares">;
  crosses: Has<"squares">;
  analyze: With<{ lines: Schema.Line[] }>;
  room: Has<"rooms">;
  detect: { game: Schema.GameKind };
}

interface Connect4Only {
  new: Schema.Started & { game: "c4" };
  state: Has<"rows">;
  drop: Schema.Moved;
  replay: Schema.Replayed;
  /** `lines` if the command asks for lines, else `column`. */
  analyze: Has<"column"> | With<{ lines: Schema.Line[] }>;
  threats: Has<"threats">;
  columnsandplayers: Schema.Answer;
  notstackedteammates: Schema.Answer;
  notdiagonalteammates: Schema.Answer;
  fewestdrops: Schema.Answer;
}

type Table<Raw, Move, Player> = { [Word in keyof Raw]: Shaped<Raw[Word], Move, Player> };

export type IsolaReplies = Table<Shared & IsolaOnly, Turn, string>;
export type Connect4Replies = Table<Shared & Connect4Only, Drop, number>;
export type IsolaState = IsolaReplies["state"];
export type Connect4State = Connect4Replies["state"];

type Either = (Shared & IsolaOnly) | (Shared & Connect4Only);

/** For a client that serves both games: the reply to each command's word, with or without `c4` before it. */
export type Replies = { [Word in AnyKey<Either>]: Shaped<AnyValue<Either, Word>> };

type FirstWord<Text extends string> = Text extends `${infer Word} ${string}` ? Word : Text;
type Lookup<Table, Word> = Word extends keyof Table ? Table[Word] : Record<string, unknown>;

/** The last line of the reply to a command, as far as its first words say. */
export type ReplyTo<Command extends string> = Done &
  (Command extends `c4 ${infer Rest}`
    ? Lookup<Connect4Replies, FirstWord<Rest>>
    : Lookup<IsolaReplies, FirstWord<Command>>);
