import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { listen, stopListening } from "../../../agent/test/listen.ts";
import { mockModel } from "../../../agent/test/mock-model.ts";
import { startedHost } from "../../test/host.ts";

afterEach(stopListening);

test("in a sandbox, the home's skill runs its script and cannot be changed, and a listed host is fetched", async () => {
  const wiki = await listen((_, response) => response.end("From the wiki"));
  const script = [];
  const model = await mockModel(script);
  const { say, home } = await startedHost({
    agent: "builtin",
    providers: [{ name: "mock", provider: "openai-compatible", options: { baseURL: model.url } }],
    llms: [{ name: "main", provider: "mock", options: { model: "any" } }],
    permissions: { operators: ["desk:boss"] },
    sandbox: { ask: false, hosts: [new URL(wiki).host] },
  });
  const skill = join(home, "skills", "sums");
  mkdirSync(skill, { recursive: true });
  writeFileSync(join(skill, "SKILL.md"), "---\nname: sums\ndescription: Adds up\n---\nRun add.sh");
  writeFileSync(join(skill, "add.sh"), "echo total $((40 + 2))");
  const command = `sh ${skill}/add.sh; touch ${skill}/new; cat ${home}/config.json`;
  script.push({
    calls: [
      ["skill", { name: "sums" }],
      ["shell", { command }],
      ["web_fetch", { url: wiki }],
    ],
  });
  expect(await say("ana", "Add up", { tap: "allow_once" })).toBe("Done.");
  expect(model.requests[0].text).toContain("sums: Adds up");
  expect(model.requests[0].text).not.toContain("Run add.sh");
  expect(model.requests[1].text).toMatch(/Run add.sh.*total 42.*Read-only.*No such file.*From the wiki/);
});
