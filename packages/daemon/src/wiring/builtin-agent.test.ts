import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { listen, stopListening } from "../../../agent/test/listen.ts";
import { mockModel } from "../../../agent/test/mock-model.ts";
import { host, startedHost } from "../../test/host.ts";

afterEach(stopListening);

const builtin = (baseURL, ...models) => ({
  agent: "builtin",
  providers: [{ name: "mock", provider: "anthropic", options: { baseURL, apiKey: "dummy-key" } }],
  llms: models.map((model) => ({ name: model, provider: "mock", options: { model } })),
});
const budgets = [{ per: "user", window: "day", usd: 0.0002 }];

test("a fetch and its redirect are each decided, and a private host needs a rule", async () => {
  const unnamed = await listen((_, response) => response.end("UNNAMED"));
  const target = await listen((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<h1>Arrived</h1>"),
  );
  const start = await listen((_, response) => response.writeHead(302, { location: `${target}/b` }).end());
  const calls = [`${start}/a`, unnamed].map((url) => ["web_fetch", { url }]);
  const model = await mockModel([{ calls }, { text: "Read." }]);
  const allow = [`agent:fetch(${new URL(start).host})`, `agent:fetch(${target}/other)`];
  const { say, decisions } = await startedHost({
    ...builtin(model.url, "claude-sonnet-4-5"),
    permissions: { operators: ["desk:boss"], allow },
  });
  expect(await say("boss", "Read them", { tap: "allow_once" })).toBe("Read.");
  expect(decisions.map(({ action, by }) => [action, by])).toEqual([
    [`agent:fetch(${start}/a)`, `rule ${allow[0]}`],
    [`agent:fetch(${target}/b)`, "person desk:boss"],
    [`agent:fetch(${unnamed})`, "person desk:boss"],
  ]);
  expect(model.requests[1].text).toMatch(/# Arrived.*private address/);
  expect(model.requests[1].text).not.toContain("UNNAMED");
});

test("a fallback is said in the chat, and its cost is taken from a usd budget", async () => {
  const model = await mockModel(({ body }) =>
    body.model === "claude-opus-4-5"
      ? { error: [429, "Slow down", { "retry-after": "60" }] }
      : { text: "Hi." },
  );
  const settings = { ...builtin(model.url, "claude-opus-4-5", "claude-sonnet-4-5"), budgets };
  const { say, replies } = await startedHost({ ...settings, permissions: { operators: ["desk:boss"] } });
  expect(await say("boss", "one")).toContain('"claude-sonnet-4-5" answers');
  await expect.poll(() => replies.at(-1).text).toBe("Hi.");
  expect(await say("boss", "two")).toMatch(/budget .* is spent/);
});

test("a usd budget is refused with a model that has no price", async () => {
  const { daemon } = host({ ...builtin("http://127.0.0.1:1", "unheard-of"), budgets });
  await expect(daemon.start()).rejects.toThrow(/usd cannot be enforced.*"unheard-of".*"price"/);
});

test("on the host, its file tools reach nothing that a sandbox wrote, even from a cwd around it", async () => {
  const calls = [
    ["file_read", { path: "sandboxes/ana/work/notes.md" }],
    ["file_read", { path: "link.md" }],
    ["file_read", { path: "open.md" }],
  ];
  const model = await mockModel([{ calls }, { text: "Read." }]);
  const { home, daemon, load, say } = await startedHost();
  mkdirSync(join(home, "sandboxes/ana/work"), { recursive: true });
  writeFileSync(join(home, "sandboxes/ana/work/notes.md"), "ANAS-WORDS");
  symlinkSync("sandboxes/ana/work/notes.md", join(home, "link.md"));
  writeFileSync(join(home, "open.md"), "OPEN-WORDS");
  const agent = { preset: "builtin", cwd: home };
  await daemon.reconfigure(
    load({ ...builtin(model.url, "claude-sonnet-4-5"), agent, permissions: { operators: ["desk:boss"] } }),
  );
  expect(await say("boss", "Read them", { tap: "allow_once" })).toBe("Read.");
  expect(model.requests[1].text).toContain("OPEN-WORDS");
  expect(model.requests[1].text).not.toContain("ANAS-WORDS");
});
