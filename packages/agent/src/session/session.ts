import { isAbsolute } from "node:path";
import type {
  AgentContext,
  ContentBlock,
  PromptResponse,
  ResumeSessionRequest,
} from "@agentclientprotocol/sdk";
import { RPC_CODE } from "@hooman/core";
import { fileTools, shellTool } from "@hooman/toolbox";
import { memoryTools } from "@hooman/toolbox/memory";
import * as z from "zod";
import { fail } from "../errors.ts";
import { defaultLlm } from "../models/resolve-model.ts";
import type { AgentOptions, SessionResources } from "../options.ts";
import { type AgentTool, ownTool } from "../tools/agent-tool.ts";
import { findProxy, proxyServers } from "../tools/proxy-servers.ts";
import { type ToolServers, textOf } from "../tools/tool-servers.ts";
import type { TurnSession } from "../turn/turn-session.ts";
import type { History } from "./history.ts";
import { type SessionConfig, setOption } from "./session-config.ts";
import { Updates } from "./updates.ts";

/** What `session/new`, `session/load` and `session/resume` have in common. */
export type OpenRequest = Omit<ResumeSessionRequest, "sessionId">;

export interface SessionHost {
  readonly options: AgentOptions;
  readonly client: AgentContext;
  /** Whether the client keeps the agent's state, as only the daemon does. */
  readonly keepsState: boolean;
}

const metaPrompt = z.union([z.string(), z.object({ append: z.string() }).transform(({ append }) => append)]);

/** One open session: its history, its tools, what the client chose, and at most one running turn. */
export class Session implements TurnSession {
  readonly history: History;
  readonly options: AgentOptions;
  readonly client: AgentContext;
  readonly updates: Updates;
  readonly hosted: boolean;
  readonly instructions: string;
  readonly ownTools: readonly AgentTool[];
  readonly servers: ToolServers | undefined;
  readonly allowed = new Set<string>();
  config: SessionConfig;
  #turn: { readonly abort: AbortController; readonly ended: Promise<unknown> } | undefined;

  static async open(history: History, opening: OpenRequest, host: SessionHost): Promise<Session> {
    const { cwd, mcpServers = [], additionalDirectories = [] } = opening;
    if (![cwd, ...additionalDirectories].every(isAbsolute)) {
      fail("A session's directories must be absolute.", RPC_CODE.invalidParams);
    }
    const { options: given, keepsState } = host;
    const explain = (error: Error): never => fail(error.message);
    const options = { ...given, ...(await given.reload?.().catch(explain)) };
    const config: SessionConfig = {
      mode: "agent",
      model: defaultLlm(options),
      effort: "default",
      yolo: "off",
    };
    const proxy = keepsState ? findProxy(mcpServers) : undefined;
    const resources = proxy
      ? { servers: proxyServers(proxy) }
      : await options.provide?.(mcpServers, cwd).catch(explain);
    return new Session(history, opening, {
      ...host,
      ...resources,
      options,
      config,
      hosted: proxy !== undefined,
    });
  }

  private constructor(
    history: History,
    { cwd, additionalDirectories = [], systemPrompt, _meta }: OpenRequest,
    parts: SessionHost & SessionResources & Pick<Session, "config" | "hosted">,
  ) {
    const { options, memory, guard = (tool) => tool } = parts;
    this.history = history;
    this.options = options;
    this.client = parts.client;
    this.updates = new Updates(parts.client, history.id);
    this.config = parts.config;
    this.hosted = parts.hosted;
    this.servers = parts.servers;
    this.ownTools = [
      shellTool({ cwd, env: options.env }),
      ...fileTools({ roots: [cwd, ...additionalDirectories], closed: options.closed }),
      ...(memory ? memoryTools({ store: memory }) : []),
    ].map((tool) => ownTool(guard(tool), this.hosted));
    const fromClient = [textOf(systemPrompt?.content ?? []), metaPrompt.safeParse(_meta?.systemPrompt).data];
    this.instructions = [parts.instructions, ...fromClient].filter(Boolean).join("\n\n");
  }

  /** An editor's options are saved, except `yolo`. The daemon sets its own whenever it opens the session. */
  async setOption(id: string, value: string | boolean): Promise<void> {
    this.config = setOption(this.config, this.options, id, value);
    const { yolo, ...kept } = this.config;
    if (!this.hosted) await this.history.saveConfig(kept);
  }

  async restoreConfig(): Promise<void> {
    const { model, ...kept } = await this.history.loadConfig();
    const known = this.options.llms.find((llm) => llm.name === model);
    this.config = { ...this.config, ...kept, model: known?.name ?? this.config.model };
  }

  async prompt(prompt: readonly ContentBlock[], withdrawn: AbortSignal): Promise<PromptResponse> {
    const earlier = this.#turn;
    if (earlier && !earlier.abort.signal.aborted) {
      fail("A turn is running in this session: cancel it or wait.", RPC_CODE.invalidRequest);
    }
    const abort = new AbortController();
    const signal = AbortSignal.any([abort.signal, withdrawn]);
    const running = this.#run(prompt, signal, earlier?.ended);
    this.#turn = { abort, ended: Promise.allSettled([running]) };
    try {
      return await running;
    } finally {
      if (this.#turn?.abort === abort) this.#turn = undefined;
    }
  }

  /** `earlier` is a cancelled turn that may still be writing its end. */
  async #run(
    prompt: readonly ContentBlock[],
    signal: AbortSignal,
    earlier: unknown,
  ): Promise<PromptResponse> {
    // The AI SDK loads here, with the first prompt.
    const [{ Turn }] = await Promise.all([import("../turn/turn.ts"), earlier]);
    // Two windows of an editor can have one session open.
    if (!this.hosted) await this.history.reload();
    return new Turn(this, signal).run(prompt).finally(() => this.updates.flush());
  }

  cancel(): void {
    this.#turn?.abort.abort();
  }

  async close(): Promise<void> {
    this.cancel();
    await this.#turn?.ended;
    await this.servers?.close();
  }
}
