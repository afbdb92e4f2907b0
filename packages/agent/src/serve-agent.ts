import {
  type AgentConnection,
  agent,
  type ClientCapabilities,
  type NewSessionRequest,
  PROTOCOL_VERSION,
  RequestError,
  type ResumeSessionRequest,
  type ResumeSessionResponse,
  type SessionConfigOption,
  type Stream,
} from "@agentclientprotocol/sdk";
import type { Records } from "@hooman/core";
import * as z from "zod";
import type { AgentOptions } from "./options.ts";
import { History } from "./session/history.ts";
import { replay } from "./session/replay.ts";
import type { OpenRequest, Session } from "./session/session.ts";
import { configOptions, MODES } from "./session/session-config.ts";
import { offersState, openRecords } from "./state/open-records.ts";
import { supersede } from "./state/supersede.ts";

export interface ServedAgent {
  /** Resolves when the connection has ended and every session's commands and servers have been stopped. */
  readonly closed: Promise<void>;
  close(): void;
}

const CAPABILITIES = {
  loadSession: true,
  promptCapabilities: { image: true, embeddedContext: true },
  mcpCapabilities: { http: true, sse: true },
  sessionCapabilities: {
    list: {},
    resume: {},
    close: {},
    delete: {},
    additionalDirectories: {},
    systemPrompt: {},
  },
  _meta: { "hooman/confinement": true },
};

const steeringSchema = z.object({
  sessionId: z.string(),
  prompt: z.array(z.object({ type: z.literal("text"), text: z.string() })).min(1),
});

/**
 * Serves the built-in agent to one ACP client, for any number of sessions.
 *
 * @example
 * await serveAgent(stdioStream(process.stdin, process.stdout), {
 *   version: "1.0.0",
 *   stateFile: "sessions.db",
 *   env: process.env,
 *   providers: [{ name: "local", provider: "ollama" }],
 *   llms: [{ name: "small", provider: "local", options: { model: "qwen3" } }],
 * }).closed;
 */
export function serveAgent(stream: Stream, options: AgentOptions): ServedAgent {
  const sessions = new Map<string, Session>();
  let capabilities: ClientCapabilities | undefined;
  let opening: Promise<Records> | undefined;

  function records(): Promise<Records> {
    opening ??= openRecords(connection, capabilities, options.stateFile);
    return opening;
  }

  function find(sessionId: string): Session {
    const session = sessions.get(sessionId);
    if (!session) throw RequestError.sessionNotFound(sessionId);
    return session;
  }

  async function open(history: History, request: OpenRequest): Promise<Session> {
    const { openSession } = await import("./session/session.ts");
    const host = { ...options, client: connection.client, keepsState: offersState(capabilities) };
    const session = await openSession(history, request, host);
    // While its servers started, the client may have left or opened the same session again.
    const unwanted = connection.signal.aborted ? session : sessions.get(history.id);
    sessions.set(history.id, session);
    await unwanted?.close();
    return session;
  }

  async function create(request: NewSessionRequest): Promise<Session> {
    const history = new History(await records(), crypto.randomUUID(), request.cwd);
    const session = await open(history, request);
    try {
      await supersede(await records(), request, history.id, erase);
      // The daemon replaces a session that was never prompted. An editor expects to find it again.
      if (!session.hosted) await history.append([]);
      return session;
    } catch (error) {
      await close(history.id);
      throw error;
    }
  }

  async function reopen(request: ResumeSessionRequest): Promise<Session> {
    const { sessionId, cwd } = request;
    // One that is still open starts over too, since the request may name other servers.
    await close(sessionId);
    const history = await History.read(await records(), sessionId, cwd);
    if (!history) throw RequestError.sessionNotFound(sessionId);
    return open(history, request);
  }

  async function close(sessionId: string): Promise<void> {
    const session = sessions.get(sessionId);
    await session?.close();
    if (sessions.get(sessionId) === session) sessions.delete(sessionId);
  }

  async function erase(sessionId: string): Promise<void> {
    await close(sessionId);
    await History.erase(await records(), sessionId);
  }

  function offer({
    config,
    options,
  }: Session): ResumeSessionResponse & { configOptions: SessionConfigOption[] } {
    return {
      configOptions: configOptions(config, options, Boolean(capabilities?.session?.configOptions?.boolean)),
      modes: { currentModeId: config.mode, availableModes: MODES },
    };
  }

  const connection: AgentConnection = agent({ name: "hooman" })
    .onRequest("initialize", ({ params }) => {
      capabilities = params.clientCapabilities;
      const agentInfo = { name: "hooman", title: "Hooman", version: options.version };
      return {
        protocolVersion: PROTOCOL_VERSION,
        agentInfo,
        agentCapabilities: CAPABILITIES,
        authMethods: [],
        _meta: { steering: { supported: true } },
      };
    })
    .onRequest("session/new", async ({ params }) => {
      const session = await create(params);
      return { sessionId: session.history.id, ...offer(session) };
    })
    .onRequest("session/resume", async ({ params }) => offer(await reopen(params)))
    .onRequest("session/load", async ({ params }) => {
      const session = await reopen(params);
      for (const update of replay(session.history)) await session.updates.send(update);
      return offer(session);
    })
    .onRequest("session/list", async ({ params }) => History.list(await records(), params, sessions))
    .onRequest("session/close", ({ params }) => close(params.sessionId))
    .onRequest("session/delete", ({ params }) => erase(params.sessionId))
    .onRequest("session/set_mode", async ({ params }) => {
      const session = find(params.sessionId);
      await session.setOption("mode", params.modeId);
      // The mode is a config option too, and a client may show both.
      await session.updates.send({
        sessionUpdate: "config_option_update",
        configOptions: offer(session).configOptions,
      });
    })
    .onRequest("session/set_config_option", async ({ params }) => {
      const session = find(params.sessionId);
      await session.setOption(params.configId, params.value);
      return { configOptions: offer(session).configOptions };
    })
    .onRequest("session/prompt", ({ params, signal }) => find(params.sessionId).prompt(params.prompt, signal))
    .onRequest("_session/steering", steeringSchema, async ({ params }) => ({
      outcome: (await find(params.sessionId).steer(params.prompt)) ? "injected" : "promptRequired",
    }))
    .onNotification("session/cancel", ({ params }) => sessions.get(params.sessionId)?.cancel())
    .connect(stream);

  return {
    closed: connection.closed.then(
      async () => void (await Promise.allSettled([...sessions.keys()].map(close))),
    ),
    close: () => connection.close(),
  };
}
