import {
  type AckParams,
  type AskRequestParams,
  CAPABILITY,
  type EventParams,
  METHOD,
  type PermissionRequestParams,
  type ProgressParams,
  type RejectParams,
  type ReplyParams,
  type ResolvedParams,
} from "@hooman/channel-protocol";
import { type Receipt, RPC_CODE, RpcError, type ServerEvents, type ServerView } from "@hooman/core";
import { EventEmitter } from "eventemitter3";

/** An approval or a question, as the channel protocol words it. */
export type ChannelRequest =
  ({ type: "permission" } & PermissionRequestParams) | ({ type: "ask" } & AskRequestParams);

/** One of a request's options, or free text: a question's answer, or the reason for a denial. With neither, it is refused. */
export interface ChannelAnswer {
  readonly option?: string;
  readonly text?: string;
}

/** What a channel does with what the host sends it. */
export interface ChannelHandlers {
  /** Posts a reply. If it throws, the reply is sent again later, under the same `reply_id`. */
  onReply(reply: ReplyParams): void | Promise<void>;
  onProgress?(progress: ProgressParams): void;
  /** Shows a request, which stays open until `onResolved`. Without this handler, nobody is asked. */
  onRequest?(request: ChannelRequest): void;
  onResolved?(resolved: ResolvedParams): void;
}

/**
 * A channel in the host's own process. To a channel host it is a pool with one server, so it has the same
 * guarantees as any other channel.
 *
 * @example
 * const desk = new InProcessChannel("desk", { onReply: ({ text }) => console.log(text) });
 * await desk.send({ id: "1", content: "Hello", private: true, meta: { user: "ana", session: "ana" } });
 */
export class InProcessChannel extends EventEmitter<ServerEvents> {
  readonly name: string;
  readonly #handlers: ChannelHandlers;
  readonly #receipts = new Map<string, PromiseWithResolvers<Receipt>>();
  readonly #unsent: EventParams[] = [];
  #started = false;
  #pauses = 0;

  constructor(name: string, handlers: ChannelHandlers) {
    super();
    this.name = name;
    this.#handlers = handlers;
  }

  /** Resolves once the host has stored or refused the event. Sending its `id` again runs nothing twice. */
  send(event: EventParams & { readonly id: string }): Promise<Receipt> {
    const receipt = this.#receipts.get(event.id) ?? Promise.withResolvers<Receipt>();
    this.#receipts.set(event.id, receipt);
    this.#unsent.push(event);
    this.#flush();
    return receipt.promise.finally(() => this.#receipts.delete(event.id));
  }

  /** Gives `user`'s answer to a request. The host ignores it if that person may not answer. */
  answer({ type, request_id }: ChannelRequest, user: string, { option, text }: ChannelAnswer): void {
    if (type === "permission")
      this.#emit(METHOD.permission, { request_id, user, behavior: option ?? "deny", reason: text });
    else if (option !== undefined) this.#emit(METHOD.ask, { request_id, user, option_id: option });
    else this.#emit(METHOD.ask, { request_id, user, ...(text ? { answer: text } : { dismissed: true }) });
  }

  /** The host calls this once it listens. Events that were sent earlier have waited. */
  start(): void {
    this.#started = true;
    this.emit("connected", this.#view());
    this.#flush();
  }

  list(): ServerView[] {
    return [this.#view()];
  }

  async request(_server: string, method: string, params: unknown): Promise<unknown> {
    if (method !== METHOD.reply)
      throw new RpcError(RPC_CODE.methodNotFound, `The ${this.name} channel has no ${method}.`);
    await this.#handlers.onReply(params as ReplyParams);
    return {};
  }

  notify(_server: string, method: string, params: unknown): void {
    const handlers = this.#handlers;
    if (method === METHOD.ack) {
      for (const id of (params as AckParams).ids) this.#receipts.get(id)?.resolve({ accepted: true });
    } else if (method === METHOD.reject) {
      const { id, reason, retry } = params as RejectParams;
      this.#receipts.get(id)?.resolve({ accepted: false, reason, retry });
    } else if (method === METHOD.progress) handlers.onProgress?.(params as ProgressParams);
    else if (method === METHOD.permissionRequest)
      handlers.onRequest?.({ type: "permission", ...(params as PermissionRequestParams) });
    else if (method === METHOD.askRequest)
      handlers.onRequest?.({ type: "ask", ...(params as AskRequestParams) });
    else if (method === METHOD.resolved) handlers.onResolved?.(params as ResolvedParams);
  }

  pause(_server: string): () => void {
    let released = false;
    this.#pauses++;
    return () => {
      if (!released) this.#pauses--;
      released = true;
      this.#flush();
    };
  }

  #view(): ServerView {
    const { channel, ack, reply, permission, ask } = CAPABILITY;
    const features = [channel, ack, reply, ...(this.#handlers.onRequest ? [permission, ask] : [])];
    return {
      name: this.name,
      index: -1,
      state: this.#started ? "connected" : "starting",
      serverInfo: { name: `hooman-${this.name}`, version: "1" },
      capabilities: { experimental: Object.fromEntries(features.map((key) => [key, {}])) },
      tools: [],
    };
  }

  #flush(): void {
    while (this.#started && this.#pauses === 0 && this.#unsent.length > 0)
      this.#emit(METHOD.event, this.#unsent.shift());
  }

  #emit(method: string, params: unknown): void {
    this.emit("notification", this.name, method, params);
  }
}
