import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { FAKE_AGENT, isRunning, run, select, supervise } from "../../test/supervise.ts";
import { PRESETS } from "./index.ts";

const offer = { configOptions: [select("mode", "mode", ["auto", "default", "permission-profile:hooman"])] };
const env = { ANTHROPIC_API_KEY: "a", OPENAI_API_KEY: "o", TELEGRAM_BOT_TOKEN: "t", LANG: "C" };

function folderWith(...commands: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "bin-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const command of commands) {
    const script = `#!/bin/sh\nexec '${process.execPath}' '${FAKE_AGENT}' ${command} "$@"\n`;
    writeFileSync(join(folder, command), script, { mode: 0o755 });
  }
  return folder;
}

it.each([
  [
    ["npx", "gemini"],
    ["gemini", "--acp", "--debug"],
  ],
  [["npx"], ["npx", "--yes", `@google/gemini-cli@${PRESETS.gemini.program?.version}`, "--acp", "--debug"]],
])("with %j installed, runs %j", async (installed, args) => {
  const entry = { preset: "gemini", command: undefined, args: ["--debug"] } as const;
  const { open, got } = supervise({ offer, entry, env: { PATH: folderWith(...installed) } });
  await open();
  expect(got("initialize")[0].args).toEqual([...args, "--allowed-mcp-server-names=hooman"]);
});

it("passes an agent its own vendor's variables, and no other secret", async () => {
  const { open, got } = supervise({ offer, env, entry: { preset: "claude" } });
  await open();
  expect(Object.keys(env).filter((name) => name in got("initialize")[0].env)).toEqual([
    "ANTHROPIC_API_KEY",
    "LANG",
  ]);
});

it("makes a custom command ask once it turns out to be a known agent, but hands it no keys", async () => {
  const owner = folderWith();
  const { open, got } = supervise({ offer, env, owner, name: "qwen-code" });
  await open();
  const started = got("initialize").at(-1);
  expect(got("session/set_config_option")).toMatchObject([
    { pid: started.pid, params: { value: "default" } },
  ]);
  expect(readFileSync(started.env.QWEN_CODE_SYSTEM_DEFAULTS_PATH, "utf8")).toContain("run_shell_command");
  expect(started.args).toContain("--allowed-mcp-server-names=hooman");
  expect(started.env.OPENAI_API_KEY).toBeUndefined();
});

it.each([{ entry: { preset: "opencode" } }, { name: "OpenCode", entry: {} }] as const)(
  "gives opencode a process for each conversation in a shared directory: %j",
  async (setUp) => {
    const { open, got, supervisor } = supervise({ ...setUp, entry: { ...setUp.entry, cwd: tmpdir() } });
    supervisor.start("fake");
    const sessions = await Promise.all(["a", "b", "c"].map((conversation) => open({ conversation })));
    const pids = got("session/new").map(({ pid }) => pid);
    expect(new Set(pids).size).toBe(3);
    await Promise.all(sessions.map((session) => session.close()));
    expect(pids.filter(isRunning)).toEqual([]);
  },
);

it("lets opencode's first start finish before it starts another", async () => {
  const { open, got } = supervise({ setsUpOnce: true, entry: { preset: "opencode", cwd: tmpdir() } });
  await Promise.all(["a", "b", "c"].map((conversation) => open({ conversation })));
  expect(got("session/new")).toHaveLength(3);
});

it.each([
  { modes: ["agent", "workspace-write", "permission-profile:hooman"], set: "permission-profile:hooman" },
  { modes: ["agent", "read-only", "permission-profile:hooman"], mode: "read-only", set: "read-only" },
])("puts a Codex that offers $modes in $set", async ({ modes, mode, set }) => {
  const { open, got } = supervise({
    offer: { configOptions: [select("mode", "mode", modes)] },
    entry: { preset: "codex", mode, env: { NODE_OPTIONS: "--no-warnings" } },
  });
  await open();
  expect(got("session/set_config_option")).toMatchObject([{ params: { value: set } }]);
  expect(got("initialize")[0].env.NODE_OPTIONS).toMatch(
    mode ? /^--no-warnings$/ : /^--no-warnings --import=/,
  );
});

it("does not run a Codex that lacks the mode that confines it", async () => {
  const offer = { configOptions: [select("mode", "mode", ["agent", "workspace-write"])] };
  const { attempt, got } = supervise({ offer, entry: { preset: "codex" } });
  expect(await attempt()).toEqual({
    state: "unavailable",
    reason: expect.stringContaining("npm install -g"),
  });
  expect(got("session/set_config_option")).toEqual([]);
});

it("reads the model's error in Codex's answer as a failure", async () => {
  const session = await supervise({ offer, entry: { preset: "codex" } }).open();
  const say = JSON.stringify({ error: { type: "invalid_request_error", message: "Too long" } });
  expect(await run(session, [{ say }])).toEqual({ state: "failed", reason: "Too long" });
  expect(await run(session, [{ say: `It said ${say}` }])).toMatchObject({ state: "finished" });
});

it.each([
  "@/etc/passwd",
  "@~/.env",
  '@"/a b"',
  "@../x",
  "@a/../../x",
  "@server:secret",
  "@a。@/x",
  "@\u200b/x",
])("keeps Claude from reading %s out of a message", (word) => {
  expect(PRESETS.claude.escape?.(`see ${word}`)).not.toMatch(/[^\\]@/);
});

it("leaves names and addresses in a message to Claude as they are", () => {
  const text = "@ana, mail bo@example.com about @scope/package";
  expect(PRESETS.claude.escape?.(text)).toBe(text);
});
