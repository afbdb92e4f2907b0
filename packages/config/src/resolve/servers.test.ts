import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchHome } from "../../test/scratch-home.ts";

const agent = { "config.json": { agent: "echo" } };

test("a file as people edit it means the same as the clean one", () => {
  const clean = {
    mcpServers: { files: { command: "npx", args: ["/home/ada/docs", "8080"], env: { N: "3", T: "abc" } } },
  };
  const edited = [
    "\ufeff// My servers",
    '{ "servers": {',
    '  "old": { "command": "${GONE}", "disabled": true }, /* later */',
    '  "files": { "type": "stdio", "command": "npx", "args": ["~/docs", 8080,], "env": { "N": 3, "T": "${env:T}", "U": null }, },',
    "}, }",
  ].join("\r\n");
  const config = scratchHome({
    ...agent,
    "mcp.json": edited,
    ".env": "\ufeff# mine\r\nexport T='abc'\r\n",
  }).load();
  expect(config.servers).toEqual(scratchHome({ ...agent, "mcp.json": clean }).load().servers);
  expect(config).toMatchObject({ disabledServers: ["old"], warnings: [] });
});

test("a file that PowerShell wrote is read", () => {
  const home = scratchHome({ "config.json": Buffer.from('\ufeff{ "agent": "qwen" }\r\n', "utf16le") });
  expect(home.load().agent).toBe("qwen");
});

const url = "https://example.com/mcp";

test.each([
  [
    "Claude Code",
    { type: "http", url: "${BASE:-https://example.com}/mcp", oauth: { scopes: "a b" } },
    { url, type: "streamable-http", headers: {}, oauth: { scopes: ["a", "b"] } },
  ],
  [
    "Cursor",
    { url, auth: { CLIENT_ID: "id", scopes: ["a"] } },
    { url, headers: {}, oauth: { clientId: "id", scopes: ["a"] } },
  ],
  [
    "VS Code",
    { command: "${userHome}${/}a", envFile: "a.env", env: { B: "own" } },
    { command: "/home/ada/a", args: [], env: { A: "1", B: "own" } },
  ],
  [
    "VS Code's gallery and debugger",
    { type: "stdio", command: "a", dev: { watch: "src/**" }, gallery: true, version: "1.0.0" },
    { command: "a", args: [], env: {} },
  ],
  [
    "Claude Code's login",
    { url, oauth: { callbackPort: 8080, authServerMetadataUrl: url } },
    { url, headers: {}, oauth: { callbackPort: 8080 } },
  ],
  [
    "Cursor's one line",
    { command: "npx -y files \"~/my docs\" --name='a b'" },
    { command: "npx", args: ["-y", "files", "/home/ada/my docs", "--name=a b"], env: {} },
  ],
  ["a Mac", { command: "/My Apps/a" }, { command: "/My Apps/a", args: [], env: {} }],
  ["Copilot", { type: "local", command: "a", tools: ["*"] }, { command: "a", args: [], env: {} }],
  ["Windsurf", { serverUrl: url }, { url, headers: {} }],
  [
    "Cline",
    { type: "streamableHttp", url, autoApprove: ["x"], timeout: 60, disabled: false },
    { url, type: "streamable-http", headers: {} },
  ],
  [
    "a shell",
    { command: "sh", args: ["${1} ${x%y} $${PWD} $PWD"] },
    { command: "sh", args: ["${1} ${x%y} ${PWD} $PWD"], env: {} },
  ],
])("an entry written for %s works", (_host, entry, expected) => {
  const home = scratchHome({
    ...agent,
    "mcp.json": { inputs: [], servers: { s: entry } },
    "a.env": "A=1\nB=2",
  });
  expect(home.load().servers.s).toEqual(expected);
});

test("the process's environment wins over .env, and a value is not expanded again", () => {
  const servers = { s: { command: "s", args: ["${A}", "${B}"] } };
  const home = scratchHome(
    { ...agent, "mcp.json": { servers }, ".env": "A=file\nB='${A}$&'" },
    { A: "process" },
  );
  expect(home.load()).toMatchObject({
    servers: { s: { args: ["process", "${A}$&"] } },
    environment: { A: "process" },
  });
});

test("servers of both files keep their order, and paths start at the file", () => {
  const home = scratchHome({
    "config.json": { agent: "echo", mcp_servers: { a: { command: "./a" } } },
    "mcp.json": { mcpServers: { z: { channel: "cron", cwd: ".", attachmentRoots: ["in"] } } },
  });
  expect(Object.entries(home.load().servers)).toEqual([
    ["z", { channel: "cron", args: [], env: {}, cwd: home.home, attachmentRoots: [join(home.home, "in")] }],
    ["a", { command: join(home.home, "a"), args: [], env: {} }],
  ]);
});

test.each([
  [
    { s: { command: "a", env: { T: "${input:api-key}" } } },
    "s.env.T: only an editor can fill in ${input:api-key}. Write ${API_KEY}",
  ],
  [
    { s: { command: "a", args: ["${workspaceFolder}"] } },
    "s.args[0]: ${workspaceFolder} means nothing outside an editor.",
  ],
  [{ s: { command: "a", args: ["${toString}"] } }, "s.args[0]: the variable toString is not set."],
  [{ s: { command: "a", arg: [] } }, 's.arg: is not a known key. Did you mean "args"?'],
  [{ s: { command: "a", url } }, 's: needs exactly one of "command", "url" and "channel".'],
  [{ s: { channel: "telegam" } }, 's.channel: cannot be "telegam". Did you mean "telegram"?'],
  [{ s: { url: "example.com/mcp" } }, "s.url: must be a whole address"],
  [{ s: { command: "a", disabled: "true" } }, "s.disabled: must be true or false"],
  [{ s: { command: "a", envFile: "b.env" } }, "s.envFile: b.env does not exist."],
  [{ s: { command: "a", events: [{ name: "e", promt: "p" }] } }, "s.events[0].promt: is not a known key."],
  [
    { s: { command: "a", events: [{ name: "e", session: "id" }] } },
    's.events[0].session: must be "eventId" or',
  ],
  [
    { s: { command: "a", events: [{ name: "e" }, { name: "e", arguments: {} }] } },
    's.events: names "e" twice',
  ],
  [{ s: { channel: "cron", events: [{ name: "e" }] } }, "s.events: has no effect on one of Hooman's own"],
  [{ s: { url, oauth: { per: "user" }, events: [{ name: "e" }] } }, "s.events: needs one login"],
  [{ Local: { command: "a" } }, "Local: is the name of the built-in channel."],
])("%j is refused", (servers, problem) => {
  const home = scratchHome({ ...agent, "mcp.json": { servers } });
  expect(home.problems()).toEqual([expect.stringContaining(`mcp.json: servers.${problem}`)]);
});

test("a server that is defined twice is refused", () => {
  const servers = { a: { command: "a" } };
  const home = scratchHome({ "config.json": { agent: "echo", servers }, "mcp.json": { servers } });
  expect(home.problems()).toEqual([
    "config.json: servers.a: is also defined in mcp.json. Remove or rename one.",
  ]);
});
