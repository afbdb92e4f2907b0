import type { GrantStore, StoredGrant } from "@hooman/relay";
import { grantKey, toDecision, toGrant } from "@hooman/store-sqlite/rows";
import type { Database } from "../database/database.ts";

export function grantStore(db: Database): GrantStore {
  const changes = async (text: string, ...values: unknown[]): Promise<boolean> =>
    (await db.write([], (tx) => tx.run(text, ...values))) > 0;

  return {
    useGrant: (grant, now) =>
      changes(
        `UPDATE grants SET used_at = $5 WHERE (server, fingerprint("user"), conversation, fingerprint(action))
           = ($1, fingerprint($2), $3, fingerprint($4))`,
        ...grantKey(grant),
        now,
      ),

    async addGrant(grant, now) {
      await changes(
        "INSERT INTO grants VALUES (DEFAULT, $1, $2, $3, $4, $5, $5) ON CONFLICT DO NOTHING",
        ...grantKey(grant),
        now,
      );
    },

    listGrants: (page) =>
      db.read(async (sql) => {
        const rows = await sql.all<StoredGrant>(
          `SELECT id, server, "user", conversation, action, granted_at AS "grantedAt", used_at AS "usedAt"
           FROM grants WHERE id > $1 ORDER BY id LIMIT $2`,
          page?.after ?? 0,
          page?.limit,
        );
        return rows.map(toGrant);
      }),

    revokeGrant: (id) => changes("DELETE FROM grants WHERE id = $1", id),

    async recordDecisions(decisions) {
      await changes(
        "INSERT INTO decisions (at, message, decision) SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[])",
        decisions.map(({ at }) => at),
        decisions.map(({ message }) => message),
        decisions.map((decision) => JSON.stringify(decision)),
      );
    },

    listDecisions: ({ after = 0, before, since = 0, until = Number.MAX_SAFE_INTEGER, message, limit }) =>
      db.read(async (sql) => {
        const rows = await sql.all<{ id: number; decision: string }>(
          `SELECT id, decision FROM decisions WHERE id > $1 AND at >= $2 AND id < $4 AND at < $5 ${message === undefined ? "" : "AND message = $6"}
           ORDER BY id ${before === undefined ? "" : "DESC"} LIMIT $3`,
          ...[
            after,
            since,
            limit,
            before ?? Number.MAX_SAFE_INTEGER,
            until,
            ...(message === undefined ? [] : [message]),
          ],
        );
        return rows.map(toDecision);
      }),
  };
}
