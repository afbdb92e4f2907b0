import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { LoginVault } from "@hooman/mcp-pool";
import type { Sql } from "../database/sql.ts";

/** Part of a migration. A backup leaves out the rows of a table whose comment is `secret`. */
export const LOGIN_TABLES = `
  CREATE TABLE logins (folder text, name text, value text NOT NULL, PRIMARY KEY (folder, name));
  CREATE INDEX logins_by_name ON logins (name);
  CREATE TABLE login_locks (folder text, name text, token uuid NOT NULL, until timestamptz NOT NULL, PRIMARY KEY (folder, name));
  COMMENT ON TABLE logins IS 'secret';
  COMMENT ON TABLE login_locks IS 'secret';
`;

/** Longer than a refresh may take. A lock is a row, since a refresh must neither keep a connection nor end with one. */
const LOCK_SECONDS = 45;
const WAIT_MS = 50;
const RETRY = { times: 20, ms: 500 };

/** Each person's logins, for every node. A node that has lost its lease may still save the token that it was given. */
export function loginVault(sql: Sql): LoginVault {
  /** The tokens of the locks that this process believes it holds. */
  const held = new Map<string, string>();
  return {
    async read(folder, name) {
      const row = await sql.get<{ value: string }>(
        "SELECT value FROM logins WHERE folder = $1 AND name = $2",
        folder,
        name,
      );
      return row && JSON.parse(row.value);
    },

    async readAll(name) {
      const rows = await sql.all<{ folder: string; value: string }>(
        "SELECT folder, value FROM logins WHERE name = $1",
        name,
      );
      return rows.map(({ folder, value }) => [folder, JSON.parse(value)]);
    },

    async write(folder, name, value) {
      // A node that froze until its lock was taken must not undo what was done since, such as a logout.
      const isMine =
        "($3::uuid IS NULL OR EXISTS (SELECT FROM login_locks WHERE folder = $1 AND name = $2 AND token = $3))";
      const key = [folder, name, held.get(`${folder}/${name}`)];
      await persistently(() =>
        value === undefined
          ? sql.run(`DELETE FROM logins WHERE folder = $1 AND name = $2 AND ${isMine}`, ...key)
          : sql.run(
              `INSERT INTO logins SELECT $1, $2, $4 WHERE ${isMine} ON CONFLICT (folder, name) DO UPDATE SET value = $4`,
              ...key,
              JSON.stringify(value),
            ),
      );
    },

    async clear(folder) {
      await sql.run(
        "WITH locks AS (DELETE FROM login_locks WHERE folder = $1) DELETE FROM logins WHERE folder = $1",
        folder,
      );
    },

    async exclusively(folder, name, work) {
      const [key, token] = [`${folder}/${name}`, randomUUID()];
      const take = `INSERT INTO login_locks VALUES ($1, $2, $3, now() + interval '${LOCK_SECONDS} s')
        ON CONFLICT (folder, name) DO UPDATE SET token = $3, until = excluded.until WHERE login_locks.until < now()`;
      while (held.has(key) || (await sql.run(take, folder, name, token)) === 0) await sleep(WAIT_MS);
      held.set(key, token);
      try {
        return await work();
      } finally {
        held.delete(key);
        // If this fails, the lock runs out.
        await sql
          .run("DELETE FROM login_locks WHERE folder = $1 AND name = $2 AND token = $3", folder, name, token)
          .catch(() => {});
      }
    },
  };
}

/** A refresh token that has just rotated is the only copy, so its write waits out a restart of the database. */
async function persistently(write: () => Promise<unknown>): Promise<unknown> {
  for (let tries = 1; ; tries++) {
    try {
      return await write();
    } catch (error) {
      if (tries === RETRY.times) throw error;
      await sleep(RETRY.ms);
    }
  }
}
