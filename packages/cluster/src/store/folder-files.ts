// One folder's entries and parts, within a transaction.
import type { FolderReader, FolderWriter, StoredFolder } from "@hooman/core";
import type { Sql } from "../database/sql.ts";

export const FOLDER_COLUMNS = "name, owner, revision, facts, expired, erasures";
export type FolderRow = Omit<StoredFolder, "facts"> & { readonly facts: string | null };

export function toFolder(row: FolderRow): StoredFolder {
  return { ...row, facts: row.facts === null ? undefined : JSON.parse(row.facts) };
}

export async function folderReader(sql: Sql, name: string): Promise<FolderReader> {
  const row = await sql.get<FolderRow>(`SELECT ${FOLDER_COLUMNS} FROM folders WHERE name = $1`, name);
  return {
    folder: row && toFolder(row),
    async entries(paths) {
      const select = "SELECT path, entry FROM folder_files WHERE folder = $1";
      const these = "file = ANY(ARRAY(SELECT fingerprint(each) FROM unnest($2::text[]) AS each))";
      const rows = await (paths
        ? sql.all<{ path: string; entry: string }>(`${select} AND ${these}`, name, paths)
        : sql.all<{ path: string; entry: string }>(select, name));
      return new Map(rows.map(({ path, entry }) => [path, JSON.parse(entry)]));
    },
    async parts(keys) {
      const rows = await sql.all<{ bytes: Buffer | null }>(
        `SELECT (SELECT bytes FROM folder_parts WHERE folder = $1 AND file = fingerprint(path) AND part = number)
         FROM unnest($2::text[], $3::integer[]) WITH ORDINALITY AS wanted (path, number, position) ORDER BY position`,
        name,
        keys.map(({ path }) => path),
        keys.map(({ part }) => part),
      );
      return rows.map(({ bytes }) => {
        if (bytes === null) throw new Error(`A part of a file is missing from the stored folder ${name}.`);
        return bytes;
      });
    },
  };
}

export function folderWriter(sql: Sql, name: string): Pick<FolderWriter, "putParts" | "putEntries"> {
  return {
    async putParts(parts) {
      // One value is sent as it is, whereas an array of them would be sent as text of twice the size.
      await sql.run(
        `INSERT INTO folder_parts
         SELECT $1, fingerprint(path), part,
           substring($2::bytea FROM (sum(size) OVER (ORDER BY position) - size + 1)::integer FOR size)
         FROM unnest($3::text[], $4::integer[], $5::integer[]) WITH ORDINALITY AS given (path, part, size, position)
         ON CONFLICT (folder, file, part) DO UPDATE SET bytes = excluded.bytes`,
        name,
        Buffer.concat(parts.map(({ bytes }) => bytes)),
        parts.map(({ path }) => path),
        parts.map(({ part }) => part),
        parts.map(({ bytes }) => bytes.length),
      );
    },
    async putEntries(files) {
      // Each row is found by its key. A join may be planned as a scan of the whole folder for each batch.
      await sql.run(
        `WITH given AS (
           SELECT fingerprint(path) AS key, * FROM unnest($2::text[], $3::text[], $4::integer[]) AS each (path, entry, parts)
         ),
         shortened AS (
           DELETE FROM folder_parts WHERE ctid = ANY(ARRAY(
             SELECT unnest(ARRAY(SELECT ctid FROM folder_parts WHERE folder = $1 AND file = key AND part >= parts)) FROM given))
         ),
         removed AS (
           DELETE FROM folder_files WHERE folder = $1 AND file = ANY(ARRAY(SELECT key FROM given WHERE entry IS NULL))
         )
         INSERT INTO folder_files SELECT $1, key, path, entry FROM given WHERE entry IS NOT NULL
         ON CONFLICT (folder, file) DO UPDATE SET entry = excluded.entry`,
        name,
        files.map(({ path }) => path),
        files.map(({ entry }) => JSON.stringify(entry) ?? null),
        files.map(({ parts }) => parts),
      );
    },
  };
}
