import { isAbsolute } from "node:path";
import type {
  AgentContext,
  ContentBlock,
  PromptResponse,
  ResumeSessionRequest,
} from "@agentclientprotocol/sdk";
import { RPC_CODE } from "@hooman/core";
import * as z from "zod";
import { fail } from "../errors.ts";
import type { AgentOptions, SessionResources } from "../options.ts";
import { defaultLlm } from "../providers/resolve-model.ts";
import { ownTool } from "../tools/agent-tool.ts";
import { ownTools } from "../tools/own-tools.ts";
import { findProxy, proxyServers } from "../tools/proxy-servers.ts";
import { textOf } from "../tools/tool-servers.ts";
import { Steers } from "../turn/steers.ts";
import type { TurnSession } from "../turn/turn-session.ts";
import { restrictionsIn } from "./confinement.ts";
import type { History } from "./history.ts";
import { setOption } from "./session-config.ts";
import { Updates } from "./updates.ts";

/** What `session/new`, `session/load` and `session/resume` have in common. */
export type OpenRequest = Omit<ResumeSessionRequest, "sessionId">;

/** One open session, with at most one running turn. */
export interface Session extends TurnSession {
  /** An editor's options are saved, except `yolo`. The daemon sets its own whenever it opens the session. */
  setOption(id: string, value: string | boolean): Promise<void>;
  prompt(prompt: readonly ContentBlock[], withdrawn: AbortSignal): Promise<PromptResponse>;
  /** Adds to the running turn. Resolves to false if there is none, or it ends before its next step. */
  steer(prompt: readonly ContentBlock[]): Promise<boolean>;
  cancel(): void;
  close(): Promise<void>;
}

const metaPrompt = z.union([z.string(), z.object({ append: z.string() }).transform(({ append }) => append)]);

/** `keepsState` is whether the client keeps the agent's state, as only the daemon does. */
export async function openSession(
  history: History,
  { cwd, mcpServers = [], additionalDirectories = [], systemPrompt, _meta }: OpenRequest,
  { client, keepsState, ...given }: AgentOptions & { client: AgentContext; keepsState: boolean },
): Promise<Session> {
  if (![cwd, ...additionalDirectories].every(isAbsolute)) {
    fail("A session's directories must be absolute.", RPC_CODE.invalidParams);
  }
  const restrictions = restrictionsIn(_meta);
  const explain = (error: Error): never => fail(error.message);
  const options = { ...given, ...(await given.reload?.().catch(explain)) };
  const { model: savedModel, ...saved } = await history.loadConfig();
  const model = options.llms.find(({ name }) => name === savedModel)?.name ?? defaultLlm(options);
  const proxy = keepsState ? findProxy(mcpServers) : undefined;
  const hosted = proxy !== undefined;
  const resources: SessionResources = proxy
    ? { servers: proxyServers(proxy) }
    : ((await options.provide?.(mcpServers, cwd).catch(explain)) ?? {});
  const { instructions, memory, servers, guard = (tool) => tool } = resources;
  const tools = await ownTools([cwd, ...additionalDirectories], options, restrictions, memory);
  const fromClient = [textOf(systemPrompt?.content ?? []), metaPrompt.safeParse(_meta?.systemPrompt).data];
  let turn: { readonly abort: AbortController; readonly ended: Promise<unknown> } | undefined;

  /** `earlier` is a cancelled turn that may still be writing its end. */
  async function run(
    prompt: readonly ContentBlock[],
    signal: AbortSignal,
    earlier: unknown,
  ): Promise<PromptResponse> {
    // Loaded with the first prompt, so that the agent starts quickly.
    const [{ runTurn }] = await Promise.all([import("../turn/turn.ts"), earlier]);
    // Two windows of an editor can have one session open.
    if (!hosted) await history.reload();
    return runTurn(session, prompt, signal).finally(() => session.updates.flush());
  }

  const session: Session = {
    history,
    options,
    client,
    hosted,
    servers,
    updates: new Updates(client, history.id),
    instructions: [instructions, ...fromClient].filter(Boolean).join("\n\n"),
    ownTools: tools.map((tool) => ownTool(guard(tool), hosted)),
    steers: new Steers(),
    allowed: new Set(),
    modelNotes: new Map(),
    config: { mode: "agent", effort: "default", yolo: "off", ...saved, model },
    async setOption(id, value) {
      session.config = setOption(session.config, options, id, value);
      const { yolo, ...kept } = session.config;
      if (!hosted) await history.saveConfig(kept);
    },
    prompt(prompt, withdrawn) {
      if (turn && !turn.abort.signal.aborted) {
        fail("A turn is running in this session: cancel it or wait.", RPC_CODE.invalidRequest);
      }
      const abort = new AbortController();
      const running = run(prompt, AbortSignal.any([abort.signal, withdrawn]), turn?.ended).finally(() => {
        session.steers.decline();
        if (turn?.abort === abort) turn = undefined;
      });
      turn = { abort, ended: Promise.allSettled([running]) };
      return running;
    },
    steer: async (prompt) => turn !== undefined && !turn.abort.signal.aborted && session.steers.add(prompt),
    cancel: () => turn?.abort.abort(),
    async close() {
      session.cancel();
      await turn?.ended;
      await servers?.close();
    },
  };
  return session;
}
