import { randomUUID } from "node:crypto";
import {
  type AgentConnection,
  agent,
  type McpServer,
  PROTOCOL_VERSION,
  type PromptRequest,
  type PromptResponse,
  RequestError,
  type Stream,
} from "@agentclientprotocol/sdk";
import type { Records } from "@hooman/core";
import { openRecords } from "../state/open-records.ts";
import { supersede } from "../state/supersede.ts";
import { findProxy, proxyServers } from "../tools/proxy-servers.ts";
import { type ToolServers, textOf } from "../tools/tool-servers.ts";
import { answer, HELP } from "./commands.ts";

export interface EchoOptions {
  readonly version: string;
  /** Where sessions are remembered when the client does not keep them. */
  readonly stateFile: string;
}

/** What is stored for a session. */
interface EchoRecord {
  readonly count: number;
  readonly last: string;
}

interface Session {
  readonly servers: ToolServers | undefined;
  /** Text to put before the next answer. */
  opening: string;
  count: number;
  turn?: AbortController;
}

/**
 * Serves an ACP agent that has no model. It repeats what it is told, and on request lists tools, calls one,
 * asks a question or asks for an approval, so that a set-up can be tried from end to end at no cost.
 */
export function serveEcho(stream: Stream, options: EchoOptions): AgentConnection {
  const sessions = new Map<string, Session>();
  let records: Records;

  async function close(sessionId: string): Promise<void> {
    const session = sessions.get(sessionId);
    sessions.delete(sessionId);
    session?.turn?.abort();
    await session?.servers?.close();
  }

  function open(sessionId: string, mcpServers: McpServer[] | undefined, past?: EchoRecord): void {
    const proxy = findProxy(mcpServers);
    const servers = proxy && proxyServers(proxy);
    sessions.set(sessionId, { servers, opening: past ? resumeNotice(past) : HELP, count: past?.count ?? 0 });
  }

  async function prompt({ sessionId, prompt, _meta }: PromptRequest): Promise<PromptResponse> {
    const session = sessions.get(sessionId);
    if (!session) throw RequestError.sessionNotFound(sessionId);
    session.turn = new AbortController();
    const { signal } = session.turn;
    const { client } = connection;
    const plain = _meta?.["hooman/text"];
    const text = typeof plain === "string" ? plain : textOf(prompt);
    await records.write({ [`echo/${sessionId}`]: { count: ++session.count, last: text.slice(0, 200) } });

    const reply = await answer(text, { sessionId, client, servers: session.servers, signal }).catch(
      (error: Error) => `That failed: ${error.message}`,
    );
    if (signal.aborted) return { stopReason: "cancelled" };
    const whole = session.opening && session.opening !== reply ? `${session.opening}\n\n${reply}` : reply;
    session.opening = "";
    // Word by word at first, to show streaming; the rest at once, so that a long text stays cheap.
    const words = whole.split(/(?<=\s)/, 200);
    for (const text of [...words, whole.slice(words.join("").length)].filter(Boolean)) {
      const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text } } as const;
      await client.notify("session/update", { sessionId, update });
    }
    return { stopReason: "end_turn" };
  }

  const connection: AgentConnection = agent({ name: "hooman-echo" })
    .onRequest("initialize", async ({ params }) => {
      records = await openRecords(connection, params.clientCapabilities, options.stateFile);
      return {
        protocolVersion: PROTOCOL_VERSION,
        agentInfo: { name: "hooman-echo", title: "Echo", version: options.version },
        agentCapabilities: {
          mcpCapabilities: { http: true },
          sessionCapabilities: { resume: {}, close: {} },
        },
      };
    })
    .onRequest("session/new", async ({ params }) => {
      const sessionId = randomUUID();
      await supersede(records, params, sessionId, (old) => records.write({ [`echo/${old}`]: null }));
      open(sessionId, params.mcpServers);
      return { sessionId };
    })
    .onRequest("session/resume", async ({ params: { sessionId, mcpServers } }) => {
      const past = (await records.get(`echo/${sessionId}`)) as EchoRecord | undefined;
      if (!past) throw RequestError.sessionNotFound(sessionId);
      await close(sessionId);
      open(sessionId, mcpServers, past);
      return {};
    })
    .onRequest("session/close", ({ params }) => close(params.sessionId))
    .onRequest("session/prompt", ({ params }) => prompt(params))
    .onNotification("session/cancel", ({ params }) => sessions.get(params.sessionId)?.turn?.abort())
    .connect(stream);
  void connection.closed.then(() => Promise.allSettled([...sessions.keys()].map(close)));
  return connection;
}

function resumeNotice({ count, last }: EchoRecord): string {
  const messages = count === 1 ? "1 earlier message" : `${count} earlier messages`;
  return `This session was resumed. I remember ${messages}, and the last was: ${last}`;
}
