import { writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { stopListening } from "../../../agent/test/listen.ts";
import { mockModel } from "../../../agent/test/mock-model.ts";
import { filesHolding } from "../../test/files.ts";
import { SHELL_AGENT, startedHost } from "../../test/host.ts";

const people = { ana: ["desk:a1", "desk:a2"] };
const shell = { agent: SHELL_AGENT, sandbox: false, people, permissions: { allow: ["*"] } };

test("no file holds an erased person's words, and everyone else's stay", async () => {
  const { home, config, daemon, desk, say } = await startedHost(shell);
  await say("a1", "run echo zebrafish-private | tee notes", { id: "first" });
  await desk.send({
    id: "edit",
    replaces: "first",
    content: "zebrafish edited",
    private: true,
    meta: { user: "a1", session: "a1" },
  });
  await say("a1", 'call memory_store {"key": "pet", "content": "zebrafish"}');
  await say("a1", 'call send_file {"path": "notes"}');
  await say("a2", 'call memory_store {"key": "k", "content": "zebrafish"}', { group: "team" });
  await say("a2", "run echo zebrafish-shared > plan", { group: "team" });
  await say("bo", "run echo kingfisher-shared", {
    group: "team",
    event: { quoted: "run echo zebrafish-shared > plan" },
  });
  await say("bo", "run echo kingfisher > notes");
  await say("bo", 'call memory_store {"key": "bird", "content": "kingfisher"}');
  const lines = ["the agent said: run echo zebrafish-shared > plan", "kingfisher"];
  writeFileSync(config.paths.log, lines.map((msg) => `${JSON.stringify({ msg })}\n`).join(""));
  expect(filesHolding(home, "zebrafish").join()).toMatch(
    /daemon.log.*hooman.db.*memory.db.*outgoing.*workspaces/,
  );

  const search = async () => (await daemon.api.call("history.search", { query: "zebrafish" })).results;
  expect(await search()).not.toEqual([]);

  const erased = await daemon.api.call("people.erase", { id: "ana" });
  expect(erased).toMatchObject({ messages: 6, conversations: 2, notes: 2 });
  expect(erased.unreached.join()).toMatch(/own home.*platforms.*Backups/);
  expect(filesHolding(home, "zebrafish")).toEqual([]);
  expect(await search()).toEqual([]);
  expect(filesHolding(home, "kingfisher").join()).toMatch(/daemon.log.*hooman.db.*memory.db.*workspaces/);
  expect(await daemon.api.call("audit.list", {})).toContainEqual(
    expect.objectContaining({
      requester: "desk:a1",
      action: "agent:execute",
      input: "[erased]",
      allowed: true,
    }),
  );
  expect((await daemon.api.call("messages.show", { id: "7" })).answer).toBe("kingfisher-shared");
  expect(await say("bo", "run ls", { group: "team" })).toBe("no output");
});

test("another's turn in a shared conversation is cut off by an erasure, and then runs again", async () => {
  const { daemon, desk, say, requests } = await startedHost({ ...shell, permissions: {} });
  await say("a1", "run echo hello", { group: "team", tap: "allow_once" });
  const answer = say("bo", "run echo again", { group: "team" });
  await expect.poll(() => requests.length).toBe(2);
  await daemon.api.call("people.erase", { id: "desk:a1" });
  await expect.poll(() => requests.length).toBe(3);
  desk.answer(requests[2], "bo", { option: "allow_once" });
  expect(await answer).toBe("again");
});

test("the history and files of a conversation whose messages were pruned are erased too", async () => {
  const { home, daemon, say } = await startedHost({ daemon: { retention: "1ms" } });
  await say("ana", "the zebrafish swims", { group: "team" });
  await expect.poll(() => daemon.api.call("messages.show", { id: "1" }).catch(() => "pruned")).toBe("pruned");
  expect(filesHolding(home, "zebrafish")).not.toEqual([]);
  await daemon.api.call("people.erase", { id: "desk:ana" });
  expect(filesHolding(home, "zebrafish")).toEqual([]);
});

test("the audit outlives its turns if it is kept longer, and still loses an erased person's arguments", async () => {
  const { home, daemon, say } = await startedHost({
    ...shell,
    daemon: { retention: "1ms", auditRetention: "1d" },
  });
  await say("a1", "run echo zebrafish");
  await expect.poll(() => daemon.api.call("messages.show", { id: "1" }).catch(() => "pruned")).toBe("pruned");
  expect(await daemon.api.call("audit.list", {})).toMatchObject([
    { action: "agent:execute(echo zebrafish)" },
  ]);
  await daemon.api.call("people.erase", { id: "ana" });
  expect(await daemon.api.call("audit.list", {})).toMatchObject([{ action: "agent:execute" }]);
  expect(filesHolding(home, "zebrafish")).toEqual([]);
});

test("the built-in agent forgets them, in the sessions that a conversation has left too", async () => {
  const model = await mockModel(() => ({ text: "Noted." }));
  onTestFinished(stopListening);
  const { home, daemon, say } = await startedHost({
    agent: "builtin",
    sandbox: false,
    providers: [
      { name: "mock", provider: "anthropic", options: { baseURL: model.url, apiKey: "dummy-key" } },
    ],
    llms: [{ name: "main", provider: "mock", options: { model: "claude-sonnet-4-5" } }],
  });
  for (const text of ["my zebrafish", "/new", "another zebrafish"]) await say("ana", text, { group: "team" });
  expect(model.requests.at(-1).text).toContain("zebrafish");
  await daemon.api.call("people.erase", { id: "desk:ana" });
  expect(await say("bo", "what did she say?", { group: "team" })).toBe("Noted.");
  expect(model.requests.at(-1).text).not.toContain("zebrafish");
  expect(filesHolding(home, "zebrafish")).toEqual([]);
});
