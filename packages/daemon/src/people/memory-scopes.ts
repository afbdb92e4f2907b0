import type { Sender, Turn } from "@hooman/core";
import type { People } from "./people.ts";

/** Where the notes of one id are kept. The owner at a terminal shares them with `hooman acp` and `hooman mcp`. */
export function memoryScopeOf({ server, user }: Sender): string {
  return server === "local" ? "local" : JSON.stringify([server, user]);
}

/**
 * Memory belongs to the person in a private chat, and elsewhere to the conversation. A note stays under the id
 * that wrote it, which comes first, so linking and unlinking ids moves nothing.
 */
export function memoryScopes(people: People, turn: Turn | undefined): string[] {
  if (!turn) throw new Error("Memory works only while a message is being answered.");
  const { server, user } = turn.origin;
  if (!turn.private || user === undefined) return [JSON.stringify([turn.conversation])];
  // A ticket or a webhook may name anyone as its sender.
  const linked = turn.cause === "automated" ? [] : people.of(turn.origin).senders;
  return [...new Set([{ server, user }, ...linked].map(memoryScopeOf))];
}
