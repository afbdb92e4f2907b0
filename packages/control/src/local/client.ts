import { setTimeout as sleep } from "node:timers/promises";
import type { ProgressParams, Receipt, ReplyParams } from "@hooman/channel-protocol";
import { EventEmitter } from "eventemitter3";
import { ControlClient, NotRunningError } from "../client.ts";
import type { ChannelAnswer, ChannelRequest } from "../in-process-channel.ts";
import type { LocalItem } from "./wire.ts";

interface LocalClientEvents {
  progress: [progress: ProgressParams];
  reply: [reply: ReplyParams];
  request: [request: ChannelRequest];
  /** A request is over, whoever ended it. Those that are open when the daemon goes away are `cancelled`. */
  resolved: [id: string, outcome: string];
  /** The turn of the message with this id is over, and all of its replies have arrived. */
  ended: [id: string, failed: boolean];
  connection: [state: "lost" | "restored"];
}

const RETRY_MS = 200;
const REMEMBERED_REPLIES = 1000;

/** One terminal's end of the local channel. It reconnects, and neither loses nor repeats a message. */
export class LocalClient extends EventEmitter<LocalClientEvents> {
  readonly #control: ControlClient;
  readonly #filter: { readonly session: string; readonly thread?: string };
  readonly #closed = new AbortController();
  readonly #seen = new Set<string>();
  /** Turns that are done but for a reply, by that reply's id. */
  readonly #ending = new Map<string, ProgressParams>();
  readonly #open = new Set<string>();
  #sending: Promise<unknown> = Promise.resolve();

  /** With a `thread`, it hears only what answers the message that it sends under that id. */
  constructor(socket: string, filter: { readonly session: string; readonly thread?: string }) {
    super();
    this.#control = new ControlClient(socket);
    this.#filter = filter;
  }

  /** @throws {NotRunningError} if no daemon runs now. Later absences are waited out. */
  async connect(): Promise<void> {
    void this.#follow(await this.#listen());
  }

  /** Resolves once the daemon has stored the message, and rejects if it refuses it. Messages keep their order. */
  send(id: string, text: string): Promise<void> {
    const sent = this.#sending.then(async () => {
      const params = { id, text, session: this.#filter.session };
      const receipt = await this.#retry(() =>
        this.#control.call<Receipt>("local.send", params, this.#closed.signal),
      );
      if (!receipt.accepted) throw new Error(`The daemon did not take the message: ${receipt.reason}`);
    });
    // The caller gets the failure. The next message only waits for its turn.
    this.#sending = sent.catch(() => {});
    return sent;
  }

  async answer(id: string, answer: ChannelAnswer): Promise<void> {
    // If the daemon has gone, so has the request, and "resolved" says so.
    await this.#control.call("local.answer", { id, ...answer }).catch(() => {});
  }

  close(): void {
    this.#closed.abort();
  }

  #listen(): Promise<AsyncGenerator<LocalItem, void>> {
    return this.#control.stream<LocalItem>("local.listen", this.#filter, this.#closed.signal);
  }

  async #retry<T>(
    attempt: () => Promise<T>,
    isTemporary = (error: unknown): boolean => error instanceof NotRunningError,
  ): Promise<T> {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        if (!isTemporary(error)) throw error;
        await sleep(RETRY_MS, undefined, { signal: this.#closed.signal });
      }
    }
  }

  async #follow(first: AsyncGenerator<LocalItem, void>): Promise<void> {
    let items: typeof first | undefined = first;
    while (items) {
      for await (const item of items) this.#take(item);
      if (this.#closed.signal.aborted) return;
      for (const id of this.#open) this.#take({ type: "resolved", request_id: id, outcome: "cancelled" });
      this.emit("connection", "lost");
      // Only closing ends these attempts.
      items = await this.#retry(
        () => this.#listen(),
        () => true,
      ).catch(() => undefined);
      if (items) this.emit("connection", "restored");
    }
  }

  #take(item: LocalItem): void {
    if (item.type === "reply") this.#reply(item);
    else if (item.type === "progress") this.#progress(item);
    else if (item.type === "resolved") {
      if (this.#open.delete(item.request_id)) this.emit("resolved", item.request_id, item.outcome);
    } else if (!this.#open.has(item.request_id)) {
      this.#open.add(item.request_id);
      this.emit("request", item);
    }
  }

  #reply(reply: ReplyParams): void {
    if (!this.#isNew(reply.reply_id)) return;
    this.emit("reply", reply);
    const done = this.#ending.get(reply.reply_id);
    this.#ending.delete(reply.reply_id);
    // A quick turn has no progress at all: its answer is its end.
    if (done || reply.kind === "answer") this.#end(reply.meta.thread, done?.failed);
  }

  #progress(progress: ProgressParams): void {
    const { state, last_reply_id: last, meta, failed } = progress;
    if (state !== "done") this.emit("progress", progress);
    else if (last === undefined || this.#seen.has(last)) this.#end(meta.thread, failed);
    else this.#ending.set(last, progress);
  }

  #end(thread = "", failed = false): void {
    this.emit("ended", thread, failed);
  }

  #isNew(id: string): boolean {
    if (this.#seen.has(id)) return false;
    this.#seen.add(id);
    if (this.#seen.size > REMEMBERED_REPLIES) this.#seen.delete(this.#seen.values().next().value ?? "");
    return true;
  }
}
