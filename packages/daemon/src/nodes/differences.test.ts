import { expect, test } from "vitest";
import { host } from "../../test/host.ts";
import { differencesOf, profileOf } from "./differences.ts";

function node(settings = {}, { word = "plum", version = "1.0.0" } = {}) {
  const { home, load } = host({}, { THE_KEY: `${word}-0123456789` });
  const tool = {
    command: `${home}/bin/tool`,
    args: ["--pin", word, "--token", `\${THE_KEY}`],
    env: { PASSWORD: word, API_KEY: `\${THE_KEY}` },
  };
  const remote = { url: `https://me:${word}@example.com/mcp?key=${word}`, headers: { "x-key": word } };
  const providers = [{ name: "main", provider: "anthropic", options: { apiKey: word } }];
  return profileOf(load({ mcpServers: { tool, remote }, providers, ...settings }), version);
}

test("neither a secret nor what is each node's own goes into its profile", () => {
  const own = {
    store: { url: "postgres://me:pear@db/hooman", node: "b" },
    daemon: { sessions: { max: 3 }, mcproxy: { port: 4001 }, metrics: { port: 4002 } },
  };
  expect(node(own, { word: "pear" })).toEqual(node());
});

test("settings are grouped by the nodes that they divide", () => {
  const strict = { permissions: { deny: ["agent:execute"] }, people: { ana: ["desk:1"] } };
  const nodes = {
    c: node(strict),
    a: node(),
    b: node({ daemon: { retention: "1d" } }, { version: "1.1.0" }),
  };
  expect(differencesOf(new Map(Object.entries(nodes)))).toEqual([
    { settings: ["version"], sides: [["a", "c"], ["b"]], values: ["1.0.0", "1.1.0"] },
    { settings: ["daemon.retention"], sides: [["a", "c"], ["b"]] },
    { settings: ["people.ana", "permissions.deny"], sides: [["a", "b"], ["c"]] },
  ]);
});
