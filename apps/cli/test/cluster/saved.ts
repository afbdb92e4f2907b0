import { expect } from "vitest";
import { query } from "../../../../packages/cluster/test/postgres.ts";

/** Waits until the last turn of every conversation's session has been saved. */
export async function allSaved(url) {
  const unsaved = () =>
    query(
      url,
      `SELECT conversation FROM hooman.conversations LEFT JOIN hooman.folder_claims USING (conversation)
       WHERE state::jsonb #> '{binding,checkpoint}' IS DISTINCT FROM notes::jsonb #> '{saved,0,1}'`,
    );
  await expect.poll(unsaved, { timeout: 60_000, interval: 50 }).toEqual([]);
}

/** All that is stored of conversations' files: their paths and their bytes. */
export async function storedText(url) {
  const rows = await query(
    url,
    "SELECT bytes FROM hooman.folder_parts UNION ALL SELECT convert_to(path, 'UTF8') FROM hooman.folder_files",
  );
  return rows.map(({ bytes }) => bytes.toString("latin1")).join("\n");
}

/** How many bytes of files were written to the store by `action`. */
export async function written(url, action) {
  const [{ before }] = await query(url, "SELECT txid_current() AS before");
  await action();
  const sql = `SELECT coalesce(sum(length(bytes)), 0) AS bytes FROM hooman.folder_parts WHERE xmin::text::bigint > ${before}`;
  return Number((await query(url, sql))[0].bytes);
}
