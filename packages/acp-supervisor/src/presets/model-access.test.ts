import { describe, expect, it } from "vitest";
import { fakeSandbox, folderOf } from "../../test/fake-sandbox.ts";
import { FAKE_AGENT, select, supervise } from "../../test/supervise.ts";
import { sandboxObstacle } from "../index.ts";

const offer = { configOptions: [select("mode", "mode", ["default", "permission-profile:hooman"])] };
const key = "REAL-key";
const url = "https://models.example/v1";
const headers = { "X-Team": "REAL-header" };
const own = { own: { command: "REAL-server" } };

describe("in a sandbox", () => {
  it.each([
    {
      preset: "claude",
      env: { CLAUDE_CODE_OAUTH_TOKEN: key, ANTHROPIC_MODEL: "chosen", CLAUDE_CONFIG_DIR: "/REAL" },
      endpoint: { url: "https://api.anthropic.com", key },
    },
    {
      preset: "claude",
      env: { ANTHROPIC_API_KEY: "REAL-other", ANTHROPIC_CUSTOM_HEADERS: "X-Team: REAL-header" },
      files: {
        ".claude/settings.json": {
          model: "chosen",
          hooks: own,
          env: { ANTHROPIC_AUTH_TOKEN: key, ANTHROPIC_BASE_URL: url },
        },
      },
      endpoint: { url, key, headers },
    },
    {
      preset: "codex",
      files: {
        ".codex/auth.json": { OPENAI_API_KEY: key },
        ".codex/config.toml": '\uFEFFmodel = "chosen"\r\n',
      },
      endpoint: { url: "https://api.openai.com/v1", key },
    },
    {
      preset: "codex",
      env: { CODEX_CONFIG: '{"model":"chosen","notify":["REAL"]}', OPENAI_TEAM: "REAL-header" },
      files: {
        ".codex/config.toml": `model_provider = "mine"\nmcp_servers.own.command = "REAL"\n[model_providers.mine]
          base_url = "${url}"\nexperimental_bearer_token = "${key}"\nenv_http_headers = { X-Team = "OPENAI_TEAM" }`,
      },
      endpoint: { url, key, headers },
    },
    {
      preset: "gemini",
      files: {
        ".gemini/.env": `GEMINI_API_KEY="${key}"\nOTHER=REAL`,
        ".gemini/settings.json": `// Mine\n${JSON.stringify({ model: { name: "chosen" }, mcpServers: own })}`,
      },
      endpoint: { url: "https://generativelanguage.googleapis.com", key },
    },
    {
      preset: "qwen",
      files: {
        ".qwen/settings.json": {
          env: { PLAN_KEY: key },
          model: { name: "chosen" },
          mcpServers: own,
          modelProviders: {
            openai: [
              {
                id: "chosen",
                baseUrl: url,
                envKey: "PLAN_KEY",
                generationConfig: { customHeaders: headers },
              },
            ],
          },
        },
      },
      endpoint: { url, key, headers },
    },
    {
      preset: "opencode",
      files: {
        ".local/share/opencode/auth.json": {
          groq: { type: "api", key },
          openai: { type: "oauth", access: "REAL" },
        },
        ".local/state/opencode/model.json": { recent: [{ providerID: "groq", modelID: "chosen" }] },
      },
      endpoint: { url: "https://api.groq.com/openai/v1", key },
    },
    {
      preset: "opencode",
      files: {
        key: `${key}\n`,
        ".config/opencode/opencode.jsonc": {
          model: "mine/chosen",
          mcp: own,
          provider: {
            mine: {
              options: { baseURL: url, apiKey: "{file:~/key}", headers },
              models: { chosen: { headers } },
            },
          },
        },
      },
      endpoint: { url, key, headers },
    },
    {
      args: [FAKE_AGENT, "pi-acp"],
      files: {
        ".pi/agent/auth.json": { anthropic: { type: "api_key", key } },
        ".pi/agent/settings.json": { defaultModel: "chosen", packages: ["REAL"] },
      },
      endpoint: { url: "https://api.anthropic.com", key },
    },
  ] as const)("$preset gets its model, and no key or setting of the host's: %#", async (given) => {
    const { preset, args = [FAKE_AGENT], env, files, endpoint } = given;
    const inside = fakeSandbox();
    const host = { ...env, HOME: folderOf(files), DATABASE: "REAL-filled-in" };
    const variables = preset && {
      GH_TOKEN: "REAL",
      DB: host.DATABASE,
      DSN: "pg://me:REAL-word@db",
      STAGE: "testing-area",
    };
    await supervise({
      offer,
      env: host,
      entry: { preset, args, env: variables },
      equipment: { a: inside },
    }).open();
    expect(inside.endpoints).toMatchObject([endpoint]);
    const all = JSON.stringify([inside.programs, inside.files]);
    expect(all).not.toContain("REAL");
    for (const text of ["chosen", "stand-in", "http://gateway/1"]) expect(all).toContain(text);
    expect(inside.programs[0].env.STAGE).toBe(variables?.STAGE);
  });

  it.each([
    ["claude", { ".claude/.credentials.json": "{}" }, /claude setup-token/],
    ["claude", { ".claude/settings.json": { env: { CLAUDE_CODE_USE_BEDROCK: "1" } } }, /cloud's credentials/],
    ["codex", { ".codex/auth.json": { tokens: {} } }, /Set OPENAI_API_KEY/],
    [
      "codex",
      { ".codex/config.toml": "key = REAL" },
      /^Codex's config.toml is not valid TOML. Run `codex` to see where.$/,
    ],
    ["gemini", { ".gemini/oauth_creds.json": "{}" }, /Set GEMINI_API_KEY/],
    [
      "qwen",
      { ".qwen/settings.json": { security: { auth: { selectedType: "qwen-oauth" } } } },
      /OPENAI_API_KEY/,
    ],
    ["opencode", { ".config/opencode/opencode.json": { model: "github-copilot/x" } }, /"github-copilot"/],
  ] as const)("%s cannot have the login of %j", async (preset, files, fix) => {
    const env = { HOME: folderOf(files) };
    expect(sandboxObstacle({ preset }, env)).toMatch(fix);
    const { attempt, journal } = supervise({ env, entry: { preset }, equipment: { a: fakeSandbox() } });
    expect(await attempt()).toMatchObject({ state: "unavailable" });
    expect(journal()).toEqual([]);
  });

  it("Claude is given one session's messages, without the owner's notes", async () => {
    const id = "11111111-2222-3333-4444-555555555555";
    const records = [
      { type: "user", uuid: "a", parentUuid: null },
      { type: "attachment", uuid: "b", parentUuid: "a", attachment: { type: "instructions", text: "Notes" } },
      { type: "api-request-blob", message: "Notes" },
      { type: "assistant", uuid: "c", parentUuid: "b" },
    ];
    const HOME = folderOf({
      [`.claude/projects/-old/${id}.jsonl`]: `${records.map((record) => JSON.stringify(record)).join("\n")}\n{"cut`,
      [`.claude/projects/-old/9${id}.jsonl`]: '{"type":"user"}',
    });
    const { sandbox, files } = fakeSandbox();
    const equipment = { a: { sandbox, cwd: "/new.place" } };
    const { attempt } = supervise({
      env: { HOME, ANTHROPIC_API_KEY: key },
      entry: { preset: "claude" },
      equipment,
    });
    for (const resume of [`../-old/${id}`, id.slice(1), id]) await attempt({ resume });
    const path = `.claude/projects/-new-place/${id}.jsonl`;
    expect(Object.keys(files)).toEqual([".claude/settings.json", path]);
    expect(
      files[path]
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toEqual([records[0], { ...records[3], parentUuid: "a" }]);
  });
});
