import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startAgent } from "../../test/start-agent.ts";
import { scratch } from "../../test/test-client.ts";

const toolNames = (body) => body.tools?.map((tool) => tool.function.name);
const results = (body) => body.messages.filter(({ role }) => role === "tool").map(({ content }) => content);

test("a confined shell is started through the launcher, with none of the agent's variables", async () => {
  const shell = { command: "/usr/bin/env", args: ["INSIDE=yes"] };
  const agent = await startAgent([{ calls: [["shell", { command: 'echo "$INSIDE,$LANG,$0"' }]] }], {
    options: { env: { LANG: "C" } },
    session: { _meta: { "hooman/confinement": { shell, read: [], write: [] } } },
  });
  await agent.say("go");
  expect(results(agent.requests[1].body)).toEqual(["yes,,/bin/sh\n"]);
});

test("files and AGENTS.md come only from the sandbox's folders, also after a resume", async () => {
  const [cwd, outside] = [scratch(), scratch()];
  writeFileSync(join(outside, "note"), "SECRET");
  symlinkSync(join(outside, "note"), join(cwd, "AGENTS.md"));
  const _meta = { "hooman/confinement": { shell: false, read: [cwd], write: [] } };
  const calls = [
    ["file_read", { path: join(outside, "note") }],
    ["file_write", { path: "a", content: "" }],
    ["shell", { command: "true" }],
  ];
  const first = await startAgent([{ calls }], { session: { cwd, additionalDirectories: [outside], _meta } });
  await (await first.restart()).say("go");
  expect(results(first.requests[1].body).join()).toMatch(/leads outside.*is read-only.*no tool called shell/);
  expect(first.requests[1].text).not.toContain("SECRET");
});

test("tools of a kind that is off are neither offered nor run", async () => {
  const agent = await startAgent([{ calls: [["file_write", { path: "a", content: "" }]] }], {
    session: { _meta: { "hooman/off": ["execute", "edit", "search", "fetch"] } },
  });
  await agent.say("go");
  expect(toolNames(agent.requests[0].body)).toEqual(["file_read"]);
  expect(results(agent.requests[1].body)).toEqual(["There is no tool called file_write."]);
});

test.each([
  { "hooman/confinement": { read: [], write: [] } },
  { "hooman/confinement": { shell: false, read: ["relative"], write: [] } },
  { "hooman/confinement": null },
  { "hooman/off": "execute" },
])("no session opens with the faulty restrictions %j", async (_meta) => {
  await expect(startAgent([], { session: { _meta } })).rejects.toMatchObject({ code: -32602 });
});
