import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { METHOD } from "@hooman/channel-protocol";
import type { ChannelEvent, Delivery, Outbox, PendingReply, Receipt, Reply, ServerView } from "@hooman/core";
import { EventEmitter } from "eventemitter3";
import { onTestFinished } from "vitest";
import { ChannelHost, type ChannelHostOptions } from "../src/index.ts";

type Params = Record<string, unknown>;

export function speaking(...capabilities: string[]): Partial<ServerView> {
  return { capabilities: { experimental: Object.fromEntries(capabilities.map((key) => [key, {}])) } };
}

export const BASE = speaking("hooman/channel", "hooman/channel/permission", "hooman/channel/ask");
export const DURABLE = speaking("hooman/channel", "hooman/channel/ack", "hooman/channel/reply");

/** A pool with one server, `chat`, that the test plays. */
class FakeServer extends EventEmitter {
  view: ServerView = { name: "chat", state: "starting", tools: [] };
  pauses = 0;
  respond: (params: Params, signal: AbortSignal) => unknown = () => ({});
  readonly #heard: { method: string; params: Params }[] = [];

  list() {
    return [this.view];
  }

  async request(server: string, method: string, params: Params, { signal }: { signal: AbortSignal }) {
    this.notify(server, method, params);
    return this.respond(params, signal);
  }

  notify(_server: string, method: string, params: Params) {
    this.#heard.push({ method, params: JSON.parse(JSON.stringify(params)) });
  }

  pause() {
    this.pauses++;
    return () => void this.pauses--;
  }

  connect(view: Partial<ServerView> = {}) {
    this.view = { ...this.view, ...view, state: "connected" };
    this.emit("connected", this.view);
  }

  disconnect() {
    this.view = { ...this.view, state: "down" };
    this.emit("disconnected", "chat");
  }

  send(params: unknown, method: string = METHOD.event) {
    this.emit("notification", "chat", method, params);
  }

  got(method: string) {
    return this.#heard.filter((each) => each.method === method).map(({ params }) => params);
  }
}

class MemoryOutbox implements Outbox {
  waiting: PendingReply[] = [];
  readonly ended: Record<string, Delivery> = {};
  failing: "reads" | "writes" | undefined;
  #listener: ((server: string) => void) | undefined;

  add(id: string, session: string, rest: Partial<PendingReply> = {}) {
    const reply: Reply = { id, kind: "answer", text: id, origin: { server: "chat", session } };
    this.waiting.push({ ...reply, storedAt: Date.now(), dueAt: Date.now(), failures: 0, ...rest });
    this.#listener?.("chat");
  }

  async nextReplies(_server: string, limit: number) {
    if (this.failing === "reads") throw new Error("disk I/O error");
    const chats = Map.groupBy(this.waiting, ({ origin }) => origin.session);
    const heads = [...chats.values()].flatMap((replies) => replies.slice(0, 1));
    // A store across a network answers from a moment that has passed.
    await new Promise(process.nextTick);
    return heads.sort((a, b) => a.dueAt - b.dueAt).slice(0, limit);
  }

  async settleReply(id: string, delivery: Delivery) {
    if (this.failing === "writes") throw new Error("disk full");
    if (delivery.state !== "postponed") this.ended[id] = delivery;
    this.waiting = this.waiting.flatMap((reply) => {
      if (reply.id !== id) return [reply];
      return delivery.state === "postponed"
        ? [{ ...reply, dueAt: delivery.dueAt, failures: reply.failures + 1 }]
        : [];
    });
  }

  watchReplies(listener: (server: string) => void) {
    this.#listener = listener;
    return () => {
      this.#listener = undefined;
    };
  }
}

export function scratch(): string {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "hooman-")));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

/** A host between a server, which has connected as `view` unless that is absent, and a store in memory. */
export function stage(view: Partial<ServerView> | undefined, options: Partial<ChannelHostOptions> = {}) {
  const server = new FakeServer();
  const outbox = new MemoryOutbox();
  const stored: ChannelEvent[] = [];
  const problems: string[] = [];
  const inbox = {
    judge: (_event: ChannelEvent): Receipt | Promise<Receipt> => ({ accepted: true }),
    async receive(event: ChannelEvent) {
      const receipt = await inbox.judge(event);
      if (receipt.accepted) stored.push(event);
      return receipt;
    },
  };
  const host = new ChannelHost({
    sources: [server],
    inbox,
    outbox,
    attachmentDirectory: () => "/nowhere",
    ...options,
  });
  host.on("problem", (_, problem) => problems.push(problem));
  onTestFinished(() => host.close());
  if (view) server.connect(view);
  return { host, server, inbox, outbox, stored, problems };
}
