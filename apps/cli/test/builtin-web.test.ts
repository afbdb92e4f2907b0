import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { listen, stopListening } from "../../../packages/agent/test/listen.ts";
import { mockModel } from "../../../packages/agent/test/mock-model.ts";
import { FakeChannel, startHome } from "./harness/index.ts";

afterEach(stopListening);

test("the bundle has the libraries that a page, a skill and a price need", async () => {
  const url = await listen((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<h1>Timetable</h1>"),
  );
  const calls = [
    ["skill", { name: "trains" }],
    ["web_fetch", { url }],
  ];
  const [model, chat] = [await mockModel([{ calls }]), new FakeChannel()];
  const home = await startHome({
    servers: { chat },
    agent: "builtin",
    config: {
      providers: [{ name: "mock", provider: "anthropic", options: { baseURL: model.url, apiKey: "dummy" } }],
      llms: [{ name: "main", provider: "mock", options: { model: "claude-sonnet-5-5" } }],
      permissions: { operators: ["chat:ana"], allow: [`agent:fetch(${url})`] },
      budgets: [{ per: "user", window: "day", usd: 0.0001 }],
    },
  });
  const skill = join(home.path, "skills", "trains");
  mkdirSync(skill, { recursive: true });
  writeFileSync(join(skill, "SKILL.md"), "---\nname: trains\ndescription: Finds trains\n---\nLook it up.");

  expect((await chat.exchange("When is the next train?")).text).toBe("Done.");
  expect(model.requests[1].text).toMatch(/Look it up.*# Timetable/);
  expect((await chat.exchange("And the one after?")).text).toMatch(/budget .* is spent/);
});
