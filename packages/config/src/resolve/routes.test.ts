import { expect, test } from "vitest";
import { scratchHome } from "../../test/scratch-home.ts";

const servers = {
  slack: { channel: "slack" },
  jira: { channel: "jira" },
  phone: { channel: "whatsapp" },
  bot: { command: "npx", args: ["-y", "tgfmcp@latest"] },
  "My-Matrix": { command: "matrix" },
};
const home = (config: object) => scratchHome({ "config.json": { agent: "echo", servers, ...config } });
const matching = (...matches: object[]) => ({ routes: matches.map((match) => ({ match })) });
const tools = (...tools: string[]) => ({ routes: [{ tools }] });
const operators = (...operators: string[]) => ({ permissions: { operators } });
const server = (s: object) => ({ servers: { s } });
const sendingTo = (key: string) => ({ routes: [{ [key]: { server: "s", session: "acme/app#1" } }] });
const url = "https://example.com/mcp";

test.each([
  [matching({ user: "UADA,UBOB" }), "Write a list"],
  [matching({ user: ["UADA", "UBOB "] }), "user[1]"],
  [matching({ server: "slack,jira" }), "names several servers"],
  [matching({ session: "^OPS-.*" }), "regular expression"],
  [matching({ user: "" }), "is empty"],
  [matching({ user: "UADA " }), "with a space"],
  [matching({ user: "slack:UA*" }), 'Write "UA*"'],
  [matching({ server: "slack", session: "#sales" }), "channel ID"],
  [matching({ server: "slack", user: "ada" }), "member ID"],
  [matching({ server: "jira", session: "OPS" }), "OPS-*"],
  [matching({ server: "jira", user: "ada@example.com" }), "account ID"],
  [matching({ server: "phone", user: "+49 170 1234567" }), "digits"],
  [matching({ server: "bot", user: "@ada" }), 'no group is called "ada"'],
  [{ servers: { slack: servers.slack }, ...matching({ session: "#sales" }) }, "channel ID"],
  [
    matching({ server: "slack" }, { server: "slack", user: "UADA" }),
    "routes[1]: is never used, because routes[0]",
  ],
  [matching({ session: "OPS-*" }, { session: "OPS-1*" }), "is never used"],
  [matching({ session: "CSALES" }, { session: "CSALES:17.1" }), "is never used"],
  [matching({}, { server: "jira" }), "is never used"],
  [tools("jira"), 'Write "jira__*"'],
  [tools("jira.search"), 'Write "jira__search"'],
  [tools("jira__"), 'Write "jira__*"'],
  [tools("jira__a, jira__b"), "an entry of its own"],
  [tools("agent:execute"), "permissions.allow"],
  [operators("slack:@oncall"), "member ID"],
  [{ servers: { slack: { command: "mine" } }, ...operators("slack:@oncall") }, "member ID"],
  [operators("slack:S0614TZR7"), "member ID"],
  [operators("slack:UADA,UBOB"), "an entry of its own"],
  [operators("My-Matrix: ada"), "with a space"],
  [{ routes: [{ escalateTo: { server: "slack", session: "#ops" } }] }, "channel ID"],
  [{ routes: [{ escalateTo: { server: "slack", session: "C*" } }] }, "whole id"],
  [{ ...server({ channel: "github" }), ...sendingTo("escalateTo") }, "nobody approves"],
  [{ ...server({ url, events: [{ name: "e" }] }), ...sendingTo("escalateTo") }, "nobody approves"],
  [{ ...server({ url, events: [{ name: "e" }] }), ...sendingTo("replyTo") }, "no chats to post in"],
  [server({ url, env: { KEY: "k" } }), 'Send a key in "headers"'],
  [server({ command: "s", headers: { Key: "k" } }), 'its keys in "env"'],
  [server({ command: "s", type: "sse" }), 'without a "url"'],
  [server({ url, headers: { Authorization: "k" }, oauth: { scopes: ["a"] } }), "Remove one"],
  [server({ url, oauth: { clientSecret: "k" } }), 'without "clientId"'],
  [server({ channel: "slack", replyTool: { name: "a", text: "b" } }), "own channels"],
  [{ store: { node: "a" } }, 'without "url"'],
  [{ daemon: { mcproxy: { port: 9000 }, metrics: { port: 9000 } } }, "Choose another"],
  [
    {
      providers: [{ name: "p", provider: "ollama" }],
      llms: ["a", "b"].map((name) => ({ name, provider: "p", default: true })),
    },
    "Keep it on one",
  ],
])("%j can never take effect, and the error names the fix", (config, fix) => {
  expect(home(config).problems()).toEqual([expect.stringContaining(fix)]);
});

test.each([
  matching(
    { server: "slack", user: "UADA" },
    { server: "slack", session: "C1:17.1" },
    { server: "slack" },
    {},
  ),
  matching({ session: "OPS-1*" }, { server: "jira", session: "OPS-*" }, { session: "*" }),
  matching({ server: "My-Matrix", user: "@ada:example.com", session: "#room" }),
  matching({ server: "bot", session: -1001234 }, { server: "phone", user: "US.1349" }),
  tools("My-Matrix__send", "my_matrix__*", "*__get_*", "memory_*", "send_file", "jira*"),
  operators("jira:557058:f58131cb-b67d", "My-Matrix:@ada:example.com", "bot:42"),
  server({ url, env: {}, args: [] }),
])("%j is accepted", (config) => {
  expect(home(config).problems()).toEqual([]);
});

test("a chat to escalate to in which nobody can approve is a warning", () => {
  const { warnings } = home({ routes: [{ escalateTo: { server: "slack", session: "C1" } }] }).load();
  expect(warnings).toEqual([expect.stringContaining('"slack" has no operator')]);
});
