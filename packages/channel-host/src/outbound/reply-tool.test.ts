import { METHOD } from "@hooman/channel-protocol";
import { expect, test } from "vitest";
import { BASE, speaking, stage } from "../../test/stage.ts";

const origin = { server: "chat", user: "ana", session: "42", thread: "t1" };
const named = (name: string) => ({ ...BASE, serverInfo: { name } });
const claude = (properties: object) => ({
  ...speaking("claude/channel"),
  tools: [{ name: "reply", inputSchema: { properties } }],
});

test.each([
  [named("tgfmcp"), "telegram_send_message", { chatId: "42", text: "r" }],
  [named("slackxmcp"), "slack_send_message", { channelId: "42", threadTs: "t1", text: "r" }],
  [named("wappmcp"), "whatsapp_send_message", { chatId: "42", text: "r" }],
  [claude({ chat_id: {}, text: {} }), "reply", { chat_id: "42", text: "r" }],
  [claude({ chat_id: { type: "integer" } }), "reply", { chat_id: 42, text: "r" }],
  [claude({ text: {} }), "reply", { text: "r" }],
])(
  "built-in reply tool %# delivers, and the same call by an agent is a plain post",
  async (view, name, given) => {
    const { host, server, outbox } = stage(view);
    outbox.add("r", "42", { origin });
    await host.drain(10_000);
    expect(server.got("tools/call")).toEqual([{ name, arguments: given }]);
    expect(host.chatPost(origin, { server: "chat", tool: name, arguments: given })).toEqual({
      text: "r",
      plain: true,
    });
  },
);

test("a configured reply tool wins over a built-in one, and a change takes effect on refresh", async () => {
  let name = "send";
  const settings = () => ({ replyTool: { name, text: "body", args: { room: "session" as const } } });
  const { host, server, outbox } = stage(named("tgfmcp"), { settings });
  name = "post";
  host.refresh();
  outbox.add("r", "42", { attachments: ["/private/report.pdf"] });
  await host.drain(10_000);
  const body = "r\n\n(This channel cannot carry the file report.pdf.)";
  expect(server.got("tools/call")).toEqual([{ name: "post", arguments: { room: "42", body } }]);
});

test.each([
  ["jiraxmcp, which would hear its own comments", named("jiraxmcp"), { session: "a" }, false],
  ["an event without the chat that the tool needs", named("tgfmcp"), {}, false],
  ["a one-way Claude Code channel", speaking("claude/channel"), {}, false],
  [
    "a Claude Code channel that has not listed its tools yet",
    { capabilities: { tools: {}, experimental: { "claude/channel": {} } } },
    {},
    true,
  ],
])("whether replies are taken: %s", async (_, view, meta, takesReplies) => {
  const { host, server, stored } = stage(view);
  for (const method of [METHOD.event, METHOD.claudeEvent]) server.send({ content: "", meta }, method);
  await host.close();
  expect(stored).toMatchObject([{ takesReplies }]);
});

test("a long reply is cut between characters, and goes on from the part that failed", async () => {
  const { server, outbox } = stage(named("tgfmcp"));
  const text = `${"a".repeat(4095)}😀${"b".repeat(3000)}\n${"c".repeat(2000)}`;
  const posted: string[] = [];
  server.respond = (params) => {
    if (server.got("tools/call").length === 2)
      return { isError: true, content: [{ type: "text", text: "429" }] };
    posted.push((params.arguments as { text: string }).text);
    return { content: [] };
  };
  outbox.add("r", "42", { text });
  await expect.poll(() => outbox.waiting).toEqual([]);
  expect(posted.join("")).toBe(text.replace("\n", ""));
  expect(posted.map((part) => part.isWellFormed() && part.length <= 4096)).toEqual([true, true, true]);
});

test.each([
  [
    { channelId: "42", text: "x" },
    { text: "x", plain: true },
  ],
  [
    { channelId: "42", text: "x", blocks: [] },
    { text: "x", plain: false },
  ],
  [{ channelId: "43", text: "x" }, undefined],
  [{ channelId: ["42"], text: "x" }, undefined],
  [{ channelId: "42", threadTs: "t2", text: "x" }, undefined],
  [{ text: "x" }, undefined],
  [{ channelId: "42", text: 1 }, undefined],
])("an agent's call with %j is read as %j", (given, post) => {
  const { host } = stage(named("slackxmcp"));
  const call = { server: "chat", tool: "slack_send_message", arguments: given };
  expect(host.chatPost(origin, call)).toEqual(post);
  expect(host.chatPost(origin, { ...call, server: "other" })).toBeUndefined();
  expect(host.chatPost(origin, { ...call, tool: "slack_delete_message" })).toBeUndefined();
});

test("Claude Code's reply_to is free, but files are not", () => {
  const { host } = stage(claude({ chat_id: {} }));
  const plain = (extra: object) =>
    host.chatPost(origin, {
      server: "chat",
      tool: "reply",
      arguments: { chat_id: "42", text: "x", ...extra },
    })?.plain;
  expect([plain({ reply_to: "7" }), plain({ files: ["/home/me/.ssh/id"] })]).toEqual([true, false]);
});

test("a server that takes replies may name its own posting tool, which only agents use", async () => {
  const tool = { name: "send", text: "body", args: { room: "session" } };
  const { host, server, outbox } = stage({
    capabilities: { experimental: { "hooman/channel/reply": { tool } } },
  });
  outbox.add("r", "42");
  await host.drain(10_000);
  expect([server.got(METHOD.reply).length, server.got("tools/call")]).toEqual([1, []]);
  const call = { server: "chat", tool: "send", arguments: { room: "42", body: "x" } };
  expect(host.chatPost(origin, call)).toEqual({ text: "x", plain: true });
});

test("a reply waits until a Claude Code channel has said how its tool addresses a chat", async () => {
  const { host, server, outbox } = stage({
    capabilities: { tools: {}, experimental: { "claude/channel": {} } },
  });
  outbox.add("r", "42");
  await host.drain(10_000);
  server.view = { ...server.view, ...claude({ chat_id: {} }) };
  server.emit("catalogue", "chat");
  await expect
    .poll(() => server.got("tools/call"))
    .toEqual([{ name: "reply", arguments: { chat_id: "42", text: "r" } }]);
});

test("a reply tool that the server does not list is reported", () => {
  const settings = () => ({ replyTool: { name: "sendd", text: "body" } });
  const { problems } = stage({ ...BASE, tools: [{ name: "list" }, { name: "send" }] }, { settings });
  expect(problems).toEqual([expect.stringMatching(/no tool "sendd".*such as "send"/)]);
});

test.each([
  [named("slackxmcp"), "*bold* &lt;!channel&gt; @ann `@code`"],
  [named("wappmcp"), "*bold* <!channel> @ann `@code`"],
  [named("tgfmcp"), "bold <!channel> @\u2060ann @code"],
  [{ ...claude({}), serverInfo: { name: "telegram" } }, "bold <!channel> @\u2060ann @code"],
  [claude({}), "**bold** <\u2060!channel> @ann `@code`"],
])(
  "an answer, and an agent's own post, are in the platform's markup and ping nobody (%#)",
  async (view, written) => {
    const { host, server, outbox } = stage(view);
    const text = "**bold** <!channel> @ann `@code`";
    outbox.add("r", "42", { text });
    await host.drain(10_000);
    const [{ name }] = server.got("tools/call");
    await host.forAgents(server).request("chat", "tools/call", { name, arguments: { text } }, {});
    expect(server.got("tools/call").map((call) => call.arguments.text)).toEqual([written, written]);
  },
);

test("a configured tool's format and length are kept to", async () => {
  const settings = () => ({ replyTool: { name: "send", text: "body", format: "slack", maxLength: 100 } });
  const { host, server, outbox } = stage(BASE, { settings });
  outbox.add("r", "42", { text: `**${"a".repeat(60)} ${"b".repeat(60)}**` });
  await host.drain(10_000);
  const bodies = server.got("tools/call").map((call) => call.arguments.body.trim());
  expect(bodies).toEqual([`*${"a".repeat(60)}*`, `*${"b".repeat(60)}*`]);
});

test.each([
  ["slackxmcp", "slack_reply_to_message", { channelId: "42", threadTs: "t1" }, true],
  ["slackxmcp", "slack_reply_to_message", { channelId: "42", threadTs: "t2" }, undefined],
  ["tgfmcp", "telegram_reply_to_message", { chatId: "42", messageId: 7 }, true],
  ["wappmcp", "whatsapp_reply_to_message", { messageId: "t1" }, true],
  ["wappmcp", "whatsapp_reply_to_message", { messageId: "of another chat" }, undefined],
  ["wappmcp", "whatsapp_reply_to_message", { messageId: "t1", chatId: "43" }, undefined],
])("whether %s's %s with %j is a reply to the chat: %s", (name, tool, address, plain) => {
  const { host } = stage(named(name));
  expect(host.chatPost(origin, { server: "chat", tool, arguments: { ...address, text: "x" } })?.plain).toBe(
    plain,
  );
});

test.each([
  [named("slackxmcp"), "## Incoming Slack Messages\n\nAnswer by tool.\n\n## Targeting\n\nKeep this."],
  [
    { tools: [{ name: "slack_send_message" }] },
    "## Slack Message Formatting\n\nNo Markdown.\n## Targeting\nKeep this.",
  ],
  [claude({}), "Whatever they should see goes through the reply tool. Keep this.\nYou must call reply."],
])("an agent is not told to reply by a tool that the host replies through (%#)", (view, instructions) => {
  const { host, server } = stage({ ...view, instructions });
  const [shown] = host.forAgents(server).list();
  expect(shown.instructions).toMatch(/^Your answer is delivered[^\n]*\n\n(## Targeting\s+)?Keep this.$/);
});

test("the instructions of any other server are passed on as they are", () => {
  const instructions = "Use the reply tool to answer an email.";
  const { host, server } = stage({ capabilities: { tools: {} }, tools: [{ name: "reply" }], instructions });
  expect(host.forAgents(server).list()).toMatchObject([{ instructions }]);
});
