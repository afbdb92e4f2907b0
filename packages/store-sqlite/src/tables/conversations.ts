import type { ConversationState } from "@hooman/router";
import type { Database } from "../database/database.ts";

export function stateOf(db: Database, conversation: string): ConversationState {
  const row = db.get<{ state: string }>(
    "SELECT state FROM conversations WHERE conversation = ?",
    conversation,
  );
  return row ? JSON.parse(row.state) : {};
}

export function changeState(db: Database, conversation: string, change: ConversationState): void {
  const state = JSON.stringify({ ...stateOf(db, conversation), ...change });
  db.run(
    "INSERT INTO conversations VALUES (?, ?) ON CONFLICT DO UPDATE SET state = excluded.state",
    conversation,
    state,
  );
}
