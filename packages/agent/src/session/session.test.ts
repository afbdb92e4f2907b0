import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SqliteMemory } from "@hooman/toolbox/memory";
import { expect, test } from "vitest";
import { fakeProxy } from "../../test/fake-proxy.ts";
import { startAgent } from "../../test/start-agent.ts";
import { chunks, hostRecords, scratch } from "../../test/test-client.ts";
import type { ToolServers } from "../index.ts";

const toolNames = (body: { tools: { function: { name: string } }[] }) =>
  body.tools.map((tool) => tool.function.name);

test("load replays a session, and list, close and delete know it", async () => {
  const agent = await startAgent([{ thought: "Hmm.", calls: [["file_list", {}]] }, { text: "Nothing." }]);
  await agent.say("What is here?");
  const { sessionId, cwd } = agent;
  const later = await agent.restart("session/load");
  expect(later.updates.map((update) => update.sessionUpdate)).toEqual([
    "user_message_chunk",
    "agent_thought_chunk",
    "tool_call",
    "agent_message_chunk",
  ]);
  expect(chunks(later.updates, "agent_message_chunk")).toBe("Nothing.");
  const list = async (cwd?: string) => (await later.agent.request("session/list", { cwd })).sessions;
  expect(await list(cwd)).toMatchObject([{ sessionId, cwd, title: "What is here?" }]);
  expect(await list("/elsewhere")).toEqual([]);

  await later.agent.request("session/close", { sessionId });
  await expect(later.say("hi")).rejects.toMatchObject({ code: -32002 });
  await later.agent.request("session/delete", { sessionId });
  expect(await list()).toEqual([]);
  await expect(agent.restart()).rejects.toMatchObject({ code: -32002 });
});

test("a session that was never prompted is listed while it is open, and can be reopened", async () => {
  const { agent, sessionId, restart } = await startAgent([]);
  expect((await agent.request("session/list", {})).sessions).toMatchObject([{ sessionId }]);
  await agent.request("session/close", { sessionId });
  expect((await agent.request("session/list", {})).sessions).toEqual([]);
  expect((await (await restart()).say("hi")).text).toBe("Done.");
});

test("a prompt right behind a cancel waits for that turn, and one beside a running turn is refused", async () => {
  const agent = await startAgent([{ text: "Half", ending: "hang" }]);
  const first = agent.say("one");
  await expect.poll(() => agent.updates).not.toEqual([]);
  await expect(agent.say("too soon")).rejects.toThrow("A turn is running");
  const [, { text }] = await Promise.all([agent.cancel(), agent.say("two")]);
  expect([(await first).stopReason, text]).toEqual(["cancelled", "Done."]);
  expect(agent.requests[1]?.text).toMatch(/one.*Half.*two/);
});

test("a mode that is set the older way is announced as a config option", async () => {
  const { agent, sessionId, updates } = await startAgent([]);
  await agent.request("session/set_mode", { sessionId, modeId: "ask" });
  expect(updates).toMatchObject([{ configOptions: [{ id: "mode", currentValue: "ask" }, {}, {}, {}] }]);
});

test("two processes that take turns on one session lose none of it", async () => {
  const first = await startAgent([]);
  const second = await first.restart();
  for (const [index, text] of ["one", "two", "three"].entries())
    await (index === 1 ? second : first).say(text);
  expect(first.requests[2]?.text).toMatch(/"one".*"two".*"three"/);
});

test("sessions run side by side and share nothing", async () => {
  const agent = await startAgent(({ body }) => ({
    text: `${body.messages.length}:${body.messages.at(-1).content}`,
  }));
  const other = await agent.agent.request("session/new", { cwd: agent.cwd, mcpServers: [] });
  await Promise.all([
    agent.say("a"),
    agent.agent.request("session/prompt", { ...other, prompt: [{ type: "text", text: "b" }] }),
  ]);
  expect((await agent.say("c")).text).toBe("4:c");
});

test("the history is valid if the process dies in the middle of a call", async () => {
  const command = "touch started; sleep 100";
  const agent = await startAgent([
    {
      calls: [
        ["file_list", {}],
        ["shell", { command }],
      ],
    },
  ]);
  agent.say("go").catch(() => "It ends with the test.");
  await expect.poll(() => existsSync(join(agent.cwd, "started"))).toBe(true);
  await (await agent.restart()).say("again");
  expect(agent.requests[1]?.body.messages.slice(3)).toMatchObject([
    { tool_call_id: "call_1_0", content: "[The directory is empty]" },
    { tool_call_id: "call_1_1", content: expect.stringContaining("may or may not have taken effect") },
    { role: "user", content: "again" },
  ]);
});

test("what a step writes does not grow with the history, and deleting leaves nothing", async () => {
  const stored = hostRecords();
  const sizes: number[] = [];
  const write: typeof stored.write = (changes) => {
    sizes.push(JSON.stringify(changes).length);
    return stored.write(changes);
  };
  const agent = await startAgent([], { records: { ...stored, write } });
  for (let turn = 0; turn < 15; turn++) await agent.say("x".repeat(200));
  expect(sizes).toHaveLength(31);
  expect(Math.max(...sizes)).toBeLessThan((sizes[3] as number) + 20);
  await agent.agent.request("session/delete", { sessionId: agent.sessionId });
  expect(await stored.list("")).toEqual([]);
});

test("an editor's choices outlive a restart, except yolo", async () => {
  const agent = await startAgent([]);
  await expect(agent.set("mode", "wild")).rejects.toThrow('There is no mode "wild": use agent, ask.');
  for (const [id, value] of Object.entries({ mode: "ask", model: "other-model", yolo: "true" }))
    await agent.set(id, value);
  await agent.say("hi");
  expect(agent.requests[0]?.body.model).toBe("other-model");
  const { configOptions } = (await agent.restart()).reopened;
  expect(configOptions?.map((option) => option.currentValue)).toEqual(["ask", "other", "default", "off"]);
});

test("under the daemon, tools and instructions come from it alone, and it decides the proxied calls", async () => {
  const proxy = await fakeProxy(["memory_store", "jira__get"]);
  const stateFile = join(scratch(), "agent.db");
  const agent = await startAgent(
    [
      {
        calls: [
          ["jira__get", { id: 1 }],
          ["memory_store", {}],
          ["shell", { command: "env" }],
        ],
      },
    ],
    {
      records: hostRecords(),
      options: { stateFile, provide: () => expect.unreachable() },
      session: { mcpServers: proxy.mcpServers, _meta: { systemPrompt: "Triage only." } },
    },
  );
  await agent.say("hi");
  expect(proxy.calls.map((call) => call.name)).toEqual(["jira__get", "memory_store"]);
  expect(agent.asked.map(({ toolCall }) => toolCall)).toMatchObject([
    { kind: "execute", rawInput: { command: "env" } },
  ]);
  const { body, text } = agent.requests[1] ?? {};
  expect(body.messages[0].content).toMatch(/Triage only.\n\nBe brief in tickets.$/);
  expect(toolNames(body)).not.toContain("memory_recall");
  expect(text).toContain("PATH=");
  expect(text).not.toContain("HOOMAN_MODELS");
  expect(existsSync(stateFile)).toBe(false);
});

test("under an editor, it has its own memory and asks before a server's tool, whatever its schema", async () => {
  const calls: string[] = [];
  const tools = [
    { name: "shell", annotations: { readOnlyHint: true } },
    { name: "1password__get", inputSchema: { oneOf: [{ properties: { id: { type: "string" } } }] } },
  ];
  const servers: ToolServers = {
    list: async () => ({ tools, instructions: "" }),
    call: async (name) => ({ content: [], structuredContent: { count: calls.push(name) } }),
    close: async () => void calls.push("closed"),
  };
  const memory = new SqliteMemory(join(scratch(), "memory.db"));
  const agent = await startAgent(
    [
      {
        calls: [
          ["t1_shell", {}],
          ["memory_store", { key: "k", content: "tea" }],
        ],
      },
    ],
    { options: { provide: async () => ({ memory, servers, instructions: "Be kind." }) } },
  );
  writeFileSync(join(agent.cwd, "AGENTS.md"), "Use tabs.");
  await agent.say("hi");
  await agent.agent.request("session/close", { sessionId: agent.sessionId });
  expect([calls, agent.asked.length]).toEqual([["shell", "closed"], 1]);
  expect(await memory.recall("local", "tea", 1)).toHaveLength(1);
  const { body } = agent.requests[1] ?? {};
  expect(body.messages[0].content).toMatch(/Be kind.*Use tabs/s);
  expect(body.messages[3].content).toBe('{"count":1}');
  expect(body.tools.at(-1).function).toEqual({
    name: "t1_1password__get",
    parameters: { type: "object", properties: { id: { type: "string" } } },
  });
});

test("among hundreds of tools the model carries only those that it has found", async () => {
  const names = Array.from({ length: 300 }, (_, n) => `shop__get_item_${n}`);
  const proxy = await fakeProxy([...names, "workspace__docs_create", "ask_user"]);
  const agent = await startAgent(
    [{ calls: [["tool_search", { query: "create a doc" }]] }, { calls: [["workspace__docs_create", {}]] }],
    { records: hostRecords(), session: { mcpServers: proxy.mcpServers } },
  );
  await agent.say("hi");
  await (await agent.restart()).say("hi");
  const [before, ...after] = agent.requests.map(({ body }) => toolNames(body).slice(7));
  expect(before).toEqual(["ask_user", "tool_search"]);
  expect(after).toEqual(Array(3).fill(["ask_user", "tool_search", "workspace__docs_create"]));
  expect(agent.requests[0]?.text).toContain("302 more: file, shop, workspace.");
  expect(proxy.calls).toHaveLength(1);
});

test("in ask mode, a proxied tool that may change something is hidden and blocked, but a question is not", async () => {
  const proxy = await fakeProxy(["shop__buy", "ask_user"]);
  const agent = await startAgent(
    [
      {
        calls: [
          ["shop__buy", {}],
          ["ask_user", {}],
        ],
      },
    ],
    {
      records: hostRecords(),
      session: { mcpServers: proxy.mcpServers },
    },
  );
  await agent.set("mode", "ask");
  await agent.say("hi");
  expect(toolNames(agent.requests[0]?.body)).toEqual([
    "file_read",
    "file_list",
    "file_search",
    "web_fetch",
    "ask_user",
  ]);
  expect(proxy.calls.map((call) => call.name)).toEqual(["ask_user"]);
});
