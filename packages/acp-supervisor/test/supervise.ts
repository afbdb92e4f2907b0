import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Attachment, Records } from "@hooman/core";
import { onTestFinished } from "vitest";
import {
  AcpSupervisor,
  type AgentEntry,
  type AgentHost,
  type AgentSession,
  type Equipment,
  type Limits,
  type SessionRequest,
  type TurnUpdate,
} from "../src/index.ts";
import type { Quirks, Step } from "./fake-agent.ts";

export const FAKE_AGENT = fileURLToPath(new URL("fake-agent.ts", import.meta.url));
export const origin = { server: "chat", user: "ana", session: "a" };
const never = new AbortController().signal;

interface SetUp extends Quirks {
  entry?: AgentEntry;
  host?: Partial<AgentHost>;
  /** By conversation, what it gets beyond the usual. */
  equipment?: Record<string, Partial<Equipment>>;
  limits?: Partial<Limits>;
  env?: Record<string, string>;
  owner?: string;
}

/** A supervisor with one fake agent, named "fake", that ends with the test. */
export function supervise({ entry: extra, host, equipment, limits, owner, env = {}, ...quirks }: SetUp = {}) {
  const home = mkdtempSync(join(tmpdir(), "supervisor-"));
  const tokens = new Set<string>();
  const problems: string[] = [];
  const stored = new Map<string, Map<string, unknown>>();
  let serial = 0;
  const entry = (quirks: Quirks): AgentEntry => ({
    command: process.execPath,
    args: [FAKE_AGENT],
    ...extra,
    env: { FAKE_HOME: home, FAKE_AGENT: JSON.stringify(quirks), ...extra?.env },
  });
  const records = (name: string): Records => {
    const values = stored.get(name) ?? new Map();
    stored.set(name, values);
    return {
      get: async (key) => values.get(key),
      list: async (prefix) => [...values].filter(([key]) => key.startsWith(prefix)),
      async write(changes) {
        for (const [key, value] of Object.entries(changes)) values.set(key, value);
      },
    };
  };
  const supervisor = new AcpSupervisor({
    agents: { fake: entry(quirks) },
    env,
    limits,
    owner,
    host: {
      async equip({ conversation }) {
        const token = `token-${++serial}`;
        tokens.add(token);
        return {
          directory: join(home, conversation),
          proxy: { url: "http://127.0.0.1:1/mcp", token },
          instructions: "Be brief.",
          release: () => tokens.delete(token),
          ...equipment?.[conversation],
        };
      },
      permit: async () => false,
      ask: async () => ({ kind: "nobody" }),
      records,
      ...host,
    },
  });
  supervisor.on("problem", (_, problem) => problems.push(problem));
  onTestFinished(async () => {
    await supervisor.close();
    rmSync(home, { recursive: true, force: true });
  });

  const attempt = (request: Partial<SessionRequest> = {}, signal = never) =>
    supervisor.open({ agent: "fake", conversation: "a", origin, isolated: false, ...request }, signal);
  const journal = () => {
    const text = existsSync(join(home, "journal")) ? readFileSync(join(home, "journal"), "utf8") : "";
    return text
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  };
  return {
    supervisor,
    home,
    tokens,
    problems,
    attempt,
    journal,
    got: (method: string) => journal().filter((message) => message.method === method),
    touch: (file: string) => writeFileSync(join(home, file), ""),
    become: (quirks: Quirks) => supervisor.configure({ fake: entry(quirks) }),
    async open(request?: Partial<SessionRequest>) {
      const opening = await attempt(request);
      if (opening.state !== "open") throw new Error(opening.reason);
      return opening.session;
    },
  };
}

export function run(
  session: AgentSession,
  steps: Step[],
  { signal = never, updates = [] as TurnUpdate[], attachments = [] as Attachment[] } = {},
) {
  return session.prompt(
    { origin, text: JSON.stringify(steps), attachments },
    (update) => updates.push(update),
    signal,
  );
}

export function select(id: string, category: string, values: string[]) {
  return {
    id,
    category,
    type: "select",
    currentValue: values[0],
    options: values.map((value) => ({ value, name: value })),
  };
}

export function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
