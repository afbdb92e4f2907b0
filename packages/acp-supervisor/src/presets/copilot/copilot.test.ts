import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { select, supervise } from "../../../test/supervise.ts";
import { IS_ERROR, translator } from "./events.ts";
import { setUp } from "./restrict.ts";
import { modelAccess } from "./sandbox.ts";

const MODES = "https://agentclientprotocol.com/protocol/session-modes#";
const offer = {
  configOptions: [
    select(
      "mode",
      "mode",
      ["autopilot", "agent", "plan"].map((id) => MODES + id),
    ),
  ],
};

function homeWith(files: Record<string, object> = {}) {
  const home = mkdtempSync(join(tmpdir(), "copilot-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), JSON.stringify(content));
  }
  return home;
}

it.each([
  [undefined, "agent"],
  ["plan", "plan"],
  [`${MODES}plan`, "plan"],
])("with the mode %s, sets %s by its address, and hands over no token of a channel", async (mode, set) => {
  const env = { HOME: homeWith(), GITHUB_TOKEN: "channel", COPILOT_GITHUB_TOKEN: "own" };
  const { open, got } = supervise({ offer, env, entry: { preset: "copilot", mode } });
  await open();
  expect(got("session/set_config_option")).toMatchObject([{ params: { value: MODES + set } }]);
  expect(Object.keys(got("initialize")[0].env).filter((name) => name.includes("TOKEN"))).toEqual([
    "COPILOT_GITHUB_TOKEN",
  ]);
});

it("tells Copilot's own remarks and errors from a model's text that looks like them", () => {
  const translate = translator();
  const announce = (sessionId, type, message) =>
    translate({ method: "github.com/copilot/sessionEvent", params: { sessionId, type, data: { message } } });
  const say = (sessionId, text) => {
    const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text } };
    return translate({ method: "session/update", params: { sessionId, update } }).params.update;
  };
  announce("a", "session.error", "400 unwell");
  expect(say("b", "Error: 400 unwell")._meta).toBeUndefined();
  expect(say("a", "Error: 400 unwell")).toMatchObject({
    content: { text: "400 unwell" },
    _meta: { [IS_ERROR]: true },
  });
  expect(say("a", "Error: 400 unwell")._meta).toBeUndefined();
  announce("a", "session.info", "/work/new.txt");
  expect(say("a", "Info: /work/new.txt")).toEqual({
    sessionUpdate: "notice",
    severity: "info",
    title: "/work/new.txt",
  });
});

it("gives a sandbox a stand-in for the provider's key, and the host's newest unpacked program", () => {
  const unpacked = (version) => `.cache/copilot/pkg/linux-${process.arch}/${version}`;
  const HOME = homeWith({
    [`${unpacked("1.0.99")}/.extraction-complete`]: {},
    [`${unpacked("1.0.102")}/.extraction-complete`]: {},
    [`${unpacked("1.0.103")}/index.js`]: {},
  });
  const env = {
    HOME,
    COPILOT_GITHUB_TOKEN: "SECRET",
    COPILOT_MODEL: "small",
    COPILOT_PROVIDER_BASE_URL: "https://model.example/v1",
    COPILOT_PROVIDER_BEARER_TOKEN: "SECRET-token",
    COPILOT_PROVIDER_HEADERS: "X-Key: SECRET-header\\nX-Team: a",
  };
  const swapped = [];
  const access = modelAccess(
    env,
    (endpoint) => swapped.push(endpoint) && { url: "http://inside", key: "stand-in" },
  );
  expect(swapped).toEqual([
    {
      url: "https://model.example/v1",
      key: "SECRET-token",
      headers: { "X-Key": "SECRET-header", "X-Team": "a" },
    },
  ]);
  expect(JSON.stringify(access)).not.toContain("SECRET");
  expect(access).toMatchObject({
    env: { COPILOT_MODEL: "small", COPILOT_PROVIDER_BEARER_TOKEN: "stand-in" },
    programs: [join(HOME, unpacked("1.0.102"))],
  });
});

it.each([
  [{ COPILOT_GITHUB_TOKEN: "token" }, /GitHub login.*COPILOT_PROVIDER_BASE_URL/],
  [
    { COPILOT_PROVIDER_BASE_URL: "https://a", COPILOT_PROVIDER_API_KEY_COMMAND: "az" },
    /Set COPILOT_PROVIDER_API_KEY/,
  ],
])("has no sandbox with %j, and names the fix", (env, fix) => {
  expect(() => modelAccess({ HOME: homeWith(), ...env }, (endpoint) => endpoint)).toThrow(fix);
});

it("with its tools off, gets a home that has the login and none of the owner's plugins", () => {
  const login = { loggedInUsers: [{ host: "https://github.com", login: "olga" }] };
  const HOME = homeWith({
    ".copilot/config.json": { ...login, installedPlugins: [{}], trustedFolders: ["/"] },
  });
  const { env, args, files } = setUp({
    env: { HOME },
    bare: true,
    isOff: () => true,
    folder: () => "/state",
  });
  expect(args).toContain("--available-tools=hooman");
  expect(files).toContainEqual({ path: join(env.COPILOT_HOME, "config.json"), text: JSON.stringify(login) });
});
