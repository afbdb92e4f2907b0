import type { GrantStore } from "@hooman/relay";
import type { Database } from "../database/database.ts";
import type { Reads } from "../reads.ts";
import { grantKey } from "../rows.ts";

export function grantStore(db: Database): Omit<GrantStore, keyof Reads> {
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
  };
}
