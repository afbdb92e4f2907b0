import { describe, expect, test } from "vitest";
import { echo, keyOf, settle, stage } from "../test/stage.ts";

describe("an empty answer", () => {
  test.for(["", " \n"])("of %j gets a person a notice", async (text) => {
    const { say, finish, replies } = stage();
    await say("hi");
    await finish(text);
    expect(await replies()).toEqual(["The agent finished without an answer."]);
  });

  test("to an automated event gets none", async () => {
    const { say, finish, replies } = stage();
    await say("hi", { automated: true });
    await finish("");
    expect(await replies()).toEqual([]);
  });
});

describe("an edit", () => {
  const edit = (n) => ({ id: `edit ${n}`, replaces: "m" });

  test("of a message that runs is told to the next turn, and to no later one", async () => {
    const { runtime, say, finish } = stage();
    await say("at 5", { id: "m" });
    await say("at 6", edit(1));
    await finish();
    runtime.respond = echo;
    for (const text of ["when?", "sure?"]) await say(text);
    expect(runtime.contents).toEqual(["at 5", "when?", "sure?"]);
    expect(runtime.prompts[1].text).toMatch(/edited: \{"user":"ana","before":"at 5"\}.*at 6.*when\?/s);
    expect(runtime.prompts[2].text).not.toContain("edited");
  });

  test("is no command, and does not reach a session that never had the message", async () => {
    const { runtime, say, replies } = stage();
    runtime.respond = echo;
    await say("hi", { id: "m" });
    await say("/help", edit(1));
    await say("/new");
    await say("fresh");
    expect([(await replies()).length, runtime.prompts[1].text]).toEqual([
      3,
      expect.not.stringContaining("/help"),
    ]);
  });
});

describe("an agent under another name", () => {
  async function switched(agents) {
    const staged = stage({ agent: "c" });
    const { router, runtime, say } = staged;
    runtime.respond = echo;
    runtime.identify = (name) => ({ c: "claude in /app" })[name];
    for (const text of ["hi", "/model deep"]) await say(text);
    runtime.identify = (name) => agents[name];
    router.configure({ agent: "coder" });
    for (const text of ["again", "and again"]) await say(text);
    return staged;
  }

  test("keeps its history and the chat's model", async () => {
    const { runtime, replies } = await switched({ coder: "claude in /app" });
    expect(runtime.requests.slice(1)).toMatchObject([{ agent: "coder", resume: "s1", model: "deep" }]);
    expect((await replies()).slice(2)).toEqual(["re: again", "re: and again"]);
  });

  test.for([{ coder: "claude in /other" }, { c: "claude in /app", coder: "claude in /app" }])(
    "is another agent among %j",
    async (agents) => {
      expect((await switched(agents)).runtime.requests[1].resume).toBeUndefined();
    },
  );
});

test.for([
  ["CSALES", "sales"],
  ["CSALES:1712.0001", "sales"],
  ["CSALES2", "default"],
  ["X:CSALES", "default"],
])("under a route for the channel CSALES, the session %s goes to %s", async ([session, agent]) => {
  const { runtime, say } = stage({ routes: [{ match: { session: "CSALES" }, agent: "sales" }] });
  await say("hi", { session });
  expect(runtime.requests[0].agent).toBe(agent);
});

describe("the escalateTo chat", () => {
  const escalateTo = { server: "chat", session: "ops" };
  const alert = { server: "hooks", automated: true, takesReplies: false };

  test("is told that an alert storm has paused a conversation", async () => {
    const { runtime, say, store } = stage({ routes: [{ match: {}, escalateTo }] });
    runtime.respond = echo;
    for (let n = 0; n < 25; n++) await say("down", alert);
    expect(await store.listReplies(9)).toMatchObject([
      {
        origin: escalateTo,
        text: expect.stringMatching(/^In `hooks:hooman\/channel:a`: This conversation is paused/),
      },
    ]);
  });

  test("is told of a spent budget once, however many alerts it stops", async () => {
    const budgets = [{ per: "route", window: "day", turns: 1 }];
    const { router, runtime, say, replies } = stage({ routes: [{ match: {}, escalateTo }], budgets });
    const holds = [];
    router.on("held", (_turn, hold) => holds.push(hold));
    runtime.respond = echo;
    for (const session of "abc") await say("down", { ...alert, session });
    expect([await replies(), holds]).toEqual([[expect.stringContaining("is spent")], ["budget", "budget"]]);
  });
});

test("a removed channel's backlog is set aside, and so is the reply of its running turn", async () => {
  const { router, runtime, say, finish, store } = stage({ servers: ["chat"], maxSessions: 1 });
  for (const session of "aab") await say("hi", { session });
  router.configure({ servers: [] });
  await settle();
  expect(router.turnOf(keyOf("a"))).toBeDefined();
  await finish();
  expect([runtime.prompts.length, await store.totals()]).toMatchObject([
    1,
    { waiting: 0, setAside: 2, pendingReplies: 0, setAsideReplies: 1 },
  ]);
});
