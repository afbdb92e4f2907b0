import { setImmediate as nextPacket } from "node:timers/promises";
import type { SessionNotification } from "@agentclientprotocol/sdk";
import { expect, test } from "vitest";
import { Updates } from "./updates.ts";

function listening() {
  const heard: string[] = [];
  const notify = async (_method: string, params?: unknown) => {
    const { update } = params as SessionNotification;
    heard.push(`${update.sessionUpdate} ${JSON.stringify(update).match(/"text":"(.*?)"/)?.[1] ?? ""}`.trim());
  };
  return { heard, updates: new Updates({ notify }, "s") };
}

test("words that arrive together leave as one update, without waiting for more", async () => {
  const { heard, updates } = listening();
  for (const word of ["One ", "two"]) updates.stream("agent_message_chunk", word);
  await nextPacket();
  expect(heard).toEqual(["agent_message_chunk One two"]);
  updates.stream("agent_message_chunk", "three");
  await nextPacket();
  expect(heard).toEqual(["agent_message_chunk One two", "agent_message_chunk three"]);
});

test("thoughts, text and other updates keep their order", async () => {
  const { heard, updates } = listening();
  updates.stream("agent_thought_chunk", "Hmm");
  updates.stream("agent_message_chunk", "Looking");
  await updates.send({ sessionUpdate: "tool_call", toolCallId: "1", title: "Look" });
  updates.stream("agent_message_chunk", "Found");
  await nextPacket();
  expect(heard).toEqual([
    "agent_thought_chunk Hmm",
    "agent_message_chunk Looking",
    "tool_call",
    "agent_message_chunk Found",
  ]);
});
