import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { fakeSandbox, folderOf } from "../../test/fake-sandbox.ts";
import { FAKE_AGENT, isRunning, run, select, supervise } from "../../test/supervise.ts";
import { cannotSwitchOff } from "../index.ts";

const offer = { configOptions: [select("mode", "mode", ["default"])] };

describe("a sandboxed session", () => {
  it("shares a process only within its sandbox, and that ends with its last session", async () => {
    const [one, two] = [fakeSandbox("one").sandbox, fakeSandbox("two").sandbox];
    const { open, got } = supervise({
      equipment: { a: { sandbox: one }, b: { sandbox: one }, c: { sandbox: two } },
    });
    const [a, b, c, d] = await Promise.all(
      ["a", "b", "c", "d"].map((conversation) => open({ conversation })),
    );
    const pidOf = (name: string) =>
      got("session/new").find(({ params }) => params._meta["hooman/conversation"] === name).pid;
    const placeOf = (name: string) => got("initialize").find(({ pid }) => pid === pidOf(name)).env.SANDBOX_ID;
    expect(["a", "b", "c", "d"].map(placeOf)).toEqual(["one", "one", "two", undefined]);
    expect(got("initialize")).toHaveLength(3);

    await Promise.all([a.close(), c.close(), d.close()]);
    expect(["b", "c", "d"].map(pidOf).map(isRunning)).toEqual([true, false, true]);
    await b.close();
    expect(isRunning(pidOf("b"))).toBe(false);
  });

  it("reaches the proxy and its attachments by their places inside", async () => {
    const { open, got } = supervise({ equipment: { a: fakeSandbox() } });
    await run(await open(), [], { attachments: [{ path: "/a.pdf", copied: true }] });
    expect(got("session/new")[0].params.mcpServers[0].url).toBe("http://gateway/mcp");
    expect(got("session/prompt")[0].params.prompt[1].uri).toBe("file:///inside/a.pdf");
  });

  it("gives a custom command its variables with stand-ins, and the files that it names", async () => {
    const { sandbox, programs, endpoints } = fakeSandbox();
    const folder = folderOf({ "node_modules/mine/settings.json": "{}" });
    const env = {
      OPENAI_API_KEY: "the-real-key",
      OPENAI_BASE_URL: "http://model/v1",
      MY_TOKEN: "as-written",
    };
    const args = [FAKE_AGENT, "node_modules/mine/settings.json", folder];
    await supervise({
      entry: { env, args, cwd: folder },
      env: { LANG: "C" },
      equipment: { a: { sandbox } },
    }).open();
    expect(endpoints).toEqual([{ url: "http://model/v1", key: "the-real-key" }]);
    expect(programs[0].env).toMatchObject({
      ...env,
      OPENAI_API_KEY: "stand-in",
      OPENAI_BASE_URL: "http://gateway/1",
    });
    expect(programs[0].read).toEqual(expect.arrayContaining([FAKE_AGENT, join(folder, "node_modules")]));
    expect(programs[0].read).not.toContain(folder);
  });

  it("runs the program that npx downloaded on the host, once", async () => {
    const cache = folderOf({
      "node_modules/my-agent/package.json": { bin: { "my-agent": "cli" } },
      "node_modules/my-agent/cli": `#!/bin/sh\nexec '${process.execPath}' '${FAKE_AGENT}' "$@"`,
    });
    const npx = `#!/bin/sh\n[ -e ${cache}/ran ] && exit 1\n: >${cache}/ran\necho /nowhere:${cache}/node_modules/.bin`;
    const equipment = { a: fakeSandbox("one"), b: fakeSandbox("two") };
    const entry = { command: "npx", args: ["-y", "my-agent@1", "--acp"] };
    const { open } = supervise({ entry, equipment, env: { PATH: folderOf({ npx }) } });
    await Promise.all([open(), open({ conversation: "b" })]);
    expect(equipment.b.programs).toMatchObject([
      { command: join(cache, "node_modules/my-agent/cli"), args: ["--acp"] },
    ]);
  });

  it("that cannot start shows in the status until one can, and leaves the host's sessions alone", async () => {
    const broken = { ...fakeSandbox().sandbox, wrap: () => ({ command: "/bin/false", args: [], env: {} }) };
    const { attempt, open, supervisor, tokens } = supervise({
      equipment: { a: { sandbox: broken }, c: fakeSandbox("two") },
    });
    expect(await attempt()).toEqual({
      state: "unavailable",
      reason: expect.stringContaining("sandbox.read"),
    });
    expect(tokens.size).toBe(0);
    await open({ conversation: "b" });
    expect(supervisor.status()).toMatchObject([
      { state: "down", detail: expect.stringContaining("in its sandbox") },
    ]);
    await open({ conversation: "c" });
    expect(supervisor.status()).toMatchObject([{ state: "ready" }]);
  });

  it("of the built-in agent stays on the host, and is told its confines", async () => {
    const { sandbox, programs } = fakeSandbox();
    const equipment = { a: { sandbox, cwd: "/work" }, b: { sandbox, off: "all" } } as const;
    const { open, got } = supervise({ entry: { preset: "builtin" }, equipment });
    await open();
    await open({ conversation: "b" });
    const { readable: read, writable: write, readOnly, hidden } = sandbox;
    expect(got("session/new").map(({ params }) => params._meta)).toMatchObject([
      {
        "hooman/confinement": {
          shell: { command: "confine", args: ["/work"] },
          read,
          write,
          readOnly,
          hidden,
        },
      },
      { "hooman/confinement": { shell: false }, "hooman/off": expect.arrayContaining(["execute", "read"]) },
    ]);
    expect([programs.length, got("initialize").length]).toEqual([0, 1]);
  });

  it("is not carried on from where it was parked under another placement", async () => {
    const { open, got } = supervise({ capabilities: { loadSession: true } });
    await open({ conversation: "b" });
    const first = await open({ placement: "host" });
    await first.close();
    await open({ resume: first.id, placement: "sandbox" });
    expect(got("session/load")).toHaveLength(1);
  });
});

describe("switching off", () => {
  it("gives sessions another process where the agent needs another command line", async () => {
    const equipment = { b: { off: ["execute"] }, c: { off: ["execute"] } };
    const { open, got } = supervise({ offer, entry: { preset: "qwen" }, equipment });
    for (const conversation of ["a", "b", "c"]) await open({ conversation });
    expect(got("initialize").map(({ args }) => args.join().includes("run_shell_command"))).toEqual([
      false,
      true,
    ]);
  });

  it.each([
    [["edit"], { kind: "edit" }, "no"],
    [["execute"], { kind: "edit", locations: [{ path: "src/a.ts" }] }, "yes"],
    [["execute"], { kind: "edit", locations: [{ path: "src/../.claude/settings.json" }] }, "no"],
    [["execute"], { kind: "edit", locations: [{ path: "/repo/.git/config" }] }, "no"],
    ["all", { kind: "other" }, "no"],
    ["all", { kind: "other", name: "mcp__hooman__ask_user" }, "yes"],
  ] as const)("%j answers an approved %j with %s", async (off, call, answer) => {
    const told = [];
    const host = { permit: async (_, action) => told.push(action.off) > 0 };
    const { open } = supervise({ offer, host, entry: { preset: "claude" }, equipment: { a: { off } } });
    const options = [
      { optionId: "yes", name: "", kind: "allow_once" },
      { optionId: "no", name: "", kind: "reject_once" },
    ];
    const params = { toolCall: { toolCallId: "1", ...call }, options };
    const { text } = await run(await open(), [{ request: "session/request_permission", params }]);
    expect(JSON.parse(text).outcome.optionId).toBe(answer);
    expect(told).toEqual([answer === "no" || undefined]);
  });

  it.each([
    [{ command: "mine" }, "all", /no preset/],
    [{ preset: "codex" }, ["read"], /Deny `agent:execute` too/],
    [{ preset: "codex", mode: "agent-full-access" }, "all", /Remove the agent's `mode`/],
  ] as const)("is refused for %j and %j", async (entry, off, reason) => {
    expect(cannotSwitchOff(entry, off)).toMatch(reason);
    const { attempt, journal } = supervise({ entry, equipment: { a: { off } } });
    expect(await attempt()).toEqual({ state: "unavailable", reason: expect.stringMatching(reason) });
    expect(journal()).toEqual([]);
  });
});

describe("an agent with no preset", () => {
  it("gets a process for each conversation in a shared directory", async () => {
    const { open, got } = supervise({ entry: { cwd: folderOf() } });
    await Promise.all([open(), open({ conversation: "b" })]);
    expect(new Set(got("session/new").map(({ pid }) => pid)).size).toBe(2);
  });

  it("has a warning in its status until it connects to the proxy", async () => {
    const proxy = { url: "http://127.0.0.1:1/mcp", token: "t", used: false };
    const { open, supervisor } = supervise({ equipment: { a: { proxy } } });
    const session = await open();
    await run(session, []);
    expect(supervisor.status()).toMatchObject([
      { state: "ready", warning: expect.stringContaining("tools") },
    ]);
    proxy.used = true;
    await run(session, []);
    expect(supervisor.status()[0].warning).toBeUndefined();
  });
});
