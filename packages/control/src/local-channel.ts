import {
  type AckParams,
  type AskRequestParams,
  CAPABILITY,
  METHOD,
  type PermissionRequestParams,
  type ProgressParams,
  type Receipt,
  type Records,
  type RejectParams,
  type ReplyParams,
  type ResolvedParams,
} from "@hooman/channel-protocol";
import { RpcError } from "@hooman/subprocess/json";
import { EventEmitter } from "eventemitter3";
import * as z from "zod";
import { Audience, hears } from "./local-audience.ts";
import type { LocalAnswer, LocalRequest } from "./local-wire.ts";
import type { Method, Stream } from "./server.ts";

const NAME = "local";
/** Only the daemon's own OS user can open the socket, so there is one person. */
const USER = "owner";

const { channel, ack, reply, permission, ask } = CAPABILITY;
const VIEW = {
  name: NAME,
  index: -1,
  serverInfo: { name: "hooman-local", version: "1" },
  capabilities: {
    experimental: Object.fromEntries([channel, ack, reply, permission, ask].map((key) => [key, {}])),
  },
  tools: [] as never[],
};

export type LocalView = typeof VIEW & { readonly state: "starting" | "connected" };

interface LocalEvents {
  connected: [view: LocalView];
  disconnected: [server: string];
  catalogue: [server: string];
  notification: [server: string, method: string, params: unknown];
}

export interface LocalChannelOptions {
  /** Keeps the replies that no terminal has seen yet across restarts. */
  readonly records?: Records;
  /** How long a request waits for a terminal before it is refused. Enough for one to reconnect. */
  readonly unattendedMs?: number;
}

const sendSchema = z.lazy(() =>
  z.object({ id: z.string().min(1), session: z.string().min(1), text: z.string() }),
);
const listenSchema = z.lazy(() => z.object({ session: z.string().min(1), thread: z.string().optional() }));
const answerSchema = z.lazy(() =>
  z.object({ id: z.string(), option: z.string().optional(), text: z.string().optional() }),
);

/**
 * The channel behind `hooman chat` and `hooman send`. To a channel host it is a pool with one server,
 * `local`, which speaks the channel protocol. Its `methods` and `streams` go into a `ControlServer`.
 */
export class LocalChannel extends EventEmitter<LocalEvents> {
  readonly #audience: Audience;
  readonly #unattendedMs: number;
  readonly #receipts = new Map<string, PromiseWithResolvers<Receipt>>();
  readonly #requests = new Map<string, { request: LocalRequest; unattended: NodeJS.Timeout }>();
  #state: LocalView["state"] = "starting";
  #pauses = 0;
  #held: object[] = [];

  readonly methods: Readonly<Record<string, Method>> = {
    "local.send": (params) => this.#send(sendSchema.parse(params)),
    "local.answer": (params) => {
      const { id, ...answer } = answerSchema.parse(params);
      this.#answer(id, answer);
    },
  };

  readonly streams: Readonly<Record<string, Stream>> = {
    "local.listen": async (params, send, signal) => {
      const listener = { ...listenSchema.parse(params), send };
      const heard = (): { request: LocalRequest; unattended: NodeJS.Timeout }[] =>
        [...this.#requests.values()].filter(({ request }) => hears(listener, request.meta));
      signal.addEventListener("abort", () => {
        for (const { unattended } of heard()) unattended.refresh();
      });
      await this.#audience.join(listener, signal);
      for (const { request } of heard()) send(request);
    },
  };

  constructor({ records, unattendedMs = 5000 }: LocalChannelOptions = {}) {
    super();
    this.#audience = new Audience(records);
    this.#unattendedMs = unattendedMs;
  }

  /** Call it once the host listens. Messages that came earlier have waited. */
  start(): void {
    this.#state = "connected";
    this.emit("connected", { ...VIEW, state: this.#state });
    this.#flush();
  }

  list(): LocalView[] {
    return [{ ...VIEW, state: this.#state }];
  }

  async request(_server: string, method: string, params: unknown): Promise<unknown> {
    if (method !== METHOD.reply) throw new RpcError(-32601, `The local channel has no ${method}.`);
    await this.#audience.deliver({ type: "reply", ...(params as ReplyParams) });
    return {};
  }

  notify(_server: string, method: string, params: unknown): void {
    if (method === METHOD.ack) {
      for (const id of (params as AckParams).ids) this.#receipts.get(id)?.resolve({ accepted: true });
    } else if (method === METHOD.reject) {
      const { id, reason, retry } = params as RejectParams;
      this.#receipts.get(id)?.resolve({ accepted: false, reason, retry });
    } else if (method === METHOD.progress) this.#progress(params as ProgressParams);
    else if (method === METHOD.permissionRequest)
      this.#open({ type: "permission", ...(params as PermissionRequestParams) });
    else if (method === METHOD.askRequest) this.#open({ type: "ask", ...(params as AskRequestParams) });
    else if (method === METHOD.resolved) this.#resolve(params as ResolvedParams);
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

  #send({ id, session, text }: z.output<typeof sendSchema>): Promise<Receipt> {
    const receipt = this.#receipts.get(id) ?? Promise.withResolvers<Receipt>();
    this.#receipts.set(id, receipt);
    // Each message is a thread of its own, which is how a terminal knows what answers it.
    this.#held.push({
      id,
      content: text,
      private: true,
      meta: { source: "terminal", user: USER, session, thread: id },
    });
    this.#flush();
    return receipt.promise.finally(() => this.#receipts.delete(id));
  }

  #flush(): void {
    while (this.#state === "connected" && this.#pauses === 0 && this.#held.length > 0) {
      this.emit("notification", NAME, METHOD.event, this.#held.shift());
    }
  }

  #progress(progress: ProgressParams): void {
    const item = { type: "progress" as const, ...progress };
    // A terminal that is reconnecting still has to learn that its turn ended. Progress may be lost.
    if (progress.state === "done") this.#audience.deliver(item).catch(() => {});
    else for (const listener of this.#audience.of(progress.meta)) listener.send(item);
  }

  #open(request: LocalRequest): void {
    if (this.#requests.has(request.request_id)) return;
    // With its terminal gone, a request would hold up the session's later messages until it expired.
    const unattended = setTimeout(() => {
      if (this.#audience.of(request.meta).length === 0) this.#answer(request.request_id, {});
    }, this.#unattendedMs).unref();
    this.#requests.set(request.request_id, { request, unattended });
    for (const listener of this.#audience.of(request.meta)) listener.send(request);
  }

  #answer(request_id: string, { option, text }: LocalAnswer): void {
    const type = this.#requests.get(request_id)?.request.type;
    if (type === "permission") {
      this.emit("notification", NAME, METHOD.permission, {
        request_id,
        behavior: option ?? "deny",
        user: USER,
      });
    } else if (type === "ask") {
      const answer =
        option !== undefined ? { option_id: option } : text ? { answer: text } : { dismissed: true };
      this.emit("notification", NAME, METHOD.ask, { request_id, ...answer, user: USER });
    }
  }

  #resolve(resolved: ResolvedParams): void {
    const open = this.#requests.get(resolved.request_id);
    if (!open) return;
    clearTimeout(open.unattended);
    this.#requests.delete(resolved.request_id);
    for (const listener of this.#audience.of(open.request.meta))
      listener.send({ type: "resolved", ...resolved });
  }
}
