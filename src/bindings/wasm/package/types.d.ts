import type { ErrorCode, Event, ReplyTo } from "./commands.js";

export * from "./commands.js";

export interface Options {
  /** Makes coin tosses and random moves repeat, as `crossdrop --seed` does. */
  seed?: number | bigint;
  /** Whether to fetch the 7×6 opening book in the background. The default is true. */
  book?: boolean;
}

/** Both games and the options, in a worker of their own. */
export interface Engine {
  /** Runs one command of the protocol, after those sent before it. A refusal rejects with a `CrossdropError`. */
  execute<Command extends string>(command: Command, onEvent?: (event: Event) => void): Promise<ReplyTo<Command>>;
  /** Cuts short every long command sent so far. Each still gets its reply, and the game is kept. */
  stop(): void;
  /** Ends the worker, and rejects the commands that are unanswered. Node does not exit before this. */
  close(): void;
  /** Settles once the book is in use, or with false if it will not be. */
  readonly book: Promise<boolean>;
}

/** Starts an engine. */
export function start(options?: Options): Promise<Engine>;

/** The engine refused a command, and changed nothing. */
export class CrossdropError extends Error {
  readonly code: ErrorCode;
  /** The line of an imported text that is at fault, from 1. */
  readonly line?: number;
}

export interface Listeners {
  /** Gets each JSON line, in order. Each command gets one last line, with the key `ok`. */
  onLine(line: string): void;
  /** Says once that the engine is gone, unless `close` ended it. */
  onLost(reason: string): void;
  /** Says whether the book could be loaded. */
  onBook?(isLoaded: boolean): void;
}

export interface Connection {
  readonly kind: "native" | "wasm";
  send(command: string): void;
  /** Cuts short every long command sent so far. It gets no reply of its own. */
  stop(): void;
  close(): void;
}

/** Starts an engine for a client that reads the protocol's lines itself. */
export function connect(listeners: Listeners, options?: Options): Promise<Connection>;
