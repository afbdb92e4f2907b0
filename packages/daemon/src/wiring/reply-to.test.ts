import { expect, test } from "vitest";
import { host, startedHost } from "../../test/host.ts";

const replyTo = { server: "desk", session: "alerts" };
const alert = (content) => ({ id: content, content, automated: true, meta: { session: "monitor" } });

test("an alert's answer goes to the route's chat, and a private answer stays private", async () => {
  const { desk, replies, say } = await startedHost({ routes: [{ replyTo }] });
  await desk.send(alert("disk full"));
  await expect.poll(() => replies.length).toBe(1);
  expect(replies[0]).toMatchObject({ kind: "answer", text: expect.stringContaining("disk full") });
  await say("ana", "my salary");
  expect(replies.map(({ meta }) => meta.session)).toEqual(["alerts", "ana"]);
});

test("the notice of an event that is set aside goes there once, and names its source", async () => {
  const routes = [{ replyTo, escalateTo: replyTo }];
  const { desk, daemon, replies } = await startedHost({
    routes,
    budgets: [{ per: "route", window: "month", turns: 1 }],
  });
  await desk.send(alert("first"));
  await desk.send(alert("second"));
  await expect.poll(() => replies.length).toBe(2);
  expect(replies[1]).toMatchObject({ kind: "notice", meta: { session: "alerts" } });
  expect(replies[1].text).toMatch(/^About `desk:monitor`: The budget/);
  expect((await daemon.api.call("messages.show", { id: "2" })).replies).toHaveLength(1);
});

test("a chat on an unknown server, or on one without chats, is refused by name", () => {
  expect(() => host({ routes: [{ replyTo: { server: "dsek", session: "a" } }] })).toThrow(/replyTo.*dsek/);
  const mcpServers = { clock: { channel: "cron" } };
  expect(() => host({ mcpServers, routes: [{ replyTo: { server: "clock", session: "a" } }] })).toThrow(
    '"clock" has no chats',
  );
});

test.each([
  ["on Telegram", { user: "41", session: "41" }],
  ["on Slack", { source: "slack", user: "U1", session: "D024" }],
])("a private chat %s keeps its answers, though its channel does not mark it", async (_, meta) => {
  const { desk, replies } = await startedHost({ routes: [{ replyTo }] });
  await desk.send({ id: "1", content: "my salary", meta });
  await expect.poll(() => replies.map(({ meta }) => meta.session)).toEqual([meta.session]);
});

test("a terminal that joins a chat on such a route is answered itself", async () => {
  const { daemon, replies, say } = await startedHost({ routes: [{ replyTo }] });
  await say("ana", "my salary");
  const { conversation } = await daemon.api.call("conversations.show", { conversation: "desk:ana" });
  await daemon.api.call("local.send", { id: "1", session: `join:${conversation}`, text: "and her bonus" });
  const shown = () => daemon.api.call("messages.show", { id: "2" });
  await expect.poll(async () => (await shown()).state).toBe("finished");
  expect((await shown()).replies).toMatchObject([{ origin: { server: "local" } }]);
  expect(replies).toHaveLength(1);
});
