import type { ProgressParams, ResolvedParams } from "@hooman/channel-protocol";
import type { Records } from "@hooman/core";
import * as z from "zod";
import { type ChannelAnswer, type ChannelRequest, InProcessChannel } from "../in-process-channel.ts";
import type { Method, Stream } from "../server.ts";
import { Audience, hears } from "./audience.ts";

/** Only the daemon's own OS user can open the socket, so there is one person. */
const USER = "owner";

export interface LocalChannelOptions {
  /** Keeps the replies that no terminal has seen yet across restarts. */
  readonly records?: Records;
  /** How long a request waits for a terminal before it is refused. Enough for one to reconnect. */
  readonly unattendedMs?: number;
}

interface OpenRequest {
  readonly request: ChannelRequest;
  readonly unattended: NodeJS.Timeout;
}

/** What `local.send`, `local.answer` and `local.listen` take. */
export const localSchemas = {
  send: z.object({
    id: z.string().min(1),
    session: z.string().min(1),
    text: z.string(),
    attachments: z.array(z.string()).optional(),
  }),
  answer: z.object({ id: z.string(), option: z.string().optional(), text: z.string().optional() }),
  listen: z.object({ session: z.string().min(1), thread: z.string().optional() }),
};

/** The channel behind `hooman chat` and `hooman send`. Its `methods` and `streams` go into a `ControlServer`. */
export class LocalChannel extends InProcessChannel {
  readonly #audience: Audience;
  readonly #unattendedMs: number;
  readonly #requests = new Map<string, OpenRequest>();

  readonly methods: Readonly<Record<string, Method>> = {
    "local.send": (params) => {
      const { id, session, text, attachments } = localSchemas.send.parse(params);
      // Each message is a thread of its own, which is how a terminal knows what answers it.
      const meta = { source: "terminal", user: USER, session, thread: id };
      return this.send({ id, content: text, attachments, private: true, meta });
    },
    "local.answer": (params) => {
      const { id, ...answer } = localSchemas.answer.parse(params);
      this.#answer(id, answer);
    },
  };

  readonly streams: Readonly<Record<string, Stream>> = {
    "local.listen": async (params, send, signal) => {
      const listener = { ...localSchemas.listen.parse(params), send };
      const heard = (): OpenRequest[] =>
        [...this.#requests.values()].filter(({ request }) => hears(listener, request.meta));
      signal.addEventListener("abort", () => {
        for (const { unattended } of heard()) unattended.refresh();
      });
      await this.#audience.join(listener, signal);
      for (const { request } of heard()) send(request);
    },
  };

  constructor({ records, unattendedMs = 5000 }: LocalChannelOptions = {}) {
    super("local", {
      onReply: (reply) => this.#audience.deliver({ type: "reply", ...reply }),
      onProgress: (progress) => this.#progress(progress),
      onRequest: (request) => this.#open(request),
      onResolved: (resolved) => this.#resolve(resolved),
    });
    this.#audience = new Audience(records);
    this.#unattendedMs = unattendedMs;
  }

  #progress(progress: ProgressParams): void {
    const item = { type: "progress" as const, ...progress };
    // A terminal that is reconnecting still has to learn that its turn ended. Other progress may be lost.
    if (progress.state === "done") this.#audience.deliver(item).catch(() => {});
    else for (const listener of this.#audience.of(progress.meta)) listener.send(item);
  }

  #open(request: ChannelRequest): void {
    if (this.#requests.has(request.request_id)) return;
    // With its terminal gone, a request would hold up the session's later messages until it expired.
    const unattended = setTimeout(() => {
      if (this.#audience.of(request.meta).length === 0) this.#answer(request.request_id, {});
    }, this.#unattendedMs).unref();
    this.#requests.set(request.request_id, { request, unattended });
    for (const listener of this.#audience.of(request.meta)) listener.send(request);
  }

  #answer(id: string, answer: ChannelAnswer): void {
    const open = this.#requests.get(id);
    if (open) this.answer(open.request, USER, answer);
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
