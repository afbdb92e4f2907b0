import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { FakeSlack } from "../../test/fake-slack.ts";
import { launch, start } from "../../test/start.ts";

const general = { channel: "CGENERAL" };
const refusal = (error: string, needed?: string) => () => Response.json({ ok: false, error, needed });

test("a DM is a private conversation, and reads as it was typed", async () => {
  const { slack, host } = await start();
  expect(host.statuses).toEqual([{ state: "ok", detail: "@hooman in Acme" }]);
  slack.say(
    "ask <@UBOB> in <#COPS|ops> if a &lt; b &amp;amp; <http://a.example|a.example> <https://b.example|b> <!here>",
  );
  expect(await host.nextEvent()).toMatchObject({
    content: "ask @Bob (UBOB) in #ops (COPS) if a < b &amp; a.example [b](https://b.example) @here",
    meta: { user: "UADA", session: "DADA" },
    private: true,
    event: { user_name: "Ada" },
  });
});

test("a mention opens a thread, in which no further mention is needed", async () => {
  const { slack, host } = await start();
  slack.say("not for the bot", general);
  const { ts } = slack.say("<@UBOT> hello", general);
  slack.say("and this", { ...general, thread_ts: ts, user: "UBOB" });
  const meta = { session: `CGENERAL:${ts}`, thread: ts };
  expect(await host.nextEvent()).toMatchObject({ content: "hello", meta, private: false });
  expect(await host.nextEvent()).toMatchObject({ content: "and this", meta: { ...meta, user: "UBOB" } });
  expect(host.events).toHaveLength(2);
});

test("the first mention in a thread brings its earlier messages, even after a command", async () => {
  const { slack, host } = await start();
  const thread = { ...general, thread_ts: slack.write("the build is red", general).ts };
  for (const text of ["a", "b", "c", "d"]) slack.write(text, { ...thread, user: "UEVE" });
  for (const text of ["<@UBOT> !Status", "<@UBOT> why?", "well?"]) slack.say(text, thread);
  expect((await host.nextEvent()).content).toBe("/status");
  const earlier = (await host.nextEvent()).event?.earlier_messages as { text: string }[];
  expect(earlier.slice(0, 5).map(({ text }) => text)).toEqual(["the build is red", "a", "b", "c", "d"]);
  expect((await host.nextEvent()).event).not.toHaveProperty("earlier_messages");
});

test("an envelope is acknowledged only once its message is stored", async () => {
  const { slack, host } = await start({ acks: false });
  const lookup = Promise.withResolvers<void>();
  slack.intercept(/users\.info/, (proceed) => lookup.promise.then(proceed));
  const { envelope } = slack.say("keep me");
  await expect.poll(() => slack.callsTo(/users\.info/)).toHaveLength(1);
  expect(slack.acked).not.toContain(envelope);
  lookup.resolve();
  await expect.poll(() => slack.acked).toContain(envelope);

  await host.kill();
  slack.messages.length = 0;
  const next = await launch(slack, { records: host.records });
  expect((await next.nextEvent()).content).toBe("keep me");
});

test("what was written during downtime is fetched once and in order, and nothing older", async () => {
  const slack = await new FakeSlack().start();
  const old = slack.write("from before the first start", { ...general, ts: "1700000000.000001" });
  slack.write("so is this", { ts: "1700000000.000002" });
  const first = await launch(slack);
  await first.status("ok");
  const { ts } = slack.say("<@UBOT> seen", general);
  await first.nextEvent();
  await expect.poll(() => [...first.records.keys()].some((key) => key.startsWith("inbox/"))).toBe(false);
  await first.close();

  for (const text of ["1", "2", "3", "4"]) slack.write(text);
  slack.write("in our thread", { ...general, thread_ts: ts });
  slack.write("<@UBOT> in an old thread", { ...general, thread_ts: old.ts });
  slack.intercept(/history/, () => new Response("", { status: 429, headers: { "retry-after": "1" } }));
  const host = await launch(slack, { records: first.records });
  await host.status("ok");
  slack.say("5");
  await expect.poll(() => host.events).toHaveLength(7);
  const contents = (direct: boolean) =>
    host.events.filter((each) => each.private === direct).map((each) => each.content);
  expect(contents(true)).toEqual(["1", "2", "3", "4", "5"]);
  expect(contents(false).sort()).toEqual(["in an old thread", "in our thread"]);
});

test("what was said in a thread before the bot joined it stays context after a reconnect", async () => {
  const { slack, host } = await start();
  const thread = { ...general, thread_ts: slack.say("the build is red", general).ts };
  for (const text of ["not for the bot", "<@UBOT> why?"]) slack.say(text, thread);
  await host.nextEvent();
  slack.hangUp();
  slack.write("well?", thread);
  expect((await host.nextEvent()).content).toBe("well?");
});

test("a lost connection is reported and made again", async () => {
  const { slack, host } = await start();
  slack.intercept(/connections\.open/, () => new Response("", { status: 503 }));
  slack.hangUp();
  slack.write("meanwhile");
  expect((await host.nextEvent()).content).toBe("meanwhile");
  expect(host.statuses.map(({ state }) => state)).toEqual(["ok", "down", "ok"]);
});

test("a stranger gets a code in a DM, silence in a channel, and no turn or download", async () => {
  const { slack, host } = await start();
  slack.say("<@UBOT> hi", { ...general, user: "UEVE" });
  slack.say("hi", { channel: "DEVE", user: "UEVE", files: [slack.share("a.txt", "a")] });
  await expect
    .poll(() => slack.posts)
    .toMatchObject([{ channel: "DEVE", shown: expect.stringContaining("hooman pair") }]);
  const { pending } = await host.pair({ action: "list" });
  await host.pair({ action: "approve", code: pending[0]?.code ?? "" });
  slack.say("again", { channel: "DEVE", user: "UEVE" });
  expect((await host.nextEvent()).content).toBe("again");
  expect(slack.callsTo(/GET \/files/)).toEqual([]);
});

test("files are downloaded from Slack, and from no other host", async () => {
  const { slack, host } = await start();
  const elsewhere = await new FakeSlack().start();
  const files = [slack.share("../log.txt", "boom"), elsewhere.share("doc", "")];
  slack.say("look", { subtype: "file_share", files });
  const { content, attachments = [] } = await host.nextEvent();
  expect(await Promise.all(attachments.map((path) => readFile(path, "utf8")))).toEqual(["boom"]);
  expect(content).toMatch(/^look\n.*kept outside Slack/);
  expect(elsewhere.calls).toEqual([]);
});

test("a sign-in page in place of a file names the missing scope", async () => {
  const { slack, host } = await start();
  slack.intercept(/GET \/files/, () => new Response("Sign in", { headers: { "content-type": "text/html" } }));
  slack.say("", { files: [slack.share("a.png", "png")] });
  expect(await host.nextEvent()).toMatchObject({
    content: expect.stringContaining("files:read"),
    attachments: [],
  });
});

test.each(["SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"])("a bad %s is named and not shown", async (name) => {
  const slack = await new FakeSlack().start();
  const host = await launch(slack, { env: { [name]: `${slack.env[name]}-old` } });
  const { detail } = await host.status("down");
  expect(detail).toContain(`invalid_auth. Put a current token in ${name}.`);
  expect(detail).not.toContain("dummy");
});

test("a missing scope is named, and live messages still arrive", async () => {
  const slack = await new FakeSlack().start();
  slack.intercept(/history/, refusal("missing_scope", "channels:history"));
  const host = await launch(slack);
  expect((await host.status("degraded")).detail).toContain("Add the scope channels:history");
  slack.say("<@UBOT> hi", general);
  expect((await host.nextEvent()).content).toBe("hi");
});

test.each([
  ["is not there", () => new Response("", { status: 404 })],
  ["cannot be read", () => Response.json({ ok: true, messages: [{}] })],
])("a history that %s keeps no live message out", async (_, answer) => {
  const slack = await new FakeSlack().start();
  for (let call = 0; call < 100; call++) slack.intercept(/history/, answer);
  const host = await launch(slack);
  await host.status("ok");
  slack.say("hi");
  expect((await host.nextEvent()).content).toBe("hi");
});

test("if Slack will not list its conversations, downtime is made up for where the bot was addressed", async () => {
  const { slack, host } = await start();
  slack.say("one");
  await host.nextEvent();
  slack.intercept(/users\.conversations/, refusal("missing_scope", "im:read"));
  slack.hangUp();
  slack.write("two");
  expect((await host.nextEvent()).content).toBe("two");
  expect((await host.status("degraded")).detail).toContain("im:read");
});

test("an address without /api is named, and tried again", async () => {
  const slack = await new FakeSlack().start();
  slack.intercept(/auth\.test/, () => new Response("", { status: 404 }));
  const host = await launch(slack);
  expect((await host.status("down")).detail).toContain("SLACK_API_URL");
  await host.status("ok");
});

test("swapped tokens and names in the allowlist are refused at the start", async () => {
  const slack = await new FakeSlack().start();
  const { serve } = await import("../serve.ts");
  await expect(serve({ ...slack.env, SLACK_BOT_TOKEN: "xapp-1", SLACK_ALLOW: "@ada" })).rejects.toThrow(
    /SLACK_BOT_TOKEN .* xoxb-\nSLACK_ALLOW.* not names/,
  );
});
