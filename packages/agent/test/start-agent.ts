import { join } from "node:path";
import type { NewSessionRequest } from "@agentclientprotocol/sdk";
import { type AgentOptions, serveAgent } from "../src/index.ts";
import { mockModel, type Routes, type Script, WIRES, type Wire } from "./mock-model.ts";
import { type ClientOptions, connectClient, scratch } from "./test-client.ts";

export const API_KEY = "dummy-key-0123456789";

export interface Setup extends ClientOptions {
  wire?: Wire;
  /** A kind of provider in the place of the wire's own. */
  kind?: string;
  routes?: Routes;
  llm?: Record<string, unknown>;
  options?: Partial<AgentOptions>;
  session?: Partial<NewSessionRequest>;
}

/** The agent with one open session, on a mock model that plays `script`. */
export async function startAgent(script: Script, setup: Setup = {}) {
  const { url, requests, refused } = await mockModel(script, setup.routes);
  const { provider, model, ...api } = WIRES[setup.wire ?? "compatible"];
  const options: AgentOptions = {
    version: "1",
    stateFile: join(scratch(), "agent.db"),
    env: { PATH: process.env.PATH, HOOMAN_MODELS: API_KEY },
    providers: [
      {
        name: "mock",
        provider: setup.kind ?? provider,
        options: { apiKey: API_KEY, baseURL: `${url}/v1`, ...api },
      },
    ],
    llms: [
      { name: "other", provider: "mock", options: { model: "other-model" } },
      { name: "main", provider: "mock", options: { model, ...setup.llm }, default: true },
    ],
    ...setup.options,
  };
  const place = { cwd: scratch(), mcpServers: [], ...setup.session };
  const connect = () => connectClient((stream) => serveAgent(stream, options), setup);
  const client = await connect();
  const { sessionId, configOptions } = await client.agent.request("session/new", place);

  const bind = (client: Awaited<ReturnType<typeof connect>>) => ({
    ...client,
    say: (input: Parameters<typeof client.say>[1]) => client.say(sessionId, input),
    set: (configId: string, value: string) =>
      client.agent.request("session/set_config_option", { sessionId, configId, value }),
    cancel: () => client.agent.notify("session/cancel", { sessionId }),
  });
  /** The same session in a new agent. The old one is left as it is, like a process that was killed. */
  async function restart(method: "session/resume" | "session/load" = "session/resume") {
    const next = await connect();
    const reopened = await next.agent.request(method, { sessionId, ...place });
    return { ...bind(next), reopened };
  }
  return { ...bind(client), sessionId, configOptions, cwd: place.cwd, requests, refused, restart };
}
