import { ConnectionError } from "../errors.ts";
import type { ServerDescription } from "./handshake.ts";
import type { McpClient, RpcClient } from "./rpc-client.ts";

/** Counted in beats and not in time, so that a stall or a sleep of our own process is not held against a server. */
const MOST_MISSED = 2;
/** A tool call may block a server for any time, but a channel hears nobody meanwhile. */
const MOST_MISSED_BY_BUSY_CHANNEL = 4;

interface HeartbeatOptions {
  readonly intervalMs: number;
  readonly isRemote: boolean;
  readonly capabilities: ServerDescription["capabilities"];
  isPaused(): boolean;
}

/** Notices that a server is gone or hangs, without waiting for a call. */
export class Heartbeat {
  readonly #rpc: RpcClient;
  readonly #client: McpClient;
  readonly #options: HeartbeatOptions;
  readonly #timer: NodeJS.Timeout;
  #probe: "ping" | "tools/list" = "ping";
  /** Small local programs often ignore a ping and are well, so silence counts only once one has been answered. */
  #mustAnswer: boolean;
  /** The probe that is unanswered, if one is. */
  #waiting: { beats: number; isBehindCall(): boolean } | undefined;

  constructor(rpc: RpcClient, client: McpClient, options: HeartbeatOptions) {
    this.#rpc = rpc;
    this.#client = client;
    this.#options = options;
    this.#mustAnswer = options.isRemote;
    this.#timer = setInterval(() => this.#beat(), options.intervalMs);
    // Learnt at once, or a server that hung before the first beat would pass for one that ignores pings.
    if (!this.#mustAnswer) this.check();
  }

  /** Any answer, even an error, is a sign of life. A probe that cannot be delivered makes the transport end itself. */
  check(): void {
    if (this.#waiting) return;
    // A server that does one thing at a time may be held up by an earlier call. Over HTTP, a later one can overtake.
    const earlier = this.#rpc.requests.calls();
    const isBehindCall = (): boolean =>
      earlier.some(({ id }) => this.#rpc.requests.get(id)) ||
      (this.#options.isRemote && this.#rpc.requests.calls().length > 0);
    this.#waiting = { beats: 0, isBehindCall };
    const answered = (): void => {
      this.#waiting = undefined;
      this.#mustAnswer = true;
    };
    this.#client.request(this.#probe, {}).then(answered, answered);
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #beat(): void {
    const { capabilities, isPaused } = this.#options;
    if (!this.#mustAnswer && capabilities.tools && !isPaused()) {
      // A server with tools has to list them, whatever else it ignores.
      this.#probe = "tools/list";
      this.#mustAnswer = true;
      this.#waiting = undefined;
    }
    const waiting = this.#waiting;
    if (!waiting) {
      this.check();
      return;
    }
    const isBusy = waiting.isBehindCall();
    const isExcused = !this.#mustAnswer || isPaused() || (isBusy && !isChannel(capabilities));
    waiting.beats = isExcused ? 0 : waiting.beats + 1;
    if (waiting.beats >= (isBusy ? MOST_MISSED_BY_BUSY_CHANNEL : MOST_MISSED))
      this.#rpc.end(new ConnectionError("stopped answering"));
  }
}

/** Such as `hooman/channel` and `claude/channel`. */
function isChannel({ experimental }: ServerDescription["capabilities"]): boolean {
  return Object.keys(experimental ?? {}).some((name) => name.endsWith("/channel"));
}
