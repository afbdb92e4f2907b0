import { ConnectionError } from "../errors.ts";
import type { McpClient, RpcClient } from "./rpc-client.ts";

/** Counted in beats and not in time, so that a stall of our own process is not held against a server. */
const MOST_MISSED = 2;

interface HeartbeatOptions {
  readonly intervalMs: number;
  /** Whether it must answer its first ping. Small programs often ignore what they do not know, and are well. */
  readonly mustAnswer: boolean;
  isPaused(): boolean;
}

/** Notices that a server is gone or hangs, without waiting for a call. */
export class Heartbeat {
  readonly #client: McpClient;
  readonly #timer: NodeJS.Timeout;
  #mustAnswer: boolean;
  /** The beats since the ping that is unanswered, if one is. */
  #missed: number | undefined;

  constructor(rpc: RpcClient, client: McpClient, { intervalMs, mustAnswer, isPaused }: HeartbeatOptions) {
    this.#client = client;
    this.#mustAnswer = mustAnswer;
    this.#timer = setInterval(() => {
      if (this.#missed === undefined) this.check();
      // A single-threaded server answers nothing during a call, and a paused one is not being read.
      else if (rpc.requests.isBusy || isPaused() || !this.#mustAnswer) this.#missed = 0;
      else if (++this.#missed === MOST_MISSED) rpc.end(new ConnectionError("stopped answering"));
    }, intervalMs);
  }

  /** Any answer, even an error, is a sign of life. A ping that cannot be delivered makes the transport end itself. */
  check(): void {
    if (this.#missed !== undefined) return;
    this.#missed = 0;
    const answered = (): void => {
      this.#missed = undefined;
      this.#mustAnswer = true;
    };
    this.#client.request("ping", {}).then(answered, answered);
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}
