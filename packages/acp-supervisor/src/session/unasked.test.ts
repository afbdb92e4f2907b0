import { expect, it } from "vitest";
import type { Step } from "../../test/fake-agent.ts";
import { run, supervise } from "../../test/supervise.ts";

const announce = (toolCallId: string, kind: string, more = {}): Step => ({
  update: { sessionUpdate: "tool_call", toolCallId, kind, title: toolCallId, status: "in_progress", ...more },
});
const end = (toolCallId: string, status = "completed", more = {}): Step => ({
  update: { sessionUpdate: "tool_call_update", toolCallId, status, ...more },
});
const ask = (toolCallId: string, kind: string, more = {}): Step => ({
  request: "session/request_permission",
  params: {
    toolCall: { toolCallId, kind, ...more },
    options: [{ optionId: "y", name: "", kind: "allow_once" }],
  },
});
const command = (command: string) => ({ rawInput: { command } });

it.each([
  ["a command", [announce("a", "execute"), end("a"), end("a")], ["a"]],
  ["an edit in one update", [announce("a", "edit", { status: "completed" })], ["a"]],
  [
    "a command with an exit code",
    [announce("a", "execute"), end("a", "failed", { rawOutput: { exit_code: 1 } })],
    ["a"],
  ],
  [
    "a reused id",
    [announce("a", "edit"), ask("a", "edit"), end("a"), announce("a", "edit"), end("a")],
    ["a"],
  ],
  [
    "a call beside one that asked",
    [announce("a", "edit"), announce("b", "edit"), ask("a", "edit"), end("b")],
    ["b"],
  ],
  [
    "another command than it asked about",
    [ask("x", "execute", command("ls")), announce("a", "execute", command("id")), end("a")],
    ["a"],
  ],
  [
    "a second call after one request",
    [ask("x", "other"), announce("a", "edit"), end("a"), announce("b", "edit"), end("b")],
    ["b"],
  ],
  ["no read", [announce("a", "read"), end("a")], []],
  ["no call that was refused", [announce("a", "execute"), end("a", "failed")], []],
  ["no call that asks after it is announced", [announce("a", "execute"), ask("a", "execute"), end("a")], []],
  [
    "no call that asks under another id",
    [announce("a", "execute", command("ls")), ask("x", "execute", command("ls")), end("a")],
    [],
  ],
  ["no tool of the proxy", [announce("a", "edit", { title: "hooman-files__write_file" }), end("a")], []],
])("reports %s", async (_, steps, titles) => {
  const seen: string[] = [];
  const onUnasked = ({ title }: { title: string }) => (seen.push(title) ? "allow" : "cancel");
  const { open } = supervise({ host: { permit: async () => true }, equipment: { a: { onUnasked } } });
  expect(await run(await open(), steps)).toMatchObject({ state: "finished" });
  expect(seen).toEqual(titles);
});

it("fails the turn if the host says so, and passes on nothing that follows", async () => {
  const { open } = supervise({ equipment: { a: { onUnasked: () => "cancel" } } });
  const updates = [];
  const steps: Step[] = [announce("a", "execute"), end("a"), { say: "the secret" }, { wait: "for a cancel" }];
  expect(await run(await open(), steps, { updates })).toEqual({
    state: "failed",
    reason: expect.stringContaining("without asking"),
  });
  expect(JSON.stringify(updates)).not.toContain("the secret");
});
