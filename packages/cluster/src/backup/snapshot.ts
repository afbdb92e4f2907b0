import pg from "pg";
import { to as copyTo } from "pg-copy-streams";
import { Connections } from "../database/connections.ts";
import { Sql } from "../database/sql.ts";

/** All that a restore needs beside the rows. */
export interface Layout {
  /** How many migrations had run. */
  readonly version: number;
  readonly tables: readonly Table[];
  readonly sequences: readonly { readonly name: string; readonly last: number }[];
}

interface Table {
  readonly name: string;
  readonly columns: readonly string[];
}

export interface Snapshot {
  readonly layout: Layout;
  /** The tables of secrets that have rows, and are not in `layout`. */
  readonly leftOut: readonly string[];
  /** A table in the text format of `COPY`. Read one to its end before asking for the next. */
  rows(table: Table): AsyncIterable<Buffer>;
}

/** Neither side hurries the other, and the text of `COPY` means the same on any server. */
export const BULK_SETTINGS = `SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0;
  SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3`;

export const TABLES = `SELECT relname::text AS name, obj_description(oid, 'pg_class') = 'secret' AS secret,
    to_json(ARRAY(
      SELECT attname FROM pg_attribute WHERE attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
      ORDER BY attnum
    )) AS columns
  FROM pg_class WHERE relnamespace = to_regnamespace('hooman') AND relkind = 'r' AND relpersistence = 'p' ORDER BY 1`;

export function copyTarget({ name, columns }: Table): string {
  return `hooman.${pg.escapeIdentifier(name)} (${columns.map(pg.escapeIdentifier).join()})`;
}

/**
 * Lends `use` every table of the store as of one moment. Nodes may be running, and none is held up. It migrates
 * nothing, so it also suits the moment before an upgrade.
 */
export async function readSnapshot<T>(
  { url, secrets }: { readonly url: string; readonly secrets: boolean },
  use: (snapshot: Snapshot) => Promise<T>,
): Promise<T> {
  const connections = await Connections.open(url, refuseIfEmpty, 0);
  try {
    return await connections.borrow(async (client) => {
      const sql = new Sql(client);
      await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${BULK_SETTINGS}`);
      const all = await sql.all<Table & { secret: boolean | null }>(TABLES);
      // A migration would change a table under the snapshot, and waits instead.
      await client.query(
        `LOCK ${all.map(({ name }) => pg.escapeIdentifier(name)).join()} IN ACCESS SHARE MODE`,
      );
      const isLeftOut = ({ secret }: (typeof all)[number]): boolean => secret === true && !secrets;
      const leftOut: string[] = [];
      for (const { name } of all.filter(isLeftOut))
        if (await sql.get(`SELECT FROM ${pg.escapeIdentifier(name)} LIMIT 1`)) leftOut.push(name);
      const layout: Layout = {
        version: await sql.run("SELECT FROM versions"),
        tables: all.filter((table) => !isLeftOut(table)).map(({ name, columns }) => ({ name, columns })),
        // A sequence is not part of the snapshot, and so is at least as far as its table.
        sequences: await sql.all(
          "SELECT sequencename::text AS name, last_value AS last FROM pg_sequences WHERE schemaname = 'hooman' AND last_value IS NOT NULL",
        ),
      };
      const result = await use({
        layout,
        leftOut,
        rows: (table) => client.query(copyTo(`COPY ${copyTarget(table)} TO STDOUT`)),
      });
      await client.query("COMMIT");
      return result;
    });
  } finally {
    await connections.close();
  }
}

async function refuseIfEmpty(sql: Sql): Promise<void> {
  if (!(await sql.get(`${TABLES} LIMIT 1`))) throw new Error("it holds no Hooman store");
}
