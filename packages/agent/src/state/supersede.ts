import type { NewSessionRequest } from "@agentclientprotocol/sdk";
import type { Records } from "@hooman/core";

/**
 * Records the new session as its conversation's current one, and erases the previous one.
 * The daemon never goes back to a session that it has replaced, so nothing else would ever remove it.
 */
export async function supersede(
  records: Records,
  { _meta }: NewSessionRequest,
  sessionId: string,
  erase: (sessionId: string) => Promise<void>,
): Promise<void> {
  const conversation = _meta?.["hooman/conversation"];
  if (typeof conversation !== "string") return;
  // Hashed, because a conversation's key may be longer than a record's key is allowed to be.
  const digest = await crypto.subtle.digest("SHA-256", Buffer.from(conversation));
  const key = `conversation/${Buffer.from(digest).toString("base64url")}`;
  const previous = await records.get(key);
  if (typeof previous === "string") await erase(previous);
  await records.write({ [key]: sessionId });
}
