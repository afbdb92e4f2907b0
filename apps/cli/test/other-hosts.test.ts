// Channels that were written for other hosts, played from their wire formats.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FakeAgent, FakeChannel, FakeServer, startHome, waitFor } from "./harness/index.ts";

const posts = (server) => server.calls.map((call) => call.arguments);
const older = (name, tools) => new FakeChannel({ name, tools, features: ["permission"] });

test("a Claude Code channel is heard, asked and answered in its own dialect", async () => {
  const chat = new FakeServer({
    experimental: { "claude/channel": {}, "claude/channel/permission": {} },
    tools: { reply: () => "sent" },
  });
  const inputSchema = {
    type: "object",
    properties: { chat_id: { type: "string" }, text: { type: "string" } },
  };
  chat.handlers["tools/list"] = () => ({ tools: [{ name: "reply", inputSchema }] });
  const agent = new FakeAgent(async (turn) => `allowed: ${await turn.permit("ls")}`);
  await startHome({ servers: { chat }, agent });

  const meta = { chat_id: "77", message_id: "m5", user: "ana", user_id: "42" };
  chat.notify("notifications/claude/channel", { content: "list the files", meta });
  const request = await waitFor(() => chat.received("notifications/claude/channel/permission_request")[0]);
  expect(request).toMatchObject({ request_id: expect.stringMatching(/^[a-km-z]{5}$/), input_preview: "ls" });
  chat.notify("notifications/claude/channel/permission", {
    request_id: request.request_id,
    behavior: "allow",
  });

  await expect.poll(() => posts(chat)).toEqual([{ chat_id: "77", text: "allowed: true" }]);
  expect(agent.turns[0].origin).toEqual({ server: "chat", user: "42", session: "77" });
  expect(agent.turns[0].text).toContain("m5");
});

test("text that the agent both posts and returns arrives once, also if its own post fails", async () => {
  let failures = 0;
  const delivered = [];
  const telegram = older("tgfmcp", {
    telegram_send_message({ text }) {
      if (failures-- > 0) throw new Error("502 Bad Gateway");
      delivered.push(text);
      return "sent";
    },
  });
  const agent = new FakeAgent(async ({ content }) => {
    failures = content === "second" ? 1 : 0;
    if (content !== "third")
      await agent.turns.at(-1).call("telegram__telegram_send_message", { chatId: "7", text: content });
    return content;
  });
  await startHome({ servers: { telegram }, agent });

  for (const content of ["first", "second", "third"]) telegram.say(content, { session: 7 });
  await waitFor(() => delivered.includes("third"));
  expect([delivered, telegram.approvals]).toEqual([["first", "second", "third"], []]);
});

test("an older server gets a request that it can show, and its nameless answer approves a tool", async () => {
  const slack = older("slackxmcp", { slack_send_message: () => "sent" });
  const agent = new FakeAgent(async (turn) => {
    await turn.call("slack__slack_send_message", { channelId: "C2", text: "elsewhere" });
    return (await turn.call("ask_user", { question: "Anything else?" })).text;
  });
  await startHome({ servers: { slack }, agent });

  slack.say("tell C2", { session: "C1", thread: "1.5" });
  const request = await waitFor(() => slack.approvals[0]);
  expect(request).toMatchObject({
    request_id: expect.stringMatching(/^[a-z]{1,40}$/),
    description: expect.stringMatching(/\S/),
    input_preview: "channelId: C2\ntext: elsewhere",
    meta: { session: "C1" },
  });
  slack.decide(request, "allow_once");
  await expect
    .poll(() => posts(slack))
    .toEqual([
      { channelId: "C2", text: "elsewhere" },
      { channelId: "C1", threadTs: "1.5", text: expect.stringContaining("no user available") },
    ]);
});

test("through tgfmcp, a tap approves an operator's shell in their private chat, and not in a group", async () => {
  const telegram = older("tgfmcp", { telegram_send_message: () => "sent" });
  const agent = new FakeAgent(async (turn) => `allowed: ${await turn.permit("ls")}`);
  await startHome({ servers: { telegram }, agent, config: { permissions: { operators: ["telegram:41"] } } });

  for (const [index, session] of ["-1009", "41"].entries()) {
    telegram.say("list the files", { session, user: "41" });
    telegram.decide(await waitFor(() => telegram.approvals[index]), "allow_always");
    await waitFor(() => telegram.calls[index]);
  }
  expect(posts(telegram)).toEqual([
    { chatId: "-1009", text: "allowed: false" },
    { chatId: "41", text: "allowed: true" },
  ]);
});

test("an event that comes before the handshake has ended is answered through a configured tool", async () => {
  const chat = older("homemade", { send: () => "sent" });
  chat.entry = { replyTool: { name: "send", text: "body", args: { room: "session" } } };
  const { initialize } = chat.handlers;
  chat.handlers.initialize = () => {
    chat.say("early", { session: "lobby" });
    return initialize();
  };
  await startHome({ servers: { chat } });
  await expect.poll(() => posts(chat)).toEqual([{ room: "lobby", body: "re: early" }]);
});

test("jiraxmcp's facts reach the agent, a path in its payload is not read, and nothing is posted back", async () => {
  const jira = older("jiraxmcp", { jira_add_comment: () => "added" });
  const agent = new FakeAgent();
  const home = await startHome({ servers: { jira }, agent });
  const path = join(home.path, "private.txt");
  writeFileSync(path, "not for the agent");

  jira.say("A Jira event came.", { event: { issue: { key: "OPS-7", path } }, attachments: [path] });
  jira.say("/stop");
  await waitFor(() => agent.turns[1]?.finished);
  await home.stop();
  expect(agent.turns[0].text).toContain("OPS-7");
  expect(JSON.stringify(agent.turns[0].prompt)).not.toContain("not for the agent");
  expect(jira.calls).toEqual([]);
});

test("an agent that replies by a server's tool and then says so makes one post, which pings nobody", async () => {
  const posted = [];
  const post = ({ text }) => void posted.push(text) ?? "sent";
  const slack = older("slackxmcp", { slack_send_message: post, slack_reply_to_message: post });
  const agent = new FakeAgent(async (turn) => {
    if (turn.content === "next") return "**Next** <!here>";
    const reply = { channelId: "C1", threadTs: "1.5", text: "**07:40** <!channel>" };
    await turn.call("slack__slack_reply_to_message", reply);
    return "I have replied.";
  });
  await startHome({ servers: { slack }, agent });

  slack.say("when?", { session: "C1", thread: "1.5" });
  await waitFor(() => posted[0]);
  slack.say("next", { session: "C1", thread: "1.5" });
  await waitFor(() => posted[1]);
  expect([posted, slack.approvals]).toEqual([["*07:40* &lt;!channel&gt;", "*Next* &lt;!here&gt;"], []]);
});
