import type { CutOffs } from "@hooman/router";
import { UNDELIVERED } from "@hooman/store-sqlite/rows";
import type { Sql } from "../database/sql.ts";
import { DATABASE_TIME } from "./files.ts";
import { FILES_IN_USE } from "./listings.ts";

const STEP = 500;
/** A file is stored just before the row that names it, and must not be taken for an orphan meanwhile. */
const UPLOAD_MS = 3_600_000;
const FILES_NAMED = "SELECT unnest(files) AS path FROM events UNION SELECT unnest(files) FROM replies";

/** Deletes what has aged out, a few hundred rows per commit. Every node may do so, even at once. */
export async function prune(sql: Sql, cutOffs: CutOffs, signal: AbortSignal): Promise<void> {
  const deleteFrom = async (table: string, which: string, ...values: unknown[]): Promise<void> => {
    const step = `DELETE FROM ${table} WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM ${table} WHERE ${which} LIMIT ${STEP} FOR UPDATE SKIP LOCKED))`;
    while (!signal.aborted && (await sql.run(step, ...values)) === STEP);
  };
  for (let after: number | undefined = 0; after !== undefined && !signal.aborted; ) {
    after = await pruneMessages(sql, cutOffs, after);
  }
  await deleteFrom(
    "decisions",
    "at < $1 AND id < coalesce((SELECT min(id) FROM decisions WHERE at BETWEEN $1 AND $2), id + 1)",
    cutOffs.decisions ?? cutOffs.turns,
    cutOffs.now ?? Number.MAX_SAFE_INTEGER,
  );
  await deleteFrom("spending", "hour < $1", cutOffs.spending);
  await deleteFrom("grants", "used_at < $1", cutOffs.grants);
  const { now } = (await sql.get(`SELECT ${DATABASE_TIME} AS now`)) as { now: number };
  const uploaded = now - UPLOAD_MS;
  await deleteFrom("files", storedBeforeAndNotAmong(FILES_IN_USE), Math.min(cutOffs.turns, uploaded));
  // An event that is repeated or refused brings new copies each time, which no row ever names.
  await deleteFrom("files", storedBeforeAndNotAmong(FILES_NAMED), uploaded);
  await deleteFrom("commits", "at < now() - interval '30 days'");
  // Merges the backlog counts of processes that have ended into one row for each server.
  await sql.run(
    `WITH gone AS (
       DELETE FROM backlogs WHERE ctid = ANY(ARRAY(
         SELECT ctid FROM backlogs WHERE writer <> '' AND writer NOT IN (SELECT writer FROM nodes) FOR UPDATE SKIP LOCKED
       )) RETURNING server, open
     )
     INSERT INTO backlogs SELECT server, '', sum(open) FROM gone GROUP BY server ORDER BY server
     ON CONFLICT (server, writer) DO UPDATE SET open = backlogs.open + excluded.open`,
  );
}

function storedBeforeAndNotAmong(paths: string): string {
  return `stored_at < $1 AND NOT EXISTS (SELECT FROM (${paths}) AS kept WHERE kept.path = files.path)`;
}

/** Prunes one page. Returns the id to continue after, or undefined on reaching recent messages. */
async function pruneMessages(
  sql: Sql,
  { turns, eventIds, now = Number.MAX_SAFE_INTEGER }: CutOffs,
  after: number,
): Promise<number | undefined> {
  const last = await sql.get<{ id: number }>(
    `WITH page AS (SELECT id, received_at FROM messages WHERE id > $1 ORDER BY id LIMIT ${STEP}),
     recent AS (SELECT min(id) AS id FROM page WHERE received_at BETWEEN $2 AND $4),
     aged AS (
       SELECT id, event_id IS NOT NULL AND received_at >= $3 AS remembered FROM messages
       WHERE id = ANY(ARRAY(SELECT id FROM page)) AND state IN ('finished', 'stopped', 'dropped') AND ended_at < $2
         AND id <= coalesce((SELECT id FROM recent), id)
         AND NOT EXISTS (SELECT FROM replies WHERE message = messages.id AND ${UNDELIVERED})
       FOR UPDATE SKIP LOCKED
     ),
     events AS (DELETE FROM events WHERE message = ANY(ARRAY(SELECT id FROM aged))),
     replies AS (DELETE FROM replies WHERE message = ANY(ARRAY(SELECT id FROM aged))),
     emptied AS (
       UPDATE messages SET steps = NULL WHERE id = ANY(ARRAY(SELECT id FROM aged WHERE remembered)) AND steps IS NOT NULL
     ),
     forgotten AS (DELETE FROM messages WHERE id = ANY(ARRAY(SELECT id FROM aged WHERE NOT remembered)))
     SELECT id FROM page WHERE (SELECT id FROM recent) IS NULL ORDER BY id DESC LIMIT 1`,
    after,
    turns,
    eventIds,
    now,
  );
  return last?.id;
}
