import type { GrantStore, StoredGrant } from "@hooman/relay";
import type { Database } from "../database/database.ts";
import { grantKey, toDecision, toGrant } from "../rows.ts";

export function grantStore(db: Database): GrantStore {
  return {
    useGrant: (grant, now) =>
      db.call("write", () => {
        const sql = "UPDATE grants SET used_at = ? WHERE (server, user, conversation, action) = (?, ?, ?, ?)";
        return db.run(sql, now, ...grantKey(grant)) > 0;
      }),

    addGrant: (grant, now) =>
      db.call("sync", () => {
        db.run(
          "INSERT INTO grants VALUES (NULL, ?, ?, ?, ?, ?5, ?5) ON CONFLICT DO NOTHING",
          ...grantKey(grant),
          now,
        );
      }),

    listGrants: ({ after = 0, limit } = { limit: -1 }) =>
      db.call("read", () =>
        db
          .all<StoredGrant>(
            `SELECT id, server, user, conversation, action, granted_at AS grantedAt, used_at AS usedAt
             FROM grants WHERE id > ? ORDER BY id LIMIT ?`,
            after,
            limit,
          )
          .map(toGrant),
      ),

    revokeGrant: (id) => db.call("sync", () => db.run("DELETE FROM grants WHERE id = ?", id) > 0),

    recordDecisions: (decisions, { synced } = {}) =>
      db.call(synced ? "sync" : "write", () => {
        for (const decision of decisions) {
          db.run(
            "INSERT INTO decisions VALUES (NULL, ?, ?, ?)",
            decision.at,
            decision.message,
            JSON.stringify(decision),
          );
        }
      }),

    listDecisions: ({ after = 0, before, since = 0, until = Number.MAX_SAFE_INTEGER, message, limit }) =>
      db.call("read", () => {
        const [ofMessage, values] = message === undefined ? ["", []] : ["message = ? AND", [message]];
        const sql = `SELECT id, decision FROM decisions WHERE ${ofMessage} id > ? AND id < ? AND at >= ? AND at < ?
          ORDER BY id ${before === undefined ? "" : "DESC"} LIMIT ?`;
        const rows = db.all<{ id: number; decision: string }>(
          sql,
          ...values,
          after,
          before ?? Number.MAX_SAFE_INTEGER,
          since,
          until,
          limit,
        );
        return rows.map(toDecision);
      }),
  };
}
