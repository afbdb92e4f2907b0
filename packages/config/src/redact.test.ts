import { expect, test } from "vitest";
import { scratchHome } from "../test/scratch-home.ts";
import { findSecrets, redact } from "./index.ts";

function shown(server: object, env = {}) {
  const config = scratchHome({ "config.json": { agent: "echo", servers: { s: server } } }, env).load();
  return { text: JSON.stringify(redact(config.servers, config.secrets)), secrets: config.secrets };
}

const run = (...args: string[]) => ({ command: "run", args });

test.each([
  { command: "run", env: { API_TOKEN: "swordfish" } },
  { command: "run", env: { DB: "postgres://ada:swordfish@db/x" } },
  run("--api-key", "swordfish"),
  run("--password=swordfish"),
  run("-e", "GITHUB_TOKEN=swordfish"),
  run("--header", "Authorization: Bearer swordfish"),
  run("--header", "X-Api-Key:swordfish"),
  run("-c", "serve --secret 'swordfish' --port 1"),
  run("--config", '{"apiKey":"swordfish"}'),
  run("Server=db;Password=swordfish;User=ada"),
  run("${PLAIN}"),
  { url: "https://ada:swordfish@example.com/mcp" },
  { url: "https://example.com/mcp?k=swordfish&v=1" },
  { url: "https://example.com/${PLAIN}/mcp" },
  { url: "https://example.com", headers: { Authorization: "Bearer swordfish" } },
  { url: "https://example.com", oauth: { clientId: "id", clientSecret: "swordfish" } },
])("the secret in %j is neither shown nor logged", (server) => {
  const { text, secrets } = shown(server, { PLAIN: "swordfish" });
  expect(text).not.toContain("swordfish");
  expect(secrets).toContain("swordfish");
});

test.each([
  ["Zm9vYmFy0a1B2c3D4e5F6g7H", { url: "https://example.com/s/Zm9vYmFy0a1B2c3D4e5F6g7H/mcp" }],
  ["ghp_0a1B2c3D4e5F6g7H8i9J", run("ghp_0a1B2c3D4e5F6g7H8i9J")],
  ["pin1", run("--token", "pin1")],
  ["pin1", { url: "https://example.com/mcp?k=pin1" }],
  ["plum", run("plum")],
  ["plum", run("-p", "plum")],
  ["plum", run("-pplum")],
  ["plum", run("--login=ada:plum")],
  ["plum", run("-c", "/bin/serve plum")],
  ["plum", { command: "npx", args: ["-y", "a-server", "plum"] }],
  ["plum", run("--to=https://example.com/hooks/plum-tree")],
  ["plum", { url: "https://example.com/T01/plum42/mcp" }],
  ["plum", { url: "https://example.com/mcp?plum#plum" }],
  ["odd", { command: "run", env: { ANYTHING: "odd" } }],
])("%s is not shown", (secret, server) => {
  expect(shown(server).text).not.toContain(secret);
});

test("a provider's key and the store's password are hidden", () => {
  const settings = {
    providers: [{ provider: "p", options: { apiKey: "k", pin: 1234, maxTokens: 9 } }],
    store: { url: "postgres://a:p@ss@db/x" },
  };
  expect(redact(settings, [])).toEqual({
    providers: [{ provider: "p", options: { apiKey: "[redacted]", pin: "[redacted]", maxTokens: 9 } }],
    store: { url: "postgres://[redacted]@db/x" },
  });
});

test("ordinary values are shown, and do not blot the logs", () => {
  const args = [
    "-y",
    "@modelcontextprotocol/server-filesystem",
    "--model",
    "claude-sonnet-4-5-20250929",
    "--max-tokens",
    "100000",
  ];
  const { text, secrets } = shown(
    { ...run(...args, "${HOME}/docs", "${PORT}"), env: { MODE: "production" } },
    { HOME: "/home/ada", PORT: "8080" },
  );
  expect(JSON.parse(text).s.args).toEqual([...args, "/home/ada/docs", "8080"]);
  expect(secrets).toEqual([]);
});

test("a key in .env is masked though no file refers to it, and neither a model nor prose is", () => {
  const home = scratchHome({
    ".env": "ANTHROPIC_API_KEY=sk-dummy\nANTHROPIC_MODEL=claude-opus",
    "config.json": { routes: [{ instructions: "Asked for a password: always refuse." }] },
  });
  expect(home.load().secrets).toEqual(["sk-dummy"]);
});

test("a credential is what is named as one, also if only the environment has it", () => {
  const env = { BOT_TOKEN: "bot-token-value", PROJECT_KEY: "PLATFORM", SITE: "${SITE}" };
  const { credentials, secrets } = scratchHome(
    { "config.json": { agent: "echo", mcpServers: { s: { command: "run", env } } } },
    { SITE: "acme.example.com", VENDOR_API_KEY: "vendor-key-value", PWD: "/home/ada/project" },
  ).load();
  expect(credentials).toEqual(["bot-token-value", "vendor-key-value"]);
  expect(secrets).toEqual(expect.arrayContaining([...credentials, "acme.example.com"]));
});

test.for(["ab/cd+ef", "ab?cd#ef", "a@b/c@d-ef", "ab'cd/ef"])(
  "the unencoded password %s in a URL is hidden",
  (password) => {
    const settings = { store: { url: `postgres://hooman:${password}@db.example:5432/hooman` } };
    expect(JSON.stringify(redact(settings, []))).not.toMatch(/ab|ef/);
    expect(findSecrets(settings, [])).toContain(password);
  },
);

test("a port and a path with an @ are no login", () => {
  expect(findSecrets({ url: "http://localhost:3000/@scope/name" }, [])).toEqual([]);
});
