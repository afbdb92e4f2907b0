import type { ConversationState } from "@hooman/router";
import type { Sql } from "../database/sql.ts";

export async function changeState(tx: Sql, conversation: string, change: ConversationState): Promise<void> {
  const row = await tx.get<{ state: string }>(
    "SELECT state FROM conversations WHERE conversation = $1",
    conversation,
  );
  await tx.run(
    "INSERT INTO conversations VALUES ($1, $2) ON CONFLICT (conversation) DO UPDATE SET state = $2",
    conversation,
    JSON.stringify({ ...JSON.parse(row?.state ?? "{}"), ...change }),
  );
}
