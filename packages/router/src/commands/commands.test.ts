import { describe, expect, test } from "vitest";
import { echo, keyOf, stage } from "../../test/stage.ts";

const root = { user: "root" };

/** An agent that answers at once, and `ask`, which gives the last reply after a message. */
function chat(settings = {}) {
  const set = stage({ isOperator: ({ user }) => user.startsWith("root"), ...settings });
  set.runtime.respond = echo;
  const ask = (...message) => set.say(...message).then(async () => (await set.replies()).at(-1));
  const last = () => set.runtime.prompts.at(-1).session;
  return { ...set, ask, last };
}

test("/new with a text starts a session with it, once however often it is sent", async () => {
  const { say, runtime } = chat();
  await say("one");
  for (const _ of [1, 2]) await say("/new two\nlines", { id: "7" });
  await say("three");
  expect(runtime.prompts.map(({ content, session }) => [content, session.id])).toEqual([
    ["one", "s1"],
    ["two\nlines", "s2"],
    ["three", "s2"],
  ]);
});

describe("/resume", () => {
  test("returns to an earlier session, even while a turn runs in a later one", async () => {
    const { say, ask, runtime, finish, last } = chat();
    await say("about cats");
    await say("/new about dogs");
    runtime.respond = () => undefined;
    await say("more dogs");
    expect(await ask("/sessions")).toMatch(/^1\. `about dogs`.*current.*\n2\. `about cats`/);
    expect(await ask("/resume 2")).toContain("continues `about cats`");
    await finish();
    runtime.respond = echo;
    await say("more cats");
    expect(last().request.resume).toBe("s1");
    expect(await ask("/sessions")).toMatch(/^1\. `about cats`.*current.*\n2\. `about dogs`.*\n\n/);
  });

  test("reaches neither another person's session nor another chat's", async () => {
    const { say, ask } = chat();
    for (const content of ["ana's", "/new", "/sessions"]) await say(content);
    for (const sender of [{ user: "bob" }, root, { session: "b" }]) {
      expect(await ask("/resume 1", sender)).toContain("no such session");
      expect(await ask("/sessions", sender)).toContain("no sessions");
    }
  });

  test("keeps who wrote in the session, so it returns to its sandbox", async () => {
    const { say, last } = chat({
      place: (_, operatorsOnly) => ({ key: operatorsOnly ? "host" : "sandbox" }),
    });
    await say("mine", root);
    await say("ana too");
    await say("/new alone", root);
    expect(last().request.placement).toBe("host");
    for (const content of ["/resume 2", "again"]) await say(content, root);
    expect(last().request).toMatchObject({ resume: "s1", placement: "sandbox" });
  });

  test("does not give a session that is lost the messages of later ones", async () => {
    const { say, runtime } = chat();
    for (const content of ["mine", "/new"]) await say(content, root);
    await say("a stranger's words");
    await say("/resume 1", root);
    runtime.refuse = ({ resume }) => resume && { state: "gone", reason: "Lost." };
    await say("again", root);
    expect(runtime.prompts.at(-1).text).not.toContain("stranger");
  });

  test("offers the host's own sessions only to an operator in private", async () => {
    const sessionsOnHost = async () => [{ session: "laptop", directory: "/src/app", title: "Fix it" }];
    const { say, ask, last } = chat({ sessionsOnHost });
    for (const sender of [root, { private: true }])
      expect(await ask("/sessions", sender)).toContain("no sessions");
    for (const content of ["/resume 1", "go on"]) await say(content, { ...root, private: true });
    expect(last().request).toMatchObject({ resume: "laptop", began: "/src/app" });
  });
});

test("/agent holds for an operator alone, and not against a route", async () => {
  const routes = [{ match: { session: "fixed" }, agent: "default" }];
  const { say, ask, last } = chat({ agents: { default: {}, free: {} }, routes });
  for (const sender of [{}, { ...root, session: "fixed" }])
    expect(await ask("/agent free", sender)).toContain("not available");
  expect(await ask("/agent constructor", root)).toContain("no such agent");
  for (const content of ["/agent free", "hi"]) await say(content, root);
  expect(last().request.agent).toBe("free");
  await say("and me");
  expect(last().request.agent).toBe("default");
});

test("a project that an operator chose is not that of a member whose route lacks it", async () => {
  const routes = [{ match: { user: "ana" }, projects: ["site"] }];
  const { say, ask, last } = chat({ projects: ["app", "site"], routes });
  expect(await ask("/project app")).toBe("There is no such project. Choose with `/project name`: `site`.");
  expect(await ask("/project", { user: "bob" })).toContain("No project is set up");
  for (const content of ["/project app", "hi"]) await say(content, root);
  expect(last().request.project).toBe("app");
  await say("and me");
  expect(last().request).toMatchObject({ project: undefined });
  expect(last().request.resume).toBeUndefined();
});

describe("/mode", () => {
  const agents = { default: { modes: ["edits"] } };

  test("stops the asking only for an operator, and only as the configuration allows", async () => {
    const { say, ask, last } = chat({ agents });
    await say("hi");
    expect(await ask("/mode")).toBe("The mode is `ask`. Choose with `/mode name`: `ask`, `plan`.");
    expect(await ask("/mode edits")).toContain("Only an operator");
    expect(await ask("/mode bypass", root)).toContain("Only an operator");
    for (const content of ["/mode plan", "hi"]) await say(content);
    expect(last().request).toMatchObject({ resume: "s1", mode: "plan" });
  });

  test.for(["ana", "root2"])("that stops the asking ends for good when %s writes", async (user) => {
    const { say, replies, last } = chat({ agents });
    for (const content of ["/mode edits", "hi"]) await say(content, root);
    expect(last().request.mode).toBe("edits");
    await say("me too", { user });
    expect(last().request).toMatchObject({ mode: undefined, formerMode: "ask" });
    expect(await replies()).toContain("The mode `edits` has ended, so the agent asks again.");
    await say("again", root);
    expect(last().request.mode).toBeUndefined();
  });
});

describe("a command that Hooman lacks", () => {
  test("goes to the agent bare, in a turn of its own", async () => {
    const { say, runtime, finish } = chat({ routes: [{ match: {}, busy: "collect" }] });
    runtime.respond = () => undefined;
    for (const content of ["one", "two", "/Review the tests", "three"]) await say(content);
    while (runtime.running.length > 0) await finish();
    expect(runtime.contents).toEqual(["one", "two", "/review the tests", "three"]);
    expect(runtime.prompts[2]).toMatchObject({ text: "/review the tests", isCommand: true });
  });

  test("is answered with the list if the agent lacks it too, and costs no turn", async () => {
    const { ask, runtime } = chat({ budgets: [{ per: "user", window: "day", turns: 1 }] });
    for (const content of ["/constructor", "/deplyo prod"])
      expect(await ask(content)).toMatch(/^There is no command.*`\/stop`.*`\/compact`/s);
    expect([await ask("hi"), runtime.contents]).toEqual(["re: hi", ["hi"]]);
  });

  test.for(["!`id`", "@/etc/passwd", "!{id}"])(
    "is not passed on with %s, which an agent expands",
    async (text) => {
      expect(await chat().ask(`/review ${text}`)).toContain("was not passed on");
    },
  );
});

test("a guest can stop, start afresh and ask for the status, and nothing else", async () => {
  const { ask, runtime } = chat({ projects: ["app"], routes: [{ match: {}, projects: ["app"] }] });
  const guest = { guest: true };
  expect((await ask("/help", guest)).match(/^- `\/\w+/gm)).toEqual(
    ["stop", "new", "status", "help"].map((name) => `- \`/${name}`),
  );
  expect(await ask("/project app", guest)).toContain("not available");
  expect(await ask("/compact", guest)).toContain("There is no command");
  expect(runtime.requests).toEqual([]);
});

test("messages wait while the session is lent, and then it is read again", async () => {
  const { say, store, clock, runtime, replies } = chat();
  await say("one");
  await store.update(keyOf("a"), { loan: { id: "1", until: clock.now() + 10_000 } });
  await say("two");
  await clock.advance(9000);
  expect(runtime.contents).toEqual(["one"]);
  await clock.advance(4000);
  expect(await replies()).toEqual(["re: one", expect.stringContaining("own program"), "re: two"]);
  expect(runtime.requests.at(-1)).toMatchObject({ resume: "s1", revision: "1" });
});
