import type { Inspection, MessageSummary } from "@hooman/router";
import type { Reads } from "@hooman/store-sqlite/reads";
import { UNDELIVERED } from "@hooman/store-sqlite/rows";
import type { Database } from "../database/database.ts";
import { eventWithPaths, type Files, replyWithPaths } from "./files.ts";

const UNFINISHED = "(open OR state IN ('failed', 'set-aside'))";

export const FILES_IN_USE = `
  SELECT unnest(files) AS path FROM messages JOIN events ON message = id WHERE ${UNFINISHED}
  UNION SELECT unnest(files) FROM replies WHERE ${UNDELIVERED}`;

type Listings = Pick<Inspection, "listMessages" | "showMessage" | "filesInUse">;

export function listings(db: Database, files: Files, reads: Reads): Listings {
  return {
    listMessages: (query) =>
      db.read(async (sql) => {
        const indexed =
          "states" in query &&
          !query.states.some((state) => ["finished", "stopped", "dropped"].includes(state));
        const which =
          "states" in query ? `state = ANY($1) AND ${indexed ? UNFINISHED : true}` : "conversation = $1";
        const rows = await sql.all<MessageSummary>(
          `SELECT id, conversation, "user", state, reason, received_at AS "receivedAt", preview
           FROM messages JOIN events ON message = id WHERE ${which} AND id < $3
             AND coalesce(received_at >= $4, true) AND coalesce(received_at < $5, true) ORDER BY id DESC LIMIT $2`,
          "states" in query ? query.states : query.conversation,
          query.limit,
          query.before ?? Number.MAX_SAFE_INTEGER,
          query.since,
          query.until,
        );
        return rows.map((row) => ({ ...row, user: row.user ?? undefined, reason: row.reason ?? undefined }));
      }),

    async showMessage(id) {
      const history = await reads.showMessage(id);
      if (!history) return undefined;
      const replies = history.replies.map((reply) => replyWithPaths(reply, files.local));
      return { ...history, event: eventWithPaths(history.event, files.local), replies };
    },

    filesInUse: () =>
      db.read(
        async (sql) =>
          new Set((await sql.all<{ path: string }>(FILES_IN_USE)).map(({ path }) => files.local(path))),
      ),
  };
}
