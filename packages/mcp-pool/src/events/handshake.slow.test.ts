import { expect, test } from "vitest";
import { hosted } from "../../test/events-host.ts";
import { Tracker } from "../../test/events-server.ts";
import { scratch } from "../../test/harness.ts";

const events = [{ name: "ticket.opened" }];

/** A home-made server that answers only `initialize`, and runs `otherwise` for any other request. */
function homeMade(otherwise: string, capabilities = {}) {
  const result = JSON.stringify({ protocolVersion: "2025-06-18", capabilities });
  const program = `
    const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
    require("node:readline").createInterface(process.stdin).on("line", (line) => {
      const { id, method } = JSON.parse(line);
      if (method === "initialize") send({ id, result: ${result} });
      else { ${otherwise} }
    });`;
  return { command: process.execPath, args: ["-e", program], events };
}

test("a server of both revisions that is slow to start still gets the newer", async () => {
  const tracker = new Tracker(scratch());
  await hosted({ ...tracker.entry("push", "slow"), events }).becomes("ok");
  expect(tracker.read("starts")).toHaveLength(1);
});

test("a server that ignores what it does not know is connected without a second start", async () => {
  const it = hosted(homeMade(""));
  expect(await it.becomes("down")).toContain("MCP 2025-06-18 without the Events extension");
  expect(it.heard("state").map(({ state }) => state)).toEqual(["connected"]);
});

test("a server that the first request crashes is down, with the fix", async () => {
  const it = hosted(homeMade("process.exit(1)"));
  await it.reaches("down");
  expect(it.view().detail).toMatch(/exited with code 1.*remove that key/);
});

test("a channel with `events` in its entry is still heard", async () => {
  const message = { method: "notifications/claude/channel", params: { content: "Hello" } };
  const otherwise = `send(id ? { id, error: { code: -32601 } } : ${JSON.stringify(message)})`;
  const it = hosted(homeMade(otherwise, { experimental: { "claude/channel": {} } }));
  expect(await it.becomes("degraded")).toContain("a channel already");
  await expect.poll(() => it.heard("notification")).toContainEqual(message.params);
});
