import { MAX_EVENT_BYTES, METHOD } from "@hooman/channel-protocol";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { BASE, DURABLE, speaking, stage } from "../../test/stage.ts";

test("an event arrives whole, with numbers as ids and nulls as absent", async () => {
  const { host, server, stored } = stage(DURABLE);
  const meta = { source: "telegram", user: 7, session: -100, thread: null };
  server.send({
    id: 1,
    content: "hi",
    meta,
    event: { a: 1 },
    private: true,
    automated: null,
    guest: true,
    replaces: 0,
    return: "r",
    coalesce: "c",
    new: 1,
  });
  await host.close();
  expect(stored).toEqual([
    {
      id: "1",
      channel: "hooman/channel",
      origin: { server: "chat", source: "telegram", user: "7", session: "-100" },
      content: "hi",
      event: { a: 1 },
      private: true,
      guest: true,
      replaces: "0",
      return: "r",
      coalesce: "c",
      takesReplies: true,
    },
  ]);
});

test("declared paths are followed, and the others default to meta", async () => {
  const experimental = {
    "hooman/channel": {},
    "hooman/session": { path: "event.rooms[0].id" },
    "hooman/thread": { path: "event.constructor.name" },
  };
  const { host, server, stored } = stage({ capabilities: { experimental } });
  server.send({ content: "", event: { rooms: [{ id: 0 }] }, meta: { user: "ana", session: "no" } });
  await host.close();
  expect(stored).toMatchObject([
    { origin: { user: "ana", session: "0", thread: undefined }, takesReplies: false },
  ]);
});

test("the id of a server without acks is not trusted to be unique", async () => {
  const { host, server, stored } = stage(BASE);
  server.send({ id: "1", content: "hi" });
  await host.close();
  expect([stored[0]?.id, server.got(METHOD.ack)]).toEqual([undefined, []]);
});

test.each([
  [{ content: 7 }, /^content: .*string/],
  [{ content: "", meta: { session: { id: 1 } } }, /^meta\.session: expected a number/],
  [{ content: "", meta: { user: "x".repeat(3000) } }, /^meta\.user/],
  [{ content: "", automated: "true" }, /^automated/],
  [{ content: "é".repeat(MAX_EVENT_BYTES / 2) }, /limit is 4 MiB/],
])("bad event %# is rejected for good and harms no other", async (params, reason) => {
  const { host, server, stored, problems } = stage(DURABLE);
  server.send({ id: "bad", ...params });
  server.send({ id: "good", content: "x".repeat(MAX_EVENT_BYTES - 100) });
  await host.close();
  expect(server.got(METHOD.reject)).toEqual([
    { id: "bad", reason: expect.stringMatching(reason), retry: false },
  ]);
  expect([stored.map(({ id }) => id), problems.length]).toEqual([["good"], 1]);
});

test("a Claude Code event is keyed by chat_id, and its meta reaches the agent", async () => {
  const { host, server, stored } = stage({ ...speaking("claude/channel"), tools: [{ name: "reply" }] });
  const meta = { chat_id: "9", user: "ana", user_id: "42", message_id: "5", file_path: "/etc/hosts" };
  server.send({ content: "hi", meta }, METHOD.claudeEvent);
  server.send({ content: "ho", meta: { user: "bob" } }, METHOD.claudeEvent);
  await host.close();
  expect(stored).toMatchObject([
    {
      channel: "claude/channel",
      origin: { user: "42", session: "9" },
      event: meta,
      attachments: [{ path: "/etc/hosts", copied: false }],
      takesReplies: true,
    },
    { origin: { user: "bob", session: undefined } },
  ]);
});

test("a server that speaks both dialects is heard once, in ours", async () => {
  const { host, server, stored, problems } = stage(speaking("claude/channel", "hooman/channel"));
  server.send({ content: "hi" }, METHOD.claudeEvent);
  server.send({ content: "hi" });
  await host.close();
  expect([stored.map(({ channel }) => channel), problems]).toEqual([["hooman/channel"], []]);
});

test("a server that declares no channel cannot start a turn", async () => {
  const { host, server, stored, problems } = stage({});
  server.send({ content: "hi" });
  await host.close();
  expect([stored, problems]).toEqual([[], [expect.stringContaining("does not declare hooman/channel")]]);
});

test("whatever a server sends, the host goes on, and stores only well-formed events", async () => {
  const field = fc.oneof(fc.string(), fc.jsonValue({ maxDepth: 2 }));
  const shaped = (keys: string[], value: fc.Arbitrary<unknown> = field) =>
    fc.dictionary(fc.constantFrom(...keys), value);
  const meta = shaped([
    "user",
    "session",
    "thread",
    "source",
    "chat_id",
    "user_id",
    "file_path",
    "__proto__",
  ]);
  const rest = shaped([
    "id",
    "attachments",
    "event",
    "private",
    "request_id",
    "behavior",
    "option_id",
    "answer",
    "state",
  ]);
  const params = fc.oneof(
    fc.jsonValue(),
    fc.tuple(field, meta, rest).map(([content, meta, rest]) => ({ content, meta, ...rest })),
  );
  const views = fc.constantFrom(BASE, DURABLE, speaking("claude/channel", "claude/channel/permission"));
  const messages = fc.array(
    fc.tuple(params, fc.constantFrom(METHOD.event, METHOD.claudeEvent, ...Object.values(METHOD))),
  );
  let taken = 0;
  await fc.assert(
    fc.asyncProperty(views, messages, async (view, messages) => {
      const { host, server, stored } = stage(view);
      for (const [params, method] of messages) server.send(params, method);
      server.send({ content: "last" }, view === BASE || view === DURABLE ? METHOD.event : METHOD.claudeEvent);
      await host.close();
      expect(stored.at(-1)?.content).toBe("last");
      taken += stored.length - 1;
      for (const { id, content, origin } of stored) {
        for (const text of [id ?? "", content, ...Object.values(origin)])
          expect(text ?? "").toBeTypeOf("string");
      }
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(taken).toBeGreaterThan(0);
});
