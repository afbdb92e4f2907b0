import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { FakeAgent, FakeChannel, startHome, waitFor } from "./harness/index.ts";

test.each([
  ["tgfmcp", ".tgfmcp/attachments", true],
  ["slackxmcp", ".slackxmcp/attachments", true],
  ["wappmcp", ".wappmcp/attachments", true],
  ["telegram", ".claude/channels/telegram/inbox", true],
  ["tgfmcp", ".tgfmcp", false],
  ["another", ".tgfmcp/attachments", false],
])("a file that %s names in ~/%s is read: %s", async (name, folder, isRead) => {
  const [chat, agent] = [new FakeChannel({ name }), new FakeAgent()];
  const home = await startHome({ servers: { chat }, agent });
  const path = join(home.path, folder, "note.txt");
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "Sent from a phone");
  chat.say("Look", { attachments: [path] });
  const { prompt } = await waitFor(() => agent.turns[0]);
  expect(JSON.stringify(prompt).includes("Sent from a phone")).toBe(isRead);
});
