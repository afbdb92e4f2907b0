import { describe, expect, it } from "vitest";
import { isRunning, run, supervise } from "../../test/supervise.ts";

describe("an agent that does not start", () => {
  it.each([
    [{ entry: { command: "no-such-agent" } }, /"no-such-agent" was not found; install it/],
    [
      { entry: { args: ["-e", "console.error('bad flag'); process.exit(2)"] } },
      /code 2 as it started.*bad flag/s,
    ],
    [{ entry: { preset: "codex", command: undefined } }, /npm install -g @agentclientprotocol\/codex-acp/],
    [{ faults: { initialize: "hang" }, limits: { start: 100 } }, /did not answer initialize/],
    [
      {
        entry: { preset: "claude" },
        faults: { "session/new": { code: -32000, message: "Authentication required" } },
      },
      /needs a login.*ANTHROPIC_API_KEY/,
    ],
  ] as const)("is unavailable, with the fix: %j", async (setUp, reason) => {
    const { attempt, supervisor } = supervise({ ...setUp, env: { PATH: "/nowhere" } });
    expect(await attempt()).toEqual({ state: "unavailable", reason: expect.stringMatching(reason) });
    expect(supervisor.status()).toMatchObject([{ state: "down", detail: expect.stringMatching(reason) }]);
  });
});

describe("a crash", () => {
  it("is reported to the running turns, and to nobody else", async () => {
    const { open, tokens } = supervise();
    const [a, b, idle] = await Promise.all([
      open(),
      open({ conversation: "b" }),
      open({ conversation: "c" }),
    ]);
    const results = await Promise.all([run(b, [{ wait: "for ever" }]), run(a, [{ crash: true }])]);
    expect(results).toMatchObject([{ state: "crashed" }, { state: "crashed" }]);
    expect(idle.alive).toBe(false);
    expect(await run(idle, [])).toMatchObject({ state: "gone" });
    expect(tokens.size).toBe(0);
    expect(await run(await open({ resume: a.id }), [{ say: "back" }])).toMatchObject({ text: "back" });
  });

  it("is followed by a restart, if the agent was started", async () => {
    const { supervisor, got } = supervise();
    supervisor.start("fake");
    await expect.poll(() => supervisor.status()[0]?.state).toBe("ready");
    process.kill(got("initialize")[0].pid, "SIGKILL");
    await expect.poll(() => supervisor.status()[0]?.pid === got("initialize")[1]?.pid).toBe(true);
  });

  it("in a spare process harms no other session", async () => {
    const { open, touch } = supervise();
    const neighbour = run(await open({ conversation: "b" }), [{ until: "go" }, { say: "fine" }]);
    expect(await run(await open({ isolated: true }), [{ crash: true }])).toMatchObject({ state: "crashed" });
    touch("go");
    expect(await neighbour).toMatchObject({ text: "fine" });
  });

  it("leaves no spare process behind", async () => {
    const { open, attempt, got } = supervise();
    await (await open({ isolated: true })).close();
    await attempt({ isolated: true, resume: "unknown" });
    await expect.poll(() => got("initialize").map(({ pid }) => isRunning(pid))).toEqual([false, false]);
  });
});

describe("an agent that hangs", () => {
  async function ignoreCancel({ open, got }: ReturnType<typeof supervise>) {
    const session = await open();
    const controller = new AbortController();
    const turn = run(session, [{ wait: "for ever" }], { signal: controller.signal });
    await expect
      .poll(() => got("session/prompt").some(({ params }) => params.sessionId === session.id))
      .toBe(true);
    controller.abort();
    expect(await turn).toEqual({ state: "cancelled" });
    expect(session.alive).toBe(false);
    await session.close();
    return session.id;
  }

  it("after a cancel is replaced, while other turns finish where they are", async () => {
    const world = supervise({ limits: { cancel: 50 } });
    const neighbour = run(await world.open({ conversation: "b" }), [{ until: "go" }, { say: "fine" }]);
    const resume = await ignoreCancel(world);
    expect(await run(await world.open({ resume }), [{ say: "hi" }])).toMatchObject({ text: "hi" });
    world.touch("go");
    expect(await neighbour).toMatchObject({ text: "fine" });
    await expect.poll(() => world.got("initialize").map(({ pid }) => isRunning(pid))).toEqual([false, true]);
  });

  it("and will not close the session is ended before the session opens elsewhere", async () => {
    const world = supervise({
      faults: { "session/close": "hang" },
      limits: { cancel: 50, close: 50, handover: 50 },
    });
    const neighbour = run(await world.open({ conversation: "b" }), [{ wait: "for ever" }]);
    await world.open({ resume: await ignoreCancel(world) });
    expect(isRunning(world.got("initialize")[0].pid)).toBe(false);
    expect(await neighbour).toMatchObject({ state: "gone" });
  });

  it("while opening a session is replaced", async () => {
    const { attempt, got, tokens, problems } = supervise({
      faults: { "session/new": "hang" },
      limits: { open: 50 },
    });
    expect(await attempt()).toEqual({
      state: "failed",
      reason: expect.stringMatching(/did not answer session\/new/),
    });
    await expect.poll(() => isRunning(got("initialize")[0].pid)).toBe(false);
    expect([tokens.size, problems.length]).toEqual([0, 1]);
  });
});

it("keeps an agent that obeys a cancel", async () => {
  const { open } = supervise();
  const session = await open();
  const controller = new AbortController();
  const turn = run(session, [{ wait: "for a cancel" }], { signal: controller.signal });
  controller.abort();
  expect(await turn).toEqual({ state: "cancelled" });
  expect(session.alive).toBe(true);
});

it("ends every process on close, and starts no more", async () => {
  const { open, attempt, supervisor, got } = supervise();
  supervisor.start("fake");
  const turn = run(await open(), [{ wait: "for ever" }]);
  await open({ conversation: "b", isolated: true });
  await supervisor.close();
  expect(await turn).toMatchObject({ state: "gone" });
  expect(await attempt()).toMatchObject({ state: "unavailable" });
  expect(got("initialize").map(({ pid }) => isRunning(pid))).toEqual([false, false]);
});
