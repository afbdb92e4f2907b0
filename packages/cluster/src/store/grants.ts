import type { GrantStore } from "@hooman/relay";
import type { Reads } from "@hooman/store-sqlite/reads";
import { grantKey } from "@hooman/store-sqlite/rows";
import type { Database } from "../database/database.ts";

export function grantStore(db: Database): Omit<GrantStore, keyof Reads> {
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

    revokeGrant: (id) => changes("DELETE FROM grants WHERE id = $1", id),

    async recordDecisions(decisions) {
      await changes(
        "INSERT INTO decisions (at, message, decision) SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[])",
        decisions.map(({ at }) => at),
        decisions.map(({ message }) => message),
        decisions.map((decision) => JSON.stringify(decision)),
      );
    },
  };
}
