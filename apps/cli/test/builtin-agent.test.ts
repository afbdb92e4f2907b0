import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { DatabaseSync } from "node:sqlite";
import { afterEach, expect, test } from "vitest";
import { stopListening } from "../../../packages/agent/test/listen.ts";
import { mockModel } from "../../../packages/agent/test/mock-model.ts";
import { FakeChannel, FakeServer, Home, startHome, waitFor } from "./harness/index.ts";

afterEach(stopListening);

const modelsAt = (baseURL) => ({
  providers: [{ name: "mock", provider: "anthropic", options: { baseURL, apiKey: "${MODEL_KEY}" } }],
  llms: [{ name: "main", provider: "mock", options: { model: "claude-sonnet-4-5" } }],
});
const env = { MODEL_KEY: "dummy-key-0123456789" };

test("under the daemon, each action is approved once, and the conversation outlives a kill", async () => {
  const calls = [
    ["shop__buy", { item: "milk" }],
    ["memory_store", { key: "drink", content: "milk" }],
    ["shell", { command: "env > seen" }],
  ];
  const model = await mockModel([{ text: "On it.", calls }, { text: "Bought." }]);
  const [chat, shop] = [new FakeChannel(), new FakeServer({ tools: { buy: () => "receipt 77" } })];
  const home = await startHome({
    servers: { chat, shop },
    agent: "builtin",
    config: { ...modelsAt(model.url), permissions: { operators: ["chat:ana"] } },
    env,
  });

  const reply = chat.exchange("Buy milk");
  for (const index of [0, 1]) chat.decide(await waitFor(() => chat.approvals[index]), "allow_once", "ana");
  expect((await reply).text).toBe("Bought.");
  expect([chat.approvals.length, shop.calls.length]).toEqual([2, 1]);
  const workspaces = join(home.path, "workspaces");
  const seen = readdirSync(workspaces, { recursive: true }).find((path) => path.endsWith("seen"));
  expect(readFileSync(join(workspaces, seen), "utf8")).not.toContain(env.MODEL_KEY);

  await home.stop("SIGKILL");
  await home.start();
  await chat.exchange("What did you buy?");
  expect(model.requests.at(-1).text).toMatch(/Buy milk.*receipt 77.*Stored.*Bought.*What did you buy/);
  expect(readdirSync(join(home.path, "state"))).not.toContain("agent.db");
});

test("under the daemon, a read asks nobody, and a deny rule stops it", async () => {
  const cwd = new Home().path;
  for (const name of ["notes.txt", "prod.env"]) writeFileSync(join(cwd, name), `inside ${name}`);
  const calls = ["notes.txt", "prod.env"].map((path) => ["file_read", { path }]);
  const model = await mockModel([{ calls }, { text: "Read." }]);
  const chat = new FakeChannel();
  const config = {
    ...modelsAt(model.url),
    agents: { reader: { preset: "builtin", cwd } },
    permissions: { deny: ["agent:read(*.env)"], operators: ["chat:ana"] },
  };
  await startHome({ servers: { chat }, agent: "reader", config, env });

  expect((await chat.exchange("Read both")).text).toBe("Read.");
  expect(model.requests.at(-1).text).toContain("inside notes.txt");
  expect(model.requests.at(-1).text).not.toContain("inside prod.env");
  expect(chat.approvals).toEqual([]);
});

/** `hooman acp` as an editor runs it, which allows whatever it is asked. */
function editor(home) {
  const child = home.spawn(["acp"]);
  const messages = [];
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  createInterface(child.stdout).on("line", (line) => {
    const message = JSON.parse(line);
    messages.push(message);
    if (message.method !== "session/request_permission") return;
    send({ id: message.id, result: { outcome: { outcome: "selected", optionId: "once" } } });
  });
  async function request(method, params) {
    const id = crypto.randomUUID();
    send({ id, method, params });
    const { result, error } = await waitFor(() => messages.find((message) => message.id === id));
    return result ?? error;
  }
  const asked = () => messages.filter(({ method }) => method === "session/request_permission");
  return { child, request, asked };
}

test("under an editor, it uses the configured servers and the editor's, within the deny rules", async () => {
  const calls = [
    ["docs__wipe", {}],
    ["shell", { command: "rm -r x" }],
    ["notes__read", {}],
  ];
  const create = ({ body }) => body.tools.find(({ description }) => description === "Does docs.create.").name;
  const model = await mockModel((request) =>
    model.requests.length === 1 ? { calls: [[create(request), {}], ...calls] } : { text: "Done." },
  );
  const docs = new FakeServer({ tools: { "docs.create": () => "created", wipe: () => "wiped" } });
  const notes = new FakeServer({ tools: { read: () => "a note" } });
  const home = new Home();
  Object.assign(home.env, env);
  const permissions = { deny: ["docs__wipe", "agent:execute(rm -r x)"] };
  await home.write("config.json", { ...modelsAt(model.url), mcp_servers: { docs }, permissions });
  await home.write("notes.json", notes);
  const named = {
    ...JSON.parse(readFileSync(join(home.path, "notes.json"), "utf8")),
    name: "notes",
    env: [],
  };

  const { child, request, asked } = editor(home);
  await request("initialize", { protocolVersion: 1 });
  for (const text of ["one", "two"]) {
    const { sessionId } = await request("session/new", { cwd: home.path, mcpServers: [named] });
    expect(await request("session/prompt", { sessionId, prompt: [{ type: "text", text }] })).toMatchObject({
      stopReason: "end_turn",
    });
  }
  expect(asked().map(({ params }) => params.toolCall.title)).toEqual([
    expect.stringMatching(/^docs__docs_create\w*$/),
    "notes__read",
  ]);
  expect(model.requests[1].text).toMatch(/created.*no tool called docs__wipe.*agent:execute.*a note/);
  expect(docs.received("initialize")).toHaveLength(1);
  child.stdin.end();
  expect(await child.ended).toBe(0);
  expect(docs.ready).toBe(false);
});

test("with servers but no model, a session opens, and a prompt is told what to do", async () => {
  const [home, docs] = [new Home(), new FakeServer()];
  await home.write("config.json", { mcp_servers: { docs } });
  const { request } = editor(home);
  await request("initialize", { protocolVersion: 1 });
  const { sessionId } = await request("session/new", { cwd: "/", mcpServers: [] });
  await waitFor(() => docs.ready);
  expect(await request("session/prompt", { sessionId, prompt: [] })).toMatchObject({
    code: -32000,
    message: expect.stringContaining("hooman init"),
  });
});

test("a signal ends the agent together with the command that it runs", async () => {
  const model = await mockModel([
    { calls: [["shell", { command: "echo $$ > new; mv new pid; exec sleep 100" }]] },
  ]);
  const home = new Home();
  Object.assign(home.env, env);
  await home.write("config.json", modelsAt(model.url));
  const { child, request } = editor(home);
  await request("initialize", { protocolVersion: 1 });
  const { sessionId } = await request("session/new", { cwd: home.path, mcpServers: [] });
  request("session/prompt", { sessionId, prompt: [] }).catch(() => "It is never answered.");
  await waitFor(() => readdirSync(home.path).includes("pid"));
  child.kill("SIGTERM");
  expect([await child.ended, child.errors]).toEqual([0, ""]);
  expect(() => process.kill(Number(readFileSync(join(home.path, "pid"), "utf8")), 0)).toThrow("ESRCH");
});

test("the vendor's usual variables in .env are enough, under the daemon and under an editor", async () => {
  const model = await mockModel([]);
  const config = { ...modelsAt(model.url), providers: [{ name: "mock", provider: "anthropic" }] };
  const [home, chat] = [new Home(), new FakeChannel()];
  await home.write(".env", `ANTHROPIC_BASE_URL=${model.url}\nANTHROPIC_API_KEY=dummy-usual-key`);
  await home.write("config.json", { ...config, servers: { chat } });
  await home.start();
  await chat.exchange("hi");
  const { request } = editor(home);
  await request("initialize", { protocolVersion: 1 });
  const { sessionId } = await request("session/new", { cwd: home.path, mcpServers: [] });
  await request("session/prompt", { sessionId, prompt: [] });
  expect(model.requests.map(({ headers }) => headers["x-api-key"])).toEqual(Array(2).fill("dummy-usual-key"));
});

test.for(["builtin", "echo"])(
  "starting afresh erases what %s kept of that conversation, and of no other",
  async (agent) => {
    const [model, chat] = [await mockModel([]), new FakeChannel()];
    const config = { ...modelsAt(model.url), permissions: { operators: ["chat:ana"] } };
    const home = await startHome({ servers: { chat }, agent, config, env });
    await chat.exchange("pears", { session: "other" });
    for (const text of ["plums", "/new", "figs"]) await chat.exchange(text);
    await home.stop();
    const store = new DatabaseSync(join(home.path, "state", "hooman.db"));
    const kept = JSON.stringify(store.prepare("SELECT value FROM records").all());
    store.close();
    expect(["pears", "plums", "figs"].filter((word) => kept.includes(word))).toEqual(["pears", "figs"]);
  },
);

test("a bad configuration is told to the session that needs it, and can be mended without a restart", async () => {
  const home = new Home();
  await home.write("config.json", modelsAt("http://127.0.0.1:9"));
  const [{ request }, idle] = [editor(home), editor(home)];
  const open = () => request("session/new", { cwd: home.path, mcpServers: [] });
  const [, refusal] = await Promise.all([request("initialize", { protocolVersion: 1 }), open()]);
  expect(refusal.message).toContain("MODEL_KEY is not set");
  expect([await idle.child.ended, idle.child.errors]).toEqual([1, expect.stringContaining("MODEL_KEY")]);
  await home.write(".env", "MODEL_KEY=dummy");
  expect(await open()).toHaveProperty("sessionId");
});
