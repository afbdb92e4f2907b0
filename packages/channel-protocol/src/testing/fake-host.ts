import { randomUUID } from "node:crypto";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Outcome } from "@hooman/core";
import * as z from "zod";
import { type PairResult, pairResultSchema } from "../pairing.ts";
import { CAPABILITY, METHOD } from "../vocabulary.ts";
import * as toHost from "../wire-to-host.ts";
import type * as toServer from "../wire-to-server.ts";
import type { ServerUnderTest } from "./link.ts";
import {
  type Introduction,
  introductionSchema,
  type ListedTool,
  toolListSchema,
  toolResultSchema,
} from "./mcp-results.ts";
import { faultsOf, Peer } from "./peer.ts";

const { channel, ack, reply, status, state, pair } = CAPABILITY;
const PAGE = 50;
const KINDS = {
  hooman: { name: "hooman", capabilities: [channel, ack, reply, status, state, pair, CAPABILITY.return] },
  base: { name: "base-host", capabilities: [] },
  claude: { name: "claude-code", capabilities: [] },
  tools: { name: "mcp-client", capabilities: [CAPABILITY.toolsOnly] },
};

export interface FakeHostOptions {
  /** Besides these, a server gets scratch directories as `HOOMAN_STATE` and `HOOMAN_ATTACHMENTS`. */
  readonly env?: Readonly<Record<string, string>>;
  /** `hooman` (the default) has every extension, `base` none, `claude` is Claude Code, `tools` does not listen. */
  readonly kind?: keyof typeof KINDS;
  /** The server's state. Pass one host's to the next to test a restart. */
  readonly records?: Map<string, unknown>;
  /** The default is true. */
  readonly acks?: boolean;
  /** With false, every write to the records fails. */
  readonly stores?: boolean;
  /** How long to wait for anything. The default is 20 s. */
  readonly timeoutMs?: number;
}

/** An answer to an approval or a question. */
export type FakeAnswer = toHost.AskParams & { behavior?: string };
type Given<Params, Key extends keyof Params> = Partial<Params> & Pick<Params, Key>;

/**
 * A host for a channel's tests. It checks all that the server sends, and `close` throws if any of it was wrong.
 *
 * ```ts
 * const host = await FakeHost.start(serve, { env: { ACME_TOKEN: "test" } });
 * const event = await host.nextEvent();
 * await host.reply({ text: "Hello", meta: event.meta });
 * await host.close();
 * ```
 */
export class FakeHost {
  /** Every event received, repeats included. */
  readonly events: toHost.EventParams[] = [];
  readonly answers: FakeAnswer[] = [];
  readonly statuses: toHost.StatusParams[] = [];
  readonly records: Map<string, unknown>;
  /** Whether events are acknowledged as they arrive. */
  acks: boolean;
  /** Whether writes to the records succeed. */
  stores: boolean;
  /** For what the methods here do not cover: `request`, `until`, `stderr` and `faults`. */
  readonly peer: Peer;
  /** The server's answer to `initialize`. */
  introduction!: Introduction;
  readonly #directory = mkdtempSync(join(tmpdir(), "hooman-fake-host-"));
  readonly #taken = { events: 0, answers: 0 };

  private constructor(server: ServerUnderTest, options: FakeHostOptions) {
    const { kind = "hooman", records = new Map(), acks = true, stores = true, timeoutMs = 20_000 } = options;
    this.records = records;
    this.stores = stores;
    this.acks = acks && kind === "hooman";
    const scratch = {
      HOOMAN_STATE: join(this.#directory, "state"),
      HOOMAN_ATTACHMENTS: join(this.#directory, "files"),
    };
    this.peer = new Peer(server, { ...scratch, ...options.env }, timeoutMs, (method, params) =>
      this.#receive(method, params),
    );
  }

  /** Starts the server and shakes hands with it. */
  static async start(server: ServerUnderTest, options: FakeHostOptions = {}): Promise<FakeHost> {
    const host = new FakeHost(server, options);
    const { name, capabilities } = KINDS[options.kind ?? "hooman"];
    try {
      host.introduction = await host.#call("initialize", introductionSchema, {
        protocolVersion: "2025-11-25",
        clientInfo: { name, version: "0.0.0" },
        capabilities: { experimental: Object.fromEntries(capabilities.map((key) => [key, {}])) },
      });
    } catch (error) {
      await host.kill();
      throw host.peer.faults.length > 0 ? new Error(host.peer.faults.join("\n")) : error;
    }
    host.notify("notifications/initialized", {});
    return host;
  }

  /** The first event that this has not returned yet. */
  async nextEvent(): Promise<toHost.EventParams> {
    const index = this.#taken.events++;
    return this.peer.until("an event", () => this.events[index]);
  }

  async nextAnswer(): Promise<FakeAnswer> {
    const index = this.#taken.answers++;
    return this.peer.until("an answer", () => this.answers[index]);
  }

  /** Waits until the latest status is `state`. */
  status(state: toHost.StatusParams["state"]): Promise<toHost.StatusParams> {
    return this.peer.until(`the status ${state}`, () =>
      this.statuses.slice(-1).find((last) => last.state === state),
    );
  }

  notify(method: string, params: object): void {
    this.peer.send({ method, params });
  }

  ack(...ids: string[]): void {
    this.notify(METHOD.ack, { ids });
  }

  /** Makes one attempt. If the server refuses, it rejects with an `RpcError`. */
  async reply(params: Given<toServer.ReplyParams, "text" | "meta">): Promise<void> {
    await this.peer.request(METHOD.reply, { reply_id: randomUUID(), kind: "answer", ...params });
  }

  progress(params: toServer.ProgressParams): void {
    this.notify(METHOD.progress, params);
  }

  /** Returns the request's id. */
  askPermission(params: Given<toServer.PermissionRequestParams, "meta">): string {
    const options = [
      { id: "allow_once", label: "Allow" },
      { id: "allow_always", label: "Always" },
      { id: "deny", label: "Deny" },
    ];
    const tool = {
      tool_name: "files__delete",
      description: "Deletes a file",
      input_preview: '{"path":"a.txt"}',
    };
    return this.#ask(METHOD.permissionRequest, { ...tool, options, ...params });
  }

  askQuestion(params: Given<toServer.AskRequestParams, "question" | "meta">): string {
    return this.#ask(METHOD.askRequest, { options: [], ...params });
  }

  resolve(request_id: string, outcome: Outcome): void {
    this.notify(METHOD.resolved, { request_id, outcome });
  }

  pair(params: toServer.PairParams): Promise<PairResult> {
    return this.#call(METHOD.pair, pairResultSchema, params);
  }

  async listTools(): Promise<ListedTool[]> {
    return (await this.#call("tools/list", toolListSchema, {})).tools;
  }

  async callTool(
    name: string,
    input: object = {},
    _meta?: object,
  ): Promise<{ text: string; isError: boolean }> {
    const { content, isError } = await this.#call("tools/call", toolResultSchema, {
      name,
      arguments: input,
      _meta,
    });
    return { text: content.map(({ text }) => text).join("\n"), isError };
  }

  /** Stops the server, and throws if it broke the protocol. */
  async close(): Promise<void> {
    await this.stop();
    if (this.peer.faults.length > 0) throw new Error(this.peer.faults.join("\n"));
  }

  /** Closes the server's input, and throws unless the server then ends. */
  async stop(): Promise<void> {
    this.peer.link.end();
    const ending = this.peer.until("the server's end", () => this.peer.ended || undefined);
    await ending.finally(() => this.kill());
  }

  /** Ends the server with no chance to tidy up. */
  async kill(): Promise<void> {
    await this.peer.link.kill();
    await rm(this.#directory, { recursive: true, force: true, maxRetries: 3 });
  }

  #ask(method: string, params: { request_id?: string } & Record<string, unknown>): string {
    const { request_id = randomUUID() } = params;
    this.notify(method, { ...params, request_id });
    return request_id;
  }

  async #call<T>(method: string, schema: z.ZodType<T>, params: object): Promise<T> {
    const result = schema.safeParse(await this.peer.request(method, params));
    if (!result.success) throw new Error(`${method}: ${faultsOf(result.error, "result").join("; ")}`);
    return result.data;
  }

  #receive(method: string, params: unknown): object | undefined {
    try {
      return this.#handle(method, params);
    } catch (error) {
      if (!(error instanceof z.ZodError)) throw error;
      this.peer.faults.push(...faultsOf(error, "params").map((fault) => `${method}: ${fault}`));
      return undefined;
    }
  }

  #handle(method: string, params: unknown): object | undefined {
    switch (method) {
      case METHOD.event:
      case METHOD.claudeEvent: {
        const event = toHost.eventSchema.parse(params);
        this.events.push(event);
        if (this.acks && event.id !== undefined) this.ack(event.id);
        return {};
      }
      case METHOD.permission:
        return void this.answers.push(toHost.permissionSchema.parse(params));
      case METHOD.claudePermission:
        return void this.answers.push(toHost.claudePermissionSchema.parse(params));
      case METHOD.ask:
        return void this.answers.push(toHost.askSchema.parse(params));
      case METHOD.status:
        return void this.statuses.push(toHost.statusSchema.parse(params));
      case METHOD.stateGet:
        return { value: this.records.get(toHost.stateGetSchema.parse(params).key) };
      case METHOD.stateList: {
        const { prefix, limit, after } = toHost.stateListSchema.parse(params);
        const all = [...this.records]
          .filter(([key]) => key.startsWith(prefix) && (after === undefined || key > after))
          .sort(([a], [b]) => (a < b ? -1 : 1));
        if (limit === undefined) return { records: all };
        // A host may give fewer than were asked for, and this one does.
        const records = all.slice(0, Math.min(limit, PAGE));
        return { records, next: records.length < all.length ? records.at(-1)?.[0] : undefined };
      }
      case METHOD.stateWrite:
        if (!this.stores) return undefined;
        for (const [key, value] of Object.entries(toHost.stateWriteSchema.parse(params).changes)) {
          if (value === null) this.records.delete(key);
          else this.records.set(key, value);
        }
        return {};
      default:
        if (/(hooman|claude)\//.test(method))
          this.peer.faults.push(`${method} is not a method that a server sends.`);
        return method === "ping" ? {} : undefined;
    }
  }
}
