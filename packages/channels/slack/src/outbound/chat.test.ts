import { expect, onTestFinished, test, vi } from "vitest";
import { launch, start } from "../../test/start.ts";

const meta = { user: "UADA", session: "DADA" };
const working = (text: string) => ({ reply_id: "r1", state: "working", text, meta }) as const;

test("an answer grows in one message, also across a restart", async () => {
  const { slack, host } = await start();
  host.progress({ ...working("Hel"), activity: "Reading" });
  await expect.poll(() => host.records.has("draft/DADA")).toBe(true);
  expect(slack.posts).toMatchObject([{ shown: "HelReading" }]);
  await host.kill();
  const next = await launch(slack, { records: host.records });
  await next.reply({ reply_id: "r1", text: "Hello", meta });
  expect(slack.posts).toMatchObject([{ shown: "Hello" }]);
  expect(slack.callsTo(/postMessage/)).toHaveLength(1);
});

test.each([meta, { ...meta, session: "DADA:1.5" }])(
  "a post to $session is not repeated after a crash",
  async (meta) => {
    const { slack, host } = await start();
    slack.write("parent", { ts: "1.5" });
    const reply = { reply_id: "r1", text: "Hello", meta };
    slack.intercept(/postMessage/, (proceed) => proceed().finally(() => host.kill()));
    await expect(host.reply(reply)).rejects.toThrow();
    await (await launch(slack, { records: host.records })).reply(reply);
    expect(slack.posts).toMatchObject([{ shown: "Hello" }]);
  },
);

test("a notice names commands as they are typed on Slack, and an answer stays as it was written", async () => {
  const { slack, host } = await start();
  const text = "Try `/model name`, not `/new/folder` or /stop.\n\n- `/help` shows this list";
  await host.reply({ reply_id: "r1", kind: "notice", text, meta });
  await host.reply({ reply_id: "r2", kind: "answer", text, meta });
  expect(slack.posts.map(({ shown }) => shown.match(/[!/][\w/]+/g))).toEqual([
    ["!model", "/new/folder", "/stop", "!help"],
    ["/model", "/new/folder", "/stop", "/help"],
  ]);
});

test("an answer that replaced its draft stays, though the response to that was lost", async () => {
  const { slack, host } = await start();
  host.progress(working("Hel"));
  await expect.poll(() => host.records.has("draft/DADA")).toBe(true);
  slack.intercept(/update/, (proceed) => proceed().then(() => new Response("", { status: 504 })));
  await expect(host.reply({ reply_id: "r1", text: "Hello", meta })).rejects.toThrow("504");
  await host.reply({ reply_id: "r1", text: "Hello", meta });
  await host.reply({ reply_id: "r2", text: "Again", meta });
  expect(slack.posts.map(({ shown }) => shown)).toEqual(["Hello", "Again"]);
});

test("a turn that ends without an answer leaves no draft", async () => {
  const { slack, host } = await start();
  host.progress(working("Hm"));
  await expect.poll(() => slack.posts).toHaveLength(1);
  host.progress({ reply_id: "r1", state: "done", meta });
  await expect.poll(() => slack.posts).toEqual([]);
});

test("an answer arrives although somebody deleted its draft", async () => {
  const { slack, host } = await start();
  host.progress(working("Hm"));
  await expect.poll(() => slack.posts).toHaveLength(1);
  slack.messages.length = 0;
  await host.reply({ reply_id: "r1", text: "Hello", meta });
  expect(slack.posts).toMatchObject([{ shown: "Hello" }]);
});

test("an answer whose rendering Slack refuses arrives unstyled, past a draft that cannot be deleted", async () => {
  const { slack, host } = await start();
  host.progress(working("Hm"));
  await expect.poll(() => slack.posts).toHaveLength(1);
  const refusals = { update: "invalid_blocks", delete: "cant_delete_message", postMessage: "invalid_blocks" };
  for (const [method, error] of Object.entries(refusals)) {
    slack.intercept(new RegExp(method), () => Response.json({ ok: false, error }));
  }
  await host.reply({ reply_id: "r1", text: "**Hello**", meta });
  expect(slack.posts.at(-1)?.shown).toBe("Hello");
});

test("only an approver's button counts, and the answer comes below the retired buttons", async () => {
  const { slack, host } = await start();
  host.progress(working("Hm"));
  await expect.poll(() => slack.posts).toHaveLength(1);
  const request_id = host.askPermission({ meta, approvers: ["UADA"], input_preview: "echo <!channel> ```" });
  await expect.poll(() => slack.posts[0]?.shown).toContain("echo <!channel> ```");
  const [prompt] = slack.posts as [(typeof slack.posts)[0]];

  slack.tap(prompt, /Allow/, "UBOB");
  await expect.poll(() => slack.callsTo(/postEphemeral/)[0]?.body).toMatch(/user=UBOB.*not%20yours/);
  slack.tap(prompt, /Allow/);
  expect(await host.nextAnswer()).toEqual({ request_id, behavior: "allow_once", user: "UADA" });
  host.resolve(request_id, "allowed");
  await expect.poll(() => slack.posts[0]?.blocks).toHaveLength(1);
  await host.reply({ reply_id: "r1", text: "Done", meta });
  expect(slack.posts.map(({ shown }) => shown)).toEqual([expect.stringMatching(/Allowed by Ada$/), "Done"]);
});

test("a typed answer is consumed once, however often Slack delivers it", async () => {
  const { slack, host } = await start();
  host.askQuestion({ meta, question: "Which?", options: [{ id: "answer_0", label: "x".repeat(200) }] });
  await expect.poll(() => slack.posts).toHaveLength(1);
  const message = slack.say("the blue one");
  expect(await host.nextAnswer()).toMatchObject({ answer: "the blue one" });
  slack.deliver(message, 1);
  slack.say("next");
  expect((await host.nextEvent()).content).toBe("next");
});

test("a reply's files go to its thread", async () => {
  const { slack, host } = await start();
  const thread = { user: "UADA", session: "CGENERAL:1.5", thread: "1.5" };
  await host.reply({ text: "", attachments: [import.meta.filename], meta: thread });
  expect(slack.posts).toMatchObject([
    { thread_ts: "1.5", files: [{ name: "chat.test.ts", content: expect.stringContaining("vitest") }] },
  ]);
});

test("a channel that is gone ends a reply for good, and an expired token does not", async () => {
  const { slack, host } = await start();
  const gone = host.reply({ text: "a", meta: { session: "CGONE" } });
  await expect(gone).rejects.toMatchObject({
    message: expect.stringContaining("invite the app"),
    data: { permanent: true },
  });
  slack.intercept(/postMessage/, () => Response.json({ ok: false, error: "token_expired" }));
  const error = await host.reply({ text: "a", meta }).catch((thrown) => thrown);
  expect(error.message).toContain("SLACK_BOT_TOKEN");
  expect(error.data?.permanent).toBeFalsy();
});

test("many streaming answers together stay within the workspace's limit on edits", async () => {
  const { slack, host } = await start();
  let now = performance.now();
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const chats = ["DADA", "CGENERAL", "COPS"].map((session) => ({ reply_id: session, meta: { session } }));
  for (let second = 0; second < 60; second++, now += 1001) {
    for (const chat of chats) host.progress({ ...chat, state: "working", text: `After ${second} s` });
    await expect.poll(() => slack.posts).toHaveLength(3);
    await host.listTools();
  }
  for (const chat of chats) await host.reply({ ...chat, text: "Done" });
  expect(slack.posts.map(({ shown }) => shown)).toEqual(["Done", "Done", "Done"]);
  expect(slack.callsTo(/chat\.update/).length).toBeGreaterThan(3);
  expect(slack.callsTo(/chat\.update/).length).toBeLessThanOrEqual(38);
});

test("a limit on edits and deletions holds up no answer, in any chat", async () => {
  const { slack, host } = await start();
  host.progress(working("Hel"));
  await expect.poll(() => host.records.has("draft/DADA")).toBe(true);
  const limit = (seconds: string) => () =>
    new Response("", { status: 429, headers: { "retry-after": seconds } });
  slack.intercept(/update/, limit("38"));
  slack.intercept(/delete/, limit("1"));
  await host.reply({ reply_id: "r1", text: "Hello", meta });
  await host.reply({ text: "Elsewhere", meta: { session: "COPS" } });
  await expect
    .poll(() => slack.posts.map(({ shown }) => shown), { timeout: 10_000 })
    .toEqual(["Hello", "Elsewhere"]);
});

test("a file for a person goes to their direct messages", async () => {
  const { slack, host } = await start();
  await host.reply({ text: "Here", attachments: [import.meta.filename], meta: { session: "UADA" } });
  expect(slack.posts).toMatchObject([
    { channel: "DADA" },
    { channel: "DADA", files: [{ name: "chat.test.ts" }] },
  ]);
});

test("the plan is part of the draft, and a message that waits is told so until it runs", async () => {
  const { slack, host } = await start();
  const shown = () => slack.posts.map((post) => post.shown);
  host.progress({ ...working("Hm"), plan: [{ text: "Ask <!here>", status: "pending" }] });
  host.progress({ reply_id: "r2", state: "queued", meta });
  await expect
    .poll(shown)
    .toEqual(["Hm○ Ask <!here>\nWorking · 0 of 1 done", expect.stringContaining("Queued")]);
  await host.reply({ reply_id: "r1", text: "Done", meta });
  host.progress({ reply_id: "r2", state: "working", meta });
  await expect.poll(shown).toEqual(["Done", "Working…"]);
});
