import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { echo, keyOf, settle, stage } from "../../test/stage.ts";
import { dropAndTell } from "../store/drop.ts";
import { conversationKey } from "./conversation-key.ts";

test("different triples never share a key", async () => {
  const part = fc.string({
    unit: fc.constantFrom(":", "%", "3A", ";", "a", "\0", "0", "\ud800", "\ufffd", "x".repeat(200)),
    maxLength: 3,
  });
  const triples = fc.uniqueArray(fc.tuple(part, part, fc.option(part, { nil: undefined })), {
    selector: JSON.stringify,
    minLength: 300,
    maxLength: 300,
  });
  await fc.assert(
    fc.property(
      triples,
      (all) => new Set(all.map((triple) => conversationKey(...triple).toWellFormed())).size === all.length,
    ),
    { seed: 1, numRuns: 20 },
  );
  expect(conversationKey("slack", "hooman/channel", "C1:17.5")).toBe("slack:hooman/channel:C1:17.5");
});

describe("a message during a turn", () => {
  test("is collected with the same sender's next ones in the same thread", async () => {
    const { runtime, say, finish, replies } = stage({
      routes: [{ match: { server: "chat" }, busy: "collect" }],
    });
    for (const [content, user, thread] of [["1"], ["2"], ["3"], ["4", "bob"], ["5"], ["6", "ana", "t"]])
      await say(content, { user, thread });
    while (runtime.running.length > 0) await finish();
    expect(await replies()).toEqual(["re: 1", "re: 2\n3", "re: 4", "re: 5", "re: 6"]);
  });

  test("interrupts only its own sender's, and only if it is new", async () => {
    const { runtime, say, replies, finish } = stage({ routes: [{ match: {}, busy: "interrupt" }] });
    await say("first", { id: "1" });
    await say("first", { id: "1" });
    await say("bob's", { user: "bob" });
    expect(runtime.running).toMatchObject([{ content: "first" }]);
    await say("second");
    await finish();
    await finish();
    expect(await replies()).toEqual(["re: bob's", "re: second"]);
  });

  test("interrupts one whose session is still opening, once the agent has seen it", async () => {
    const { runtime, say, clock } = stage({ routes: [{ match: {}, busy: "interrupt" }] });
    const opened = Promise.withResolvers();
    runtime.delay = () => opened.promise;
    await say("first");
    await say("second");
    opened.resolve();
    await clock.advance(1000);
    expect(runtime.prompts).toMatchObject([{ result: { state: "cancelled" } }, { content: "second" }]);
  });
});

test.for([
  [2, "3"],
  [3, "2"],
])("dropping message %i of a collected turn is told, and the other still runs", async ([id, other]) => {
  const { store, say, finish, replies, clock } = stage({ routes: [{ match: {}, busy: "collect" }] });
  for (const content of "123") await say(content);
  await finish("NO_REPLY");
  await dropAndTell(store, id, clock.now());
  await settle();
  await finish();
  expect(await replies()).toEqual([expect.stringContaining("An operator stopped"), `re: ${other}`]);
});

test("dropping a waiting message is told, and dropping a failed one is not told again", async () => {
  const { store, say, finish, replies, clock } = stage();
  for (const content of "12") await say(content);
  await dropAndTell(store, 2, clock.now());
  await finish({ state: "failed", reason: "No." });
  expect([await dropAndTell(store, 1, clock.now()), await dropAndTell(store, 1, clock.now())]).toEqual([
    true,
    false,
  ]);
  expect(await replies()).toEqual([expect.stringContaining("dropped"), expect.stringContaining("failed")]);
});

describe("/stop", () => {
  test("needs no slot, ends the sender's turns for good, and spares what follows it", async () => {
    const { router, runtime, say, send, replies } = stage({ maxSessions: 1 });
    const done = [];
    router.on("progress", ({ state, failed }) => state === "done" && done.push(failed));
    await say("running");
    await say("waiting");
    await Promise.all([send("/stop"), send("hi")]);
    await settle();
    expect([runtime.contents, runtime.prompts[0].result.state]).toEqual([["running", "hi"], "cancelled"]);
    expect([await replies(), done.sort()]).toEqual([
      ["Stopped the running turn and 1 waiting message."],
      [false, true, true],
    ]);
  });

  test("is for the requester or an operator", async () => {
    const { runtime, say, replies } = stage({ isOperator: ({ user }) => user === "root" });
    await say("running");
    await say("/stop", { user: "bob" });
    expect(runtime.running).toHaveLength(1);
    await say("/stop", { user: "root" });
    await say("/stop");
    expect(await replies()).toEqual([
      expect.stringMatching(/^Only/),
      "Stopped the running turn.",
      "Nothing is running.",
    ]);
  });

  test("ends a turn whose session is still opening before it is prompted", async () => {
    const { runtime, say } = stage();
    const opened = Promise.withResolvers();
    runtime.delay = () => opened.promise;
    await say("never seen");
    await say("/stop");
    opened.resolve();
    await settle();
    expect(runtime.prompts).toEqual([]);
  });
});

test.for([
  ["/stop", { automated: true }],
  ["/stop", { takesReplies: false }],
  ["/stop it", {}],
  ["/srv/app is down", {}],
  ["/tmp is full", {}],
  ["/health returns 500", {}],
  ["/model a b", {}],
])("%j with %j is no command", async ([content, options]) => {
  const { runtime, say } = stage();
  await say(content, options);
  expect(runtime.contents).toEqual([content]);
});

test("/new starts a session without the history, even if it is sent while one opens", async () => {
  const { runtime, say, finish, replies } = stage();
  const opened = Promise.withResolvers();
  runtime.delay = () => opened.promise;
  await say("one");
  await say("/new");
  opened.resolve();
  await say("two");
  await finish();
  await finish();
  expect(runtime.prompts.map(({ session }) => session.id)).toEqual(["s1", "s2"]);
  expect(await replies()).toEqual(["Your next message starts a new session.", "re: one", "re: two"]);
});

test("/model lists the models, and a choice holds for the same session", async () => {
  const { runtime, say, replies } = stage();
  runtime.respond = () => "NO_REPLY";
  for (const content of ["/model", "hi", "/model", "/model huge", "/model deep", "hi", "/status"])
    await say(content);
  expect(await replies()).toEqual([
    expect.stringContaining("Send a message first"),
    expect.stringMatching(/is `quick`.*`quick`, `deep`/),
    expect.stringMatching(/no such model.*`deep`/),
    "The next turn uses the model `deep`.",
    "Idle. Agent: default, model: deep.",
  ]);
  expect(runtime.requests[1]).toMatchObject({ resume: "s1", model: "deep" });
});

test("/model default takes the session back to the model that it had", async () => {
  const { runtime, say, store } = stage();
  runtime.respond = () => "NO_REPLY";
  for (const content of ["hi", "/model deep", "hi", "/model default", "hi"]) await say(content);
  expect(runtime.requests[2]).toMatchObject({ resume: "s1", model: undefined, formerModel: "quick" });
  expect((await store.describe(keyOf("a"))).state.model).toEqual({ agent: "default" });
});

test("/status, /usage and /help are answered while the pool is full", async () => {
  const { say, finish, clock, replies } = stage({
    maxSessions: 1,
    budgets: [{ per: "user", window: "week", turns: 50 }],
  });
  await say("one");
  await finish({
    state: "finished",
    text: "NO_REPLY",
    usage: { inputTokens: 90, outputTokens: 10, usd: 0.5 },
  });
  await say("two");
  await say("three");
  await clock.advance(5000);
  for (const command of ["/status", "/usage", " /HELP\n"]) await say(command);
  expect(await replies()).toEqual([
    "Working, for 5 seconds so far. 1 message waiting. Agent: default, model: quick.",
    expect.stringMatching(
      /You today: 2 turns, 100 tokens, \$0\.50\n.*50 turns per user per week.*resets at 2030-01-21 00:00 UTC/,
    ),
    expect.stringContaining("`/stop`"),
  ]);
});

test("scheduled work runs in its own conversation as the person who asked, until its token is revoked", async () => {
  const { router, runtime, say, finish, store } = stage({
    routes: [{ match: { user: "ana" }, tools: ["cron__*"] }],
  });
  await say("remind me", { thread: "t1", private: true });
  const token = await router.returns.issue("cron", router.turnOf(keyOf("a")));
  await finish("NO_REPLY");
  const job = { server: "cron", session: "job-1", user: "scheduler", takesReplies: false, return: token };
  await say("/stop", job);
  const origin = { server: "chat", session: "a", user: "ana", thread: "t1" };
  expect(router.turnOf(keyOf("job-1", "cron"))).toMatchObject({
    cause: "scheduled",
    origin,
    private: true,
    route: { tools: ["cron__*"] },
  });
  await finish();
  expect(await store.listReplies(9)).toMatchObject([{ origin, text: "re: /stop" }]);

  runtime.respond = echo;
  const refused = { accepted: false, retry: false };
  expect(await say("stolen", { ...job, server: "other" })).toMatchObject(refused);
  await router.returns.revoke(token);
  expect(await say("revoked", job)).toMatchObject(refused);
});
