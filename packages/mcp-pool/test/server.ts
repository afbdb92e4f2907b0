// A stdio server with no SDK, whose habits are chosen by its arguments.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const habits = new Set(process.argv.slice(2));
const seen: { method?: string; params?: unknown }[] = [];
const awaited = new Map<string, (message: unknown) => void>();
const tools = Array.from({ length: Number(process.env.TOOLS ?? 2) }, (_, n) => ({ name: `tool${n}` }));
let release = () => {};

const send = (message: object) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const never = new Promise(() => {});

function ask(method: string, params: unknown) {
  const id = `q${awaited.size}`;
  send({ id, method, params });
  return new Promise((resolve) => awaited.set(id, resolve));
}

// biome-ignore lint/suspicious/noExplicitAny: a fixture trusts its tests
type Handler = (params: any, id: number) => unknown;

const calls: Record<string, Handler> = {
  echo: (params) => params,
  freeze: () => process.kill(process.pid, "SIGSTOP"),
  env: () => process.env,
  seen: () => seen,
  hang: () => never,
  crash: () => process.exit(7),
  fail: ({ arguments: error }) => Promise.reject(error),
  report: ({ arguments: { text } }) => {
    send({ method: "notifications/message", params: { level: "error", data: text } });
    return { content: [{ type: "text", text }], isError: true };
  },
  ask: ({ arguments: { method, params } }) => ask(method, params),
  print: ({ arguments: { text } }) => console.log(text),
  complain: ({ arguments: { text } }) => console.error(text),
  huge: () => "x".repeat(33 * 1024 * 1024),
  deep: () => JSON.parse("[".repeat(201) + "]".repeat(201)),
  progress: ({ _meta }) => send({ method: "notifications/progress", params: { ..._meta, progress: 1 } }),
  add({ arguments: tool }) {
    tools.push(tool);
    send({ method: "notifications/tools/list_changed" });
  },
};

const methods: Record<string, Handler> = {
  async initialize({ protocolVersion }) {
    if (habits.has("early")) send({ method: "notifications/early", params: await ask("state/get", {}) });
    if (habits.has("slow")) {
      const released = new Promise<void>((resolve) => (release = resolve));
      console.error(`waiting ${process.pid}`);
      await released;
    }
    if (habits.has("picky") && protocolVersion !== "2025-03-26") {
      throw { code: -32602, message: "Unsupported protocol version", data: { supported: ["2025-03-26"] } };
    }
    return {
      protocolVersion: process.env.REVISION ?? protocolVersion,
      serverInfo: { name: "fixture", version: String(process.pid) },
      capabilities: {
        ...(!habits.has("toolless") && { tools: {} }),
        ...(habits.has("channel") && { experimental: { "hooman/channel": {} } }),
      },
      instructions: "Be kind.",
    };
  },
  ping: () => (habits.has("deaf") ? never : {}),
  "tools/list"({ cursor = "0" }) {
    if (habits.has("empty-cursor")) {
      if (cursor === "0") return { tools: tools.slice(0, 1), nextCursor: "" };
      return habits.has("refuses-it") ? Promise.reject({ code: -32602 }) : { tools: tools.slice(1) };
    }
    const changed = () => send({ method: "notifications/tools/list_changed" });
    if (habits.has("echo-before")) changed();
    if (habits.has("echo-after")) setImmediate(changed);
    const end = Number(cursor) + 40;
    const last = habits.has("circular") ? "0" : undefined;
    return { tools: tools.slice(Number(cursor), end), nextCursor: end < tools.length ? String(end) : last };
  },
  "tools/call": (params, id) => calls[params.name]?.(params, id),
};

process.on("SIGUSR2", () => release());
const note = (word: string) => process.env.JOURNAL && appendFileSync(process.env.JOURNAL, `${word}\n`);
note("start");
process.on(
  "exit",
  () => habits.has("farewell") && send({ method: "notifications/bye", params: { last: true } }),
);
process.on("exit", () => note("end")).on("SIGTERM", () => process.exit());

createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params, result, error } = JSON.parse(line, (_, value, { source }) =>
    // As in languages whose integers are exact.
    /^\d{16,}$/.test(source) ? JSON.rawJSON(source) : value,
  );
  if (!method) return awaited.get(id)?.({ result, error });
  seen.push({ method, params });
  if (id === undefined) return;
  try {
    send({ result: (await methods[method]?.(params, id)) ?? {}, id });
  } catch (error) {
    send({ id, error });
  }
});
