import { once } from "node:events";
import { chmodSync, mkdirSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { dirname } from "node:path";
import { HoomanError, messageOf, parseJson } from "@hooman/core";
import { MAX_LINE_BYTES, splitLines } from "@hooman/subprocess";
import { type Request, type Response, withAddress } from "./wire.ts";

/** Answers one call. `params` is as the client sent it. `signal` aborts if the client leaves. */
export type Method = (params: unknown, signal: AbortSignal) => unknown;

/** Sets up a stream, which then lasts until `signal` aborts. `send` never waits and never throws. */
export type Stream = (
  params: unknown,
  send: (item: unknown) => void,
  signal: AbortSignal,
) => void | Promise<void>;

export interface Handlers {
  readonly methods?: Readonly<Record<string, Method>>;
  readonly streams?: Readonly<Record<string, Stream>>;
}

/** A client that is this far behind is dropped, so that it costs the daemon no more memory. */
const MAX_UNREAD_BYTES = 8 * 1024 * 1024;
const CLOSE_GRACE_MS = 500;

/** Named methods and streams on a socket that only this user can open. */
export class ControlServer {
  readonly #methods: Map<string, Method>;
  readonly #streams: Map<string, Stream>;
  readonly #sockets = new Map<Socket, AbortController>();
  readonly #server = createServer((socket) => this.#accept(socket));
  #path: string | undefined;

  constructor({ methods = {}, streams = {} }: Handlers) {
    this.#methods = new Map(Object.entries(methods));
    this.#streams = new Map(Object.entries(streams));
  }

  /** Replaces whatever socket is at `path`, so claim the home first. Its directory becomes private. */
  async listen(path: string): Promise<void> {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    chmodSync(dirname(path), 0o700);
    rmSync(path, { force: true });
    await withAddress(path, (address) => once(this.#server.listen(address), "listening"));
    chmodSync(path, 0o600);
    this.#path = path;
    // A connection that cannot be accepted, for want of file descriptors, fails for its client alone.
    this.#server.on("error", () => {});
  }

  /** Clients get what was sent to them, unless they take too long to read it. */
  async close(): Promise<void> {
    if (this.#path === undefined) return;
    rmSync(this.#path, { force: true });
    this.#path = undefined;
    for (const [socket, gone] of this.#sockets) {
      socket.destroySoon();
      // At once, or a stream would take what it sends from now on for delivered.
      gone.abort();
    }
    const deadline = setTimeout(() => {
      for (const socket of this.#sockets.keys()) socket.destroy();
    }, CLOSE_GRACE_MS);
    await once(this.#server.close(), "close");
    clearTimeout(deadline);
  }

  #accept(socket: Socket): void {
    const gone = new AbortController();
    this.#sockets.set(socket, gone);
    // A client that vanishes is no fault, and "close" follows.
    socket.on("error", () => {});
    socket.on("close", () => {
      this.#sockets.delete(socket);
      gone.abort();
    });

    function respond(response: Response): void {
      if (socket.writableLength > MAX_UNREAD_BYTES) socket.destroy();
      if (socket.writable) socket.write(`${JSON.stringify(response)}\n`);
    }
    function fail(error: unknown): void {
      const code = error instanceof HoomanError ? error.code : undefined;
      respond({ kind: "error", message: messageOf(error), code });
      socket.end();
    }

    let asked = false;
    const lines = splitLines({
      onLine: (line) => {
        if (!asked) this.#serve(line, respond, gone.signal).then((over) => over && socket.end(), fail);
        asked = true;
      },
      onOversize: () => fail(`The request is larger than ${MAX_LINE_BYTES / 2 ** 20} MiB.`),
    });
    socket.on("data", lines.push);
  }

  /** Resolves to whether the connection can be closed. */
  async #serve(line: string, respond: (response: Response) => void, signal: AbortSignal): Promise<boolean> {
    const { kind, name, params } = parseJson(line) as Request;
    const method = kind === "call" ? this.#methods.get(name) : undefined;
    const stream = kind === "stream" ? this.#streams.get(name) : undefined;
    if (!method && !stream) {
      throw new Error(
        `The running daemon does not know "${name}". If Hooman was updated, restart the daemon.`,
      );
    }
    await stream?.(params, (value) => respond({ kind: "item", value }), signal);
    respond({ kind: "result", value: await method?.(params, signal) });
    return !stream;
  }
}
