import type { Sql } from "../database/sql.ts";
import type { Files } from "./files.ts";

/** Puts the files that are still kept of a conversation's messages in their places in this node's home. */
export async function fetchAttachments(sql: Sql, files: Files, conversation: string): Promise<void> {
  const rows = await sql.all<{ path: string }>(
    "SELECT unnest(files) AS path FROM messages JOIN events ON message = id WHERE conversation = $1",
    conversation,
  );
  await files.download(
    sql,
    rows.map(({ path }) => path),
  );
}
