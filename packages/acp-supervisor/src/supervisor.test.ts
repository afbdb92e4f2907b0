import { describe, expect, it } from "vitest";
import { isRunning, origin, run, supervise } from "../test/supervise.ts";

const http = { mcpCapabilities: { http: true } };

describe("sessions", () => {
  it("share one process, and each has its own directory and token", async () => {
    const { open, got, tokens, home } = supervise();
    const [a, b] = await Promise.all([open(), open({ conversation: "b" })]);
    expect(await Promise.all([run(a, [{ say: "one" }]), run(b, [{ say: "two" }])])).toEqual([
      { state: "finished", text: "one" },
      { state: "finished", text: "two" },
    ]);
    expect(got("initialize")).toHaveLength(1);
    expect(got("session/new").map(({ params }) => [params.cwd, params.mcpServers])).toMatchObject([
      [`${home}/a`, [{ name: "hooman", headers: [{ value: "Bearer token-1" }] }]],
      [`${home}/b`, [{ name: "hooman", headers: [{ value: "Bearer token-2" }] }]],
    ]);
    await a.close();
    expect([...tokens]).toEqual(["token-2"]);
  });

  it("work where the host says, whatever the agent's `cwd` is", async () => {
    const equip = async () => ({ directory: "/private", cwd: "/clone", instructions: "", release() {} });
    const { open, got } = supervise({ entry: { cwd: "/" }, host: { equip } });
    await open();
    expect(got("session/new")[0].params.cwd).toBe("/clone");
  });

  it("give their equipment back if no process starts", async () => {
    const { attempt, tokens } = supervise({ entry: { command: "no-such-agent" } });
    expect(await attempt()).toMatchObject({ state: "unavailable" });
    expect(tokens.size).toBe(0);
  });

  it("carry the origin when they open, resume and run", async () => {
    const { open, journal } = supervise();
    const first = await open();
    await first.close();
    await run(await open({ resume: first.id }), []);
    const told = journal().filter(({ params }) => params._meta?.["hooman/origin"]?.user === origin.user);
    expect(told.map(({ method }) => method)).toEqual(["session/new", "session/resume", "session/prompt"]);
  });

  it("are loaded where they cannot be resumed, and the replay is muted", async () => {
    const { open, got } = supervise({
      capabilities: { ...http, loadSession: true, sessionCapabilities: { close: {}, resume: {} } },
      faults: { "session/resume": { code: -32601, message: "Method not found" } },
    });
    const first = await open();
    await first.close();
    expect(await run(await open({ resume: first.id }), [{ say: "fresh" }])).toMatchObject({ text: "fresh" });
    expect(got("session/load")).toHaveLength(1);
  });

  it.each([
    ["gone", { code: -32002, message: "Gone" }],
    ["gone", { code: -32602, message: "Session abc not found" }],
    [
      "gone",
      { code: -32603, message: "Internal error", data: { details: "no rollout found for thread id 1" } },
    ],
    ["failed", { code: -32603, message: "database is locked" }],
    ["failed", { code: -32603, message: "Could not restore the session: model not found" }],
    ["failed", { code: -32000, message: "Something went wrong" }],
    ["unavailable", { code: -32000, message: "Authentication required" }],
  ])("are %s when resuming answers %j", async (state, error) => {
    const { attempt, tokens } = supervise({ faults: { "session/resume": error } });
    expect(await attempt({ resume: "abc" })).toMatchObject({ state });
    expect(tokens.size).toBe(0);
  });

  it("are gone on an agent that can neither resume nor load", async () => {
    expect(await supervise({ capabilities: http }).attempt({ resume: "abc" })).toMatchObject({
      state: "gone",
    });
  });

  it("are handed over if they were called off while opening, so that none is open unknown", async () => {
    const { attempt, got, touch } = supervise({ gates: { "session/new": "go" } });
    const controller = new AbortController();
    const opening = attempt({}, controller.signal);
    await expect.poll(() => got("session/new")).toHaveLength(1);
    controller.abort();
    touch("go");
    expect(await opening).toMatchObject({ state: "open" });
  });

  it("can be called off while the agent starts, which ends a spare process", async () => {
    const { attempt, got } = supervise({ faults: { initialize: "hang" } });
    const controller = new AbortController();
    const opening = attempt({ isolated: true }, controller.signal);
    await expect.poll(() => got("initialize")).toHaveLength(1);
    controller.abort();
    expect(await opening).toMatchObject({ state: "failed" });
    await expect.poll(() => isRunning(got("initialize")[0].pid)).toBe(false);
  });

  it("never share an id", async () => {
    const { open, attempt } = supervise({ offer: { sessionId: "only" } });
    const first = await open();
    expect(await attempt({ conversation: "b" })).toMatchObject({
      reason: expect.stringContaining("same id"),
    });
    expect(await run(first, [{ say: "mine" }])).toMatchObject({ text: "mine" });
  });

  it("wait for a full disk to clear", async () => {
    const equip = () => Promise.reject(Object.assign(new Error("mkdir failed"), { code: "ENOSPC" }));
    expect(await supervise({ host: { equip } }).attempt()).toMatchObject({ state: "unavailable" });
  });
});

describe("an agent that cannot close sessions", () => {
  const capabilities = { ...http, loadSession: true };

  it("carries on with a session that it still holds, under the same token", async () => {
    const { open, got, tokens } = supervise({ capabilities });
    await open({ conversation: "b" });
    const first = await open();
    await first.close();
    expect(await run(await open({ resume: first.id }), [{ say: "hi" }])).toMatchObject({ text: "hi" });
    expect(got("session/load")).toEqual([]);
    expect(tokens).toContain("token-2");
  });

  it("does not reuse a token that was made for other tools", async () => {
    const { open, tokens } = supervise({ capabilities });
    const first = await open();
    await first.close();
    await open({ resume: first.id, tools: ["jira__*"] });
    expect([...tokens]).toEqual(["token-2"]);
  });

  it("is replaced once it is idle", async () => {
    const { open, got, tokens } = supervise({ capabilities, limits: { idle: 10 } });
    const first = await open();
    await first.close();
    await expect.poll(() => isRunning(got("initialize")[0].pid)).toBe(false);
    expect(tokens.size).toBe(0);
    await open({ resume: first.id });
    expect(got("session/load")).toHaveLength(1);
  });

  it("holds a bounded number of sessions when it is never idle, and cuts no turn short", async () => {
    const { open, got, touch, tokens } = supervise({ capabilities });
    const long = run(await open(), [{ until: "go" }, { say: "done" }]);
    for (let n = 0; n < 40; n++) await (await open({ conversation: `c${n}` })).close();
    expect(got("initialize")).toHaveLength(3);
    touch("go");
    expect(await long).toMatchObject({ text: "done" });
    expect(tokens.size).toBeLessThan(16);
  });
});

describe("a change of configuration", () => {
  it("lets running turns finish in the old process", async () => {
    const { open, got, touch, become } = supervise();
    const session = await open();
    const turn = run(session, [{ until: "go" }, { say: "done" }]);
    become({ name: "new" });
    await open({ conversation: "b" });
    touch("go");
    expect(await turn).toMatchObject({ text: "done" });
    expect(session.alive).toBe(false);
    await expect.poll(() => got("initialize").map(({ pid }) => isRunning(pid))).toEqual([false, true]);
  });

  it("leaves an unchanged agent alone, and refuses a removed one", async () => {
    const { open, attempt, become, supervisor } = supervise();
    const session = await open();
    become({});
    expect(session.alive).toBe(true);
    supervisor.configure({});
    expect(await attempt()).toMatchObject({ state: "unavailable" });
    expect(supervisor.status()).toEqual([]);
  });
});
