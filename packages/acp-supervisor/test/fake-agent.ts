// An ACP agent that does what each prompt says. The prompt's text ends in a JSON list of steps, and
// FAKE_AGENT holds its quirks. It writes everything it receives to a journal.
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

export interface Quirks {
  /** Its first start takes a while, and a process that starts meanwhile fails. */
  setsUpOnce?: boolean;
  name?: string;
  capabilities?: object;
  /** It advertises steering, and answers with this outcome. */
  steers?: string;
  /** What it returns with each session. */
  offer?: object;
  /** By method: never answer, die, or answer with an error. */
  faults?: Record<string, "hang" | "crash" | { code: number; message: string; data?: unknown }>;
  /** Answers these methods only once the file of that name exists. */
  gates?: Record<string, string>;
}

export type Step =
  | { say: string }
  | { update: object }
  | { raw: string }
  /** To stdout, with no line break. */
  | { print: string }
  /** To stderr. */
  | { log: string }
  | { flood: number }
  /** Says the response as JSON. */
  | { request: string; params: object }
  | { until: string }
  | { wait: "for a cancel" | "for ever" }
  /** Steps for after the turn has ended. */
  | { later: Step[] }
  | { crash: true }
  | { result: object }
  | { error: object };

const quirks: Quirks = JSON.parse(process.env.FAKE_AGENT ?? "{}");
const send = (message: object) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const update = (sessionId: string, update: object) =>
  send({ method: "session/update", params: { sessionId, update } });
const say = (sessionId: string, text: string) =>
  update(sessionId, { sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
const waiting = new Map<string, (value: unknown) => void>();
const arrival = (key: string) => new Promise((resolve) => waiting.set(key, resolve));

async function until(file: string) {
  while (!existsSync(file)) await new Promise((resolve) => setTimeout(resolve, 10));
}

async function prompt(sessionId: string, text: string) {
  const cancelled = arrival(sessionId);
  for (const step of JSON.parse(text.split("\n").at(-1) ?? "") as Step[]) {
    if ("say" in step) say(sessionId, step.say);
    else if ("update" in step) update(sessionId, step.update);
    else if ("flood" in step) say(sessionId, "x".repeat(step.flood));
    else if ("raw" in step) console.log(step.raw);
    else if ("print" in step) process.stdout.write(step.print);
    else if ("log" in step) console.error(step.log);
    else if ("until" in step) await until(step.until);
    else if ("later" in step) void prompt(sessionId, JSON.stringify(step.later));
    else if ("crash" in step) process.kill(process.pid, "SIGKILL");
    else if ("result" in step) return step.result;
    else if ("error" in step) throw step.error;
    else if ("request" in step) {
      const id = randomUUID();
      send({ id, method: step.request, params: { sessionId, ...step.params } });
      say(sessionId, JSON.stringify(await arrival(id)));
    } else {
      await (step.wait === "for ever" ? arrival("never") : cancelled);
      return { stopReason: "cancelled" };
    }
  }
  return { stopReason: "end_turn" };
}

async function answer(method: string, params: { sessionId: string; prompt: { text: string }[] }) {
  const fault = quirks.faults?.[method];
  if (fault === "hang") await arrival("never");
  if (fault === "crash") process.exit(3);
  if (fault) throw fault;
  if (quirks.gates?.[method]) await until(quirks.gates[method]);
  switch (method) {
    case "initialize": {
      if (quirks.setsUpOnce && !existsSync("set-up")) {
        mkdirSync("setting-up");
        await new Promise((resolve) => setTimeout(resolve, 500));
        mkdirSync("set-up");
      }
      const able = { mcpCapabilities: { http: true }, sessionCapabilities: { resume: {}, close: {} } };
      return {
        protocolVersion: 1,
        agentInfo: { name: quirks.name },
        _meta: quirks.steers && { steering: { supported: true } },
        agentCapabilities: quirks.capabilities ?? able,
      };
    }
    case "session/new": {
      const sessionId = randomUUID();
      writeFileSync(sessionId, "");
      return { sessionId, ...quirks.offer };
    }
    case "session/load":
    case "session/resume":
      if (!existsSync(params.sessionId)) throw { code: -32002, message: "Resource not found" };
      if (method === "session/load") say(params.sessionId, "replayed");
      return quirks.offer ?? {};
    case "session/prompt":
      return prompt(params.sessionId, params.prompt[0]?.text ?? "");
    case "_session/steering":
      return { outcome: quirks.steers };
    default:
      return {};
  }
}

process.chdir(process.env.FAKE_HOME ?? ".");
createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params, result, error } = JSON.parse(line);
  const start = method === "initialize" ? { env: process.env, args: process.argv.slice(2) } : {};
  appendFileSync("journal", `${JSON.stringify({ pid: process.pid, method, params, result, ...start })}\n`);
  if (!method) waiting.get(id)?.(result ?? { error });
  else if (method === "session/cancel") waiting.get(params.sessionId)?.(undefined);
  else {
    answer(method, params).then(
      (result) => send({ id, result }),
      (error) => send({ id, error }),
    );
  }
});
