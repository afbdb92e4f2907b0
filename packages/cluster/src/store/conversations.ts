import type { ConversationState } from "@hooman/router";
import type { Sql } from "../database/sql.ts";

export async function stateOf(sql: Sql, conversation: string): Promise<ConversationState> {
  const row = await sql.get<{ state: string }>(
    "SELECT state FROM conversations WHERE conversation = $1",
    conversation,
  );
  return JSON.parse(row?.state ?? "{}");
}

export async function changeState(tx: Sql, conversation: string, change: ConversationState): Promise<void> {
  await tx.run(
    "INSERT INTO conversations VALUES ($1, $2) ON CONFLICT (conversation) DO UPDATE SET state = $2",
    conversation,
    JSON.stringify({ ...(await stateOf(tx, conversation)), ...change }),
  );
}
