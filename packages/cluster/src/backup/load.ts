import { pipeline } from "node:stream/promises";
import { HoomanError } from "@hooman/core";
import pg from "pg";
import { from as copyFrom } from "pg-copy-streams";
import { Connections } from "../database/connections.ts";
import { JOBS_SCHEMA, MIGRATIONS, migrate } from "../database/schema.ts";
import { Sql } from "../database/sql.ts";
import { holdBegun } from "./hold.ts";
import { BULK_SETTINGS, copyTarget, type Layout, TABLES } from "./snapshot.ts";

/** The statements that take away what would slow down, refuse or repeat a row that is loaded, and those that put it back. */
const RULES = `
  SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS before,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS after
    FROM pg_constraint WHERE connamespace = 'hooman'::regnamespace AND contype = 'f'
  UNION ALL
  SELECT format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    FROM pg_index JOIN pg_class ON pg_class.oid = indrelid
    WHERE relnamespace = 'hooman'::regnamespace
      AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid)
  UNION ALL
  SELECT format('ALTER TABLE %s DISABLE TRIGGER USER', oid::regclass), format('ALTER TABLE %s ENABLE TRIGGER USER', oid::regclass)
    FROM pg_class WHERE relnamespace = 'hooman'::regnamespace AND relkind = 'r'`;

/** Throws unless a snapshot with this layout could be loaded at `url` now. */
export async function checkTarget(url: string, layout: Layout): Promise<void> {
  await (await connect(url, layout)).close();
}

/**
 * Fills an empty database from a snapshot, whole or not at all, and brings its schema up to date. No node is a member
 * afterwards. With `holdFor` as the reason, work that had begun is set aside, and counted as `held`.
 */
export async function loadSnapshot(
  url: string,
  layout: Layout,
  rowsOf: (table: number) => AsyncIterable<Buffer>,
  holdFor?: string,
): Promise<{ database: string; held: number }> {
  const connections = await connect(url, layout);
  try {
    return await connections.borrow(async (client) => {
      const sql = new Sql(client);
      const run = (text: string): Promise<unknown> => client.query(text);
      // Nodes that start meanwhile wait for the lock that this takes.
      await run(`BEGIN; ${BULK_SETTINGS}; SELECT pg_advisory_xact_lock(hashtext('hooman schema'))`);
      await refuseUnlessEmpty(sql);
      await migrate(sql, MIGRATIONS.slice(0, layout.version));
      const rules = await sql.all<{ before: string; after: string }>(RULES);
      for (const { before } of rules) await run(before);
      const tables = await sql.all<{ name: string }>(TABLES);
      await run(`TRUNCATE ${tables.map(({ name }) => pg.escapeIdentifier(name)).join()}`);
      for (const [index, table] of layout.tables.entries())
        await pipeline(rowsOf(index), client.query(copyFrom(`COPY ${copyTarget(table)} FROM STDIN`)));
      for (const { after } of rules.reverse()) await run(after);
      for (const { name, last } of layout.sequences)
        await sql.run("SELECT setval(format('hooman.%I', $1::text)::regclass, $2)", name, last);
      await run(`DELETE FROM nodes; ANALYZE ${tables.map(({ name }) => pg.escapeIdentifier(name)).join()}`);
      await migrate(sql, MIGRATIONS);
      const held = holdFor === undefined ? 0 : await holdBegun(sql, holdFor, Date.now());
      await run("COMMIT");
      return { database: connections.address, held };
    });
  } finally {
    await connections.close();
  }
}

async function connect(url: string, { version }: Layout): Promise<Connections> {
  if (version > MIGRATIONS.length) {
    throw new HoomanError(
      "store_too_new",
      `a newer Hooman wrote it (store format ${version}; this one reads up to ${MIGRATIONS.length}). Upgrade Hooman.`,
    );
  }
  return Connections.open(url, refuseUnlessEmpty, 0);
}

async function refuseUnlessEmpty(sql: Sql): Promise<void> {
  const used = `SELECT FROM pg_tables WHERE schemaname IN ('hooman', '${JOBS_SCHEMA}') LIMIT 1`;
  if (await sql.get(used))
    throw new HoomanError("invalid_input", "it holds a Hooman store already. Name an empty database");
}
