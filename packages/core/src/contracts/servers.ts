/** A tool exactly as its server listed it. Only the name has been checked. */
export interface Tool {
  name: string;
  [field: string]: unknown;
}

export type ServerState = "starting" | "connected" | "down" | "needs-login";

/** A snapshot of one server, in plain JSON. */
export interface ServerView {
  name: string;
  /** Its position in the configuration. */
  index: number;
  state: ServerState;
  /** What is wrong, in words that can follow the server's name. */
  detail?: string;
  protocolVersion?: string;
  serverInfo?: { name: string; version: string };
  capabilities?: Record<string, unknown>;
  instructions?: string;
  /** The last known list, read from disk while the server starts. The same array until it changes. */
  tools: readonly Tool[];
}

export interface RequestOptions {
  /** Cancels the request, here and at the server. */
  signal?: AbortSignal;
  /** Whose login and connection to use, on a server to which each user has their own. */
  login?: string;
  /** Asks for progress. The `progressToken` in `params` is not the caller's. */
  onProgress?(params: Record<string, unknown>): void;
  /** Asks a 2026-07-28 server for its log messages about this request, from this level up. */
  logLevel?: string;
  /** Answers an elicitation that this request caused. `signal` aborts when the answer is no longer wanted. */
  onElicit?(params: Record<string, unknown>, signal: AbortSignal): Promise<unknown>;
}

/** What the connections tell their listeners. */
export interface ServerEvents {
  /** The handshake has ended. A fresh tool list follows as `catalogue`, if it differs. */
  connected: [view: ServerView];
  disconnected: [server: string];
  /** A server's tools or instructions changed, or it was added, moved or removed. */
  catalogue: [server: string];
  /**
   * Those that were sent before the handshake ended come right after `connected`.
   * What a child writes while it is being stopped comes after `disconnected`.
   */
  notification: [server: string, method: string, params: unknown];
}

type Subscribe = <Event extends keyof ServerEvents>(
  event: Event,
  listener: (...args: ServerEvents[Event]) => void,
) => unknown;

/** Connections to MCP servers, such as an `McpPool`. A library asks for the `Pick` of it that it uses. */
export interface Servers {
  list(): readonly ServerView[];
  /** Resolves to the server's result, unchanged, or rejects with `{code, message, data}`. */
  request(
    server: string,
    method: string,
    params: Record<string, unknown>,
    options?: RequestOptions,
  ): Promise<unknown>;
  /** Dropped if the server is not connected. */
  notify(server: string, method: string, params: Record<string, unknown>): void;
  /** Stops reading from the server until the returned function is called, also across reconnects. */
  pause(server: string): () => void;
  readonly on: Subscribe;
  readonly off: Subscribe;
}
