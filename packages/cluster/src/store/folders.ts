import { randomUUID } from "node:crypto";
import { type Claim, type FolderStore, HoomanError } from "@hooman/core";
import pLimit from "p-limit";
import type { Connections } from "../database/connections.ts";
import type { Database } from "../database/database.ts";
import type { Sql } from "../database/sql.ts";
import { DATABASE_TIME } from "./files.ts";
import { FOLDER_COLUMNS, type FolderRow, folderReader, folderWriter, toFolder } from "./folder-files.ts";

/** How many folders are saved at once, and how many restored. Each has a connection of its own meanwhile. */
const AT_ONCE = 2;
const IS_LATEST = "conversation = $1 AND token = $2";
const UNUSED = "NOT lasting AND NOT expired AND used_at <";
/** It holds no lock, and may have to wait for a clone. */
const SNAPSHOT = `SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY;
  SET LOCAL idle_in_transaction_session_timeout = '10min'`;

/**
 * Conversations' files. A save can take seconds, so it stays out of the node's ordered commits, which replies wait
 * for. Only a claim passes their fence, and each save then checks that its claim is still the latest.
 */
export function folderStore(db: Database, connections: Connections): FolderStore {
  const transaction = connections.reserveForTransactions(2 * AT_ONCE);
  const [saving, restoring] = [pLimit(AT_ONCE), pLimit(AT_ONCE)];
  const select = async (sql: string, ...values: unknown[]) =>
    (await db.unordered.all<FolderRow>(sql, ...values)).map(toFolder);

  function withFolder<T>(name: string, work: (sql: Sql) => Promise<T>): Promise<T> {
    return saving(() =>
      transaction(async (sql) => {
        await sql.run("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", `folder ${name}`);
        return work(sql);
      }),
    );
  }

  /** Deletes a folder's files if `update`, which takes its name as `$1`, changes its row. */
  function empty(name: string, update: string, ...values: unknown[]): Promise<void> {
    return withFolder(name, async (sql) => {
      if ((await sql.run(update, name, ...values)) === 0) return;
      await sql.run("DELETE FROM folder_parts WHERE folder = $1", name);
      await sql.run("DELETE FROM folder_files WHERE folder = $1", name);
    });
  }

  return {
    async claim(conversation, node) {
      const token = randomUUID();
      const row = await db.write([], (tx) =>
        tx.get<{ arrival: string; notes: string | null }>(
          `INSERT INTO folder_claims AS old VALUES ($1, $2, $3, $2) ON CONFLICT (conversation)
           DO UPDATE SET token = $2, node = $3, arrival = CASE old.node WHEN $3 THEN old.arrival ELSE $2 END
           RETURNING arrival, notes`,
          conversation,
          token,
          node,
        ),
      );
      const notes = row?.notes ? JSON.parse(row.notes) : undefined;
      return { conversation, token, arrival: row?.arrival ?? token, notes };
    },
    note: (claim, notes) =>
      underClaim(
        db.unordered,
        claim,
        `UPDATE folder_claims SET notes = $3 WHERE ${IS_LATEST}`,
        JSON.stringify(notes),
      ),

    describe: (names, use) =>
      select(
        use
          ? `UPDATE folders SET used_at = ${DATABASE_TIME} WHERE name = ANY(ARRAY(
               SELECT name FROM folders WHERE name = ANY($1) ORDER BY name FOR UPDATE)) RETURNING ${FOLDER_COLUMNS}`
          : `SELECT ${FOLDER_COLUMNS} FROM folders WHERE name = ANY($1)`,
        names,
      ),
    foldersOf: (owner) =>
      select(`SELECT ${FOLDER_COLUMNS} FROM folders WHERE owner = $1 ORDER BY used_at DESC`, owner),
    async settleFacts({ name, owner }, facts) {
      const [folder] = await select(
        `INSERT INTO folders (name, owner, facts, used_at) VALUES ($1, $2, $3, ${DATABASE_TIME})
         ON CONFLICT (name) DO UPDATE SET facts = coalesce(folders.facts, $3) RETURNING ${FOLDER_COLUMNS}`,
        name,
        owner,
        JSON.stringify(facts),
      );
      return folder?.facts;
    },

    read: (name, work) =>
      restoring(() =>
        transaction(async (sql) => {
          await sql.executeSql(SNAPSHOT);
          return work(await folderReader(sql, name));
        }),
      ),
    write: (claim, { name, owner }, work) =>
      withFolder(name, async (sql) => {
        let given: { facts?: string; lasting?: boolean } = {};
        await work({
          ...(await folderReader(sql, name)),
          ...folderWriter(sql, name),
          putFacts(facts, lasting) {
            given = { facts: JSON.stringify(facts), lasting };
          },
        });
        const revision = randomUUID();
        await sql.run(
          `INSERT INTO folders (name, owner, revision, facts, lasting, used_at) VALUES ($1, $2, $3, $4, $5, ${DATABASE_TIME})
           ON CONFLICT (name) DO UPDATE
           SET revision = $3, facts = coalesce($4, folders.facts), lasting = $5, expired = false, used_at = excluded.used_at`,
          ...[name, owner, revision, given.facts, given.lasting ?? false],
        );
        // Last, since the next claim has to wait from here until the commit.
        await underClaim(sql, claim, `SELECT FROM folder_claims WHERE ${IS_LATEST} FOR SHARE`);
        return revision;
      }),

    async prune(cutOff, signal) {
      const sql = `SELECT ${FOLDER_COLUMNS} FROM folders WHERE ${UNUSED} $1`;
      for (const { name } of await select(sql, cutOff)) {
        if (signal.aborted) return;
        await empty(name, `UPDATE folders SET expired = true WHERE name = $1 AND ${UNUSED} $2`, cutOff);
      }
    },
    async erase(owners) {
      await db.unordered.run("DELETE FROM folder_claims WHERE conversation = ANY($1)", owners);
      const erased = "revision = '', facts = NULL, lasting = false, expired = false, erasures = erasures + 1";
      const sql = `SELECT ${FOLDER_COLUMNS} FROM folders WHERE owner = ANY($1)`;
      for (const { name } of await select(sql, owners))
        await empty(name, `UPDATE folders SET ${erased} WHERE name = $1`);
    },
  };
}

async function underClaim(sql: Sql, claim: Claim, statement: string, ...values: unknown[]): Promise<void> {
  if ((await sql.run(statement, claim.conversation, claim.token, ...values)) === 0)
    throw new HoomanError("lease_lost", "The conversation has been opened again, or erased.");
}
