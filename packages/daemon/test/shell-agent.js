// An ACP agent with no model, which does what a message's last fenced line says:
// `run COMMAND` asks first, `sneak COMMAND` does not, and `call TOOL JSON` or `request METHOD JSON` uses the tool proxy.
// `say TEXT` answers with that text, and `show prompt` with the whole prompt.
// With `--history` it keeps a transcript in its home under its directory's path, as real agents do, and resumes only
// with that. `history all` answers with the lines that it has been sent before.
import { exec } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

const sessions = new Map();
const awaited = new Map();
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const update = (sessionId, update) => send({ method: "session/update", params: { sessionId, update } });

function isAllowed(sessionId, toolCall) {
  const id = randomUUID();
  const options = ["allow_once", "reject_once"].map((kind) => ({ optionId: kind, kind, name: kind }));
  send({ id, method: "session/request_permission", params: { sessionId, toolCall, options } });
  return new Promise((resolve) =>
    awaited.set(id, ({ outcome }) => resolve(outcome.optionId === "allow_once")),
  );
}

async function run(sessionId, command, asks) {
  const call = { toolCallId: randomUUID(), kind: "execute", title: command, rawInput: { command } };
  update(sessionId, { sessionUpdate: "tool_call", ...call });
  if (asks && !(await isAllowed(sessionId, call))) return "denied";
  const { cwd } = sessions.get(sessionId);
  const output = await new Promise((resolve) =>
    exec(command, { cwd }, (_, out, errors) => resolve(out + errors)),
  );
  update(sessionId, { sessionUpdate: "tool_call_update", toolCallId: call.toolCallId, status: "completed" });
  return output.trim() || "no output";
}

async function request(sessionId, method, params) {
  const [{ url, headers: given }] = sessions.get(sessionId).mcpServers;
  const headers = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    authorization: given[0].value,
  };
  const post = (method, params) =>
    fetch(url, { method: "POST", headers, body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }) });
  const hello = await post("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  });
  headers["mcp-session-id"] = hello.headers.get("mcp-session-id");
  return (await post(method, params)).text();
}

const keepsHistory = process.argv.includes("--history");
const transcriptOf = ({ cwd }, sessionId) =>
  join(process.env.HOME, ".history", cwd.replace(/\W/g, "-").slice(-200), sessionId);

function resume(params) {
  if (keepsHistory && !existsSync(transcriptOf(params, params.sessionId)))
    throw new Error("Session not found");
  return open(params, params.sessionId);
}

function remember(sessionId, line) {
  const transcript = transcriptOf(sessions.get(sessionId), sessionId);
  mkdirSync(dirname(transcript), { recursive: true });
  appendFileSync(transcript, `${line}\n`);
}

function open(params, sessionId = randomUUID()) {
  sessions.set(sessionId, params);
  return { sessionId };
}

const methods = {
  initialize: () => ({
    protocolVersion: 1,
    agentCapabilities: { mcpCapabilities: { http: true }, sessionCapabilities: { resume: {}, close: {} } },
  }),
  "session/new": (params) => open(params),
  "session/resume": resume,
  "session/close": () => ({}),
  async "session/prompt"({ sessionId, prompt }) {
    const [, verb, rest] = /(\w+) (.*)\n`+(?:\nEvent data: .*)?$/.exec(prompt[0].text);
    const [name, json] = rest.split(/ (.*)/);
    const uses = {
      call: () => request(sessionId, "tools/call", { name, arguments: JSON.parse(json) }),
      request: () => request(sessionId, name, JSON.parse(json)),
      say: () => rest,
      show: () => prompt[0].text,
      history: () => readFileSync(transcriptOf(sessions.get(sessionId), sessionId), "utf8").trim(),
    };
    const text = await (uses[verb]?.() ?? run(sessionId, rest, verb === "run"));
    if (keepsHistory) remember(sessionId, `${verb} ${rest}`);
    update(sessionId, { sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
    return { stopReason: "end_turn" };
  },
};

createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params, result } = JSON.parse(line);
  if (method === undefined) awaited.get(id)(result);
  else if (id !== undefined) {
    try {
      send({ id, result: await methods[method](params) });
    } catch ({ message }) {
      send({ id, error: { code: -32603, message } });
    }
  }
});
