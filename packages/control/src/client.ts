import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { HoomanError } from "@hooman/core";
import { type Request, type Response, withAddress } from "./wire.ts";

/** No daemon listens, or it went away before it answered. */
export class NotRunningError extends HoomanError<"not_running"> {
  override readonly name = "NotRunningError";

  constructor(message: string) {
    super("not_running", message);
  }
}

/**
 * Reaches the daemon that listens at `path`. Each call and stream has a connection of its own, so
 * there is nothing to close, and a client outlives the daemon's restarts.
 */
export class ControlClient {
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
  }

  /** @throws {NotRunningError} or an error with the message and `code` of the one that the method threw. */
  async call<T = unknown>(name: string, params?: unknown, signal?: AbortSignal): Promise<T> {
    for await (const { value } of this.#request({ kind: "call", name, params }, signal)) return value as T;
    throw stopped();
  }

  /**
   * Resolves once the daemon has set the stream up. Its items end when the daemon stops or `signal`
   * aborts, and leaving the loop closes the stream.
   */
  async stream<T = unknown>(
    name: string,
    params?: unknown,
    signal?: AbortSignal,
  ): Promise<AsyncGenerator<T, void>> {
    const responses = this.#request({ kind: "stream", name, params }, signal);
    const early: unknown[] = [];
    for (;;) {
      const { done, value: response } = await responses.next();
      if (done) throw stopped();
      if (response.kind === "result") break;
      early.push(response.value);
    }
    return (async function* () {
      try {
        yield* early as T[];
        for await (const { value } of responses) yield value as T;
      } catch (error) {
        if (!signal?.aborted) throw error;
      } finally {
        await responses.return();
      }
    })();
  }

  async #connect(signal: AbortSignal | undefined): Promise<Socket> {
    try {
      return await withAddress(this.#path, async (path) => {
        const socket = connect({ path });
        await once(socket, "connect");
        // An error shows in the reads, which may not have begun.
        return socket.on("error", () => {});
      });
    } catch (cause) {
      signal?.throwIfAborted();
      const { code } = cause as NodeJS.ErrnoException;
      if (code !== "ENOENT" && code !== "ECONNREFUSED" && code !== "ECONNRESET") {
        throw new Error(`Cannot open ${this.#path} (${code}). Run this as the user who runs the daemon.`, {
          cause,
        });
      }
      throw new NotRunningError(
        `The daemon is not running (nothing listens at ${this.#path}). Start it with \`hooman daemon\`.`,
      );
    }
  }

  async *#request(
    request: Request,
    signal: AbortSignal | undefined,
  ): AsyncGenerator<Exclude<Response, { kind: "error" }>, void> {
    const socket = await this.#connect(signal);
    const leave = (): void => void socket.destroy();
    signal?.addEventListener("abort", leave);
    try {
      signal?.throwIfAborted();
      socket.write(`${JSON.stringify(request)}\n`);
      for await (const line of linesOf(socket)) {
        const response: Response = JSON.parse(line);
        if (response.kind === "error") throw new HoomanError(response.code ?? "failed", response.message);
        yield response;
      }
      signal?.throwIfAborted();
    } finally {
      signal?.removeEventListener("abort", leave);
      leave();
    }
  }
}

/** Whole lines only, read no faster than they are used. */
async function* linesOf(socket: Socket): AsyncGenerator<string, void> {
  let begun = "";
  try {
    for await (const chunk of socket.setEncoding("utf8")) {
      const lines: string[] = chunk.split("\n");
      lines[0] = begun + lines[0];
      begun = lines.pop() ?? "";
      yield* lines;
    }
  } catch {
    // A connection that is reset has ended like any other.
  }
}

function stopped(): NotRunningError {
  return new NotRunningError("The daemon stopped before it answered. Start it again with `hooman daemon`.");
}
