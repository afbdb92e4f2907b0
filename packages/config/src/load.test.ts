import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scratchHome } from "../test/scratch-home.ts";
import { editConfigFile } from "./files/edit.ts";

const slack = { mcpServers: { slack: { channel: "slack" } } };
const models = {
  providers: [{ name: "local", provider: "ollama" }],
  llms: [{ name: "small", provider: "local", options: { model: "qwen3" } }],
};

test("an empty home runs the echo agent, with every default filled in", () => {
  expect(scratchHome({}).load()).toMatchObject({
    configured: false,
    agent: "echo",
    agents: { echo: { preset: "echo" } },
    servers: {},
    permissions: { allow: [], deny: [], operators: [], timeout: 600_000 },
    toolNames: "{server}__{tool}",
    daemon: {
      sessions: { max: 10, timeout: 300_000 },
      mcproxy: { port: 0 },
      turnTimeout: 1_800_000,
      shutdownGrace: 10_000,
      retention: 2_592_000_000,
    },
    warnings: [],
  });
});

test.each([
  [{ agent: "claude" }, "claude", { preset: "claude" }],
  [models, "builtin", { preset: "builtin" }],
  [{ agent: { command: "~/bin/a", args: [1] } }, "default", { command: "/home/ada/bin/a", args: ["1"] }],
  [
    { agent: "repo", agents: { repo: { preset: "codex", cwd: "~/a" } } },
    "repo",
    { preset: "codex", cwd: "/home/ada/a" },
  ],
  [{ agent: "claude", agents: { claude: { model: "opus" } } }, "claude", { preset: "claude", model: "opus" }],
])("%j has the default agent %s", (file, name, entry) => {
  const config = scratchHome({ "config.json": file }).load();
  expect([config.agent, config.agents[name]]).toEqual([name, entry]);
});

test("a route that names a preset does not get the default agent's directory", () => {
  const file = { agent: { preset: "claude", cwd: "/secret" }, routes: [{ agent: "claude" }] };
  const { agent, agents } = scratchHome({ "config.json": file }).load();
  expect([agents.claude, agents[agent]]).toEqual([{ preset: "claude" }, file.agent]);
});

test("echo never answers a server unasked", () => {
  const home = scratchHome({ "mcp.json": slack });
  expect(home.problems()).toEqual([expect.stringMatching(/^config.json: agent: is missing.*hooman init/)]);
  expect(home.load({ overrides: { agent: "echo" } }).agent).toBe("echo");
});

test("flags stand in for keys, and a bad one is named", () => {
  const home = scratchHome({ "other.json": { agent: "claude", daemon: { sessions: { max: 3 } } } });
  const file = join(home.home, "other.json");
  const overrides = { agent: "codex", model: "m", maxActiveSessions: 2, sessionIdle: 0.5, mcpProxyPort: 81 };
  expect(home.load({ file, overrides })).toMatchObject({
    agent: "codex",
    agents: { codex: { preset: "codex", model: "m" } },
    daemon: { sessions: { max: 2, timeout: 500 }, mcproxy: { port: 81 } },
  });
  expect(
    home.problems({ overrides: { agent: "cluade", maxActiveSessions: Number.NaN, sessionIdle: -1 } }),
  ).toEqual([
    '--agent: no agent is called "cluade". Did you mean "claude"?',
    expect.stringMatching(/^--session-idle: must be seconds/),
    "--max-active-sessions: must be a whole number, 1 or more.",
  ]);
  expect(home.problems({ file: `${file}x` })).toEqual([
    expect.stringContaining("other.jsonx: does not exist"),
  ]);
});

test.each([
  [250, 250],
  ["250", 250],
  ["90s", 90_000],
  ["1.5h", 5_400_000],
  ["1h 30m", 5_400_000],
  ["2w", 1_209_600_000],
])("the duration %j is %d ms", (turnTimeout, ms) => {
  expect(scratchHome({ "config.json": { daemon: { turnTimeout } } }).load().daemon.turnTimeout).toBe(ms);
});

test.each([
  [{ daemon: { sesions: {} } }, 'daemon.sesions: is not a known key. Did you mean "sessions"?'],
  [{ daemon: { sessions: { max: 0 } } }, "daemon.sessions.max: must be a whole number, 1 or more."],
  [{ daemon: { turnTimeout: "soon" } }, "daemon.turnTimeout: must be a duration."],
  [{ daemon: { turnTimeout: "30d" } }, 'daemon.turnTimeout: is too long. Use "24d" or less.'],
  [{ agent: { comand: "x" } }, 'agent.comand: is not a known key. Did you mean "command"?'],
  [{ agent: 7 }, "agent: must be a name"],
  [{ agent: "builtin" }, "agent: the built-in agent needs a model."],
  [{ agents: { a: { cwd: "." } } }, 'agents.a: needs a "command", or a "preset"'],
  [{ permissions: { deny: "slack__*" } }, "permissions.deny: must be a list in [ ]."],
  [
    { permissions: { operators: ["slak:U1"] } },
    'permissions.operators[0]: no server is called "slak". Did you mean "slack"?',
  ],
  [
    { routes: [{ match: { server: "Slack" } }] },
    'routes[0].match.server: no server is called "Slack". Did you mean "slack"?',
  ],
  [{ routes: [{ agent: "codx" }] }, 'routes[0].agent: no agent is called "codx". Did you mean "codex"?'],
  [
    { routes: [{ tools: ["slck__*"] }] },
    'routes[0].tools[0]: no server is called "slck". Did you mean "slack"?',
  ],
  [
    { routes: [{ escalateTo: { server: "irc", session: 1 } }] },
    'routes[0].escalateTo.server: no server is called "irc". Use one of: slack, local.',
  ],
  [{ routes: [{ busy: "colect" }] }, 'routes[0].busy: cannot be "colect". Did you mean "collect"?'],
  [
    { routes: [{ match: { user: 2 ** 60 } }] },
    "routes[0].match.user: has more digits than a JSON number keeps.",
  ],
  [{ budgets: [{ per: "user", window: "day" }] }, 'budgets[0]: limits nothing. Add "usd" or "turns".'],
  [{ toolNames: "{sever}_{tool}" }, "toolNames: may use only"],
  [
    { ...models, llms: [{ name: "a", provider: "locl" }] },
    'llms[0].provider: no entry of "providers" is called "locl". Did you mean "local"?',
  ],
])("%j is refused with the file, the key and the fix", (file, problem) => {
  const home = scratchHome({ "config.json": { agent: "echo", ...file }, "mcp.json": slack });
  expect(home.problems()).toEqual([expect.stringContaining(`config.json: ${problem}`)]);
});

test.each([
  [
    '{\r\n "agent": "echo"\r\n "routes": [] }',
    "config.json:3:2: is not valid JSON (comma expected). Add a comma",
  ],
  ['{ "permissions": { "deny": ["a"], "deny": [] } }', "config.json: permissions.deny: is there twice."],
  ["[]", "config.json: must hold one JSON object."],
  ["[".repeat(100_000), "config.json: is nested too deeply"],
  [Buffer.from('{ "agent": "é" }', "latin1"), "config.json: is not UTF-8 text."],
])("broken text is refused (%#)", (text, problem) => {
  expect(scratchHome({ "config.json": text }).problems()).toEqual([expect.stringContaining(problem)]);
});

test("an unknown key at the top is a warning, unless it is plainly meant for Hooman", () => {
  expect(scratchHome({ "config.json": { theme: "dark", $schema: "x" } }).load().warnings).toEqual([
    expect.stringMatching(/config.json: theme: .* is ignored/),
  ]);
  const home = scratchHome({
    "config.json": { permisions: {}, deny: ["shell"] },
    "mcp.json": { routes: [], files: { command: "files" } },
  });
  expect(home.problems()).toEqual([
    'config.json: permisions: is not a known key. Did you mean "permissions"?',
    'config.json: deny: has no effect here. Put it inside "permissions".',
    "mcp.json: routes: has no effect here. Move it to config.json.",
    'mcp.json: files: looks like a server. Put it inside "mcpServers".',
  ]);
});

test("a command fails only on a variable that it needs", () => {
  const servers = { a: { url: "${A_URL}" }, b: { command: "b" } };
  const home = scratchHome({ "mcp.json": { servers } });
  expect(home.load({ needs: ["store", "servers.b"] }).warnings).toHaveLength(2);
  expect(home.load({ needs: [], withoutAgent: true }).warnings).toHaveLength(1);
  expect(home.problems({ needs: ["servers.a"] })).toEqual([
    "mcp.json: servers.a.url: the variable A_URL is not set. Add A_URL=... to .env, or export it.",
  ]);
});

test("loading without servers never opens mcp.json", () => {
  const home = scratchHome({
    "config.json": { ...models, routes: [{ match: { server: "x" } }] },
    "mcp.json": "{{",
  });
  expect(home.load({ withoutServers: true })).toMatchObject({ agent: "builtin", servers: {} });
});

test("rules and instructions are taken as they stand", () => {
  const file = {
    permissions: { allow: ["agent:execute(echo ${X})"] },
    routes: [{ instructions: "Say ${X}" }],
  };
  const config = scratchHome(
    { "config.json": file, "instructions.md": "\ufeffBe ${X}.\r\n" },
    { X: "1" },
  ).load();
  expect(config).toMatchObject({ ...file, instructions: "Be ${X}." });
});

test("any value at any key either loads or is reported as a problem", async () => {
  const keys =
    "agent agents.a routes permissions.operators daemon.sessions store llms budgets mcpServers servers.a servers.b.env";
  const home = scratchHome({});
  const file = join(home.home, "config.json");
  const property = fc.property(
    fc.constantFrom(...keys.split(" ")),
    fc.jsonValue({ maxDepth: 2 }),
    (key, value) => {
      const path = key.split(".");
      editConfigFile(file, [
        [[], {}],
        [path, value],
      ]);
      for (const problem of home.problems()) expect(problem).toMatch(/^config\.json: \w+.*: /s);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a channel that the host runs itself can be routed, and no server can take its name", () => {
  const routed = { agent: "echo", routes: [{ match: { server: "desk" } }] };
  expect(scratchHome({ "config.json": routed }).load({ hostChannels: ["desk"] }).routes).toHaveLength(1);
  const taken = scratchHome({ "config.json": { agent: "echo", servers: { Desk: { command: "x" } } } });
  expect(() => taken.load({ hostChannels: ["desk"] })).toThrow("Rename this server");
});

test("a budget may come from a variable", () => {
  const budgets = [{ per: "user", window: "day", usd: "${DAILY}" }];
  expect(scratchHome({ "config.json": { budgets } }, { DAILY: "2.50" }).load().budgets[0]?.usd).toBe(2.5);
});
