import type { CutOffs } from "@hooman/router";
import type { Database } from "../database/database.ts";
import { UNDELIVERED } from "../rows.ts";

const STEP = 500;

/** Deletes what has aged out, a few hundred rows per commit, so that turns go on in between. */
export async function prune(db: Database, cutOffs: CutOffs, signal: AbortSignal): Promise<void> {
  const inSteps = async <Position>(
    from: Position,
    step: (after: Position) => Position | undefined,
  ): Promise<void> => {
    for (let position: Position | undefined = from; position !== undefined && !signal.aborted; ) {
      const after: Position = position;
      position = await db.call("write", () => step(after));
    }
  };
  await inSteps(0, (after) => pruneMessages(db, cutOffs, after));
  await inSteps(0, () => pruneDecisions(db, cutOffs) || undefined);
  await inSteps<[per: string, name: string, hour: number]>(["", "", 0], (after) =>
    pruneSpending(db, cutOffs, after),
  );
  await db.call("write", () => db.run("DELETE FROM grants WHERE used_at < ?", cutOffs.grants));
}

/** Prunes one page. Returns the id to continue after, or undefined on reaching recent messages. */
function pruneMessages(
  db: Database,
  { turns, eventIds, now = Infinity }: CutOffs,
  after: number,
): number | undefined {
  const rows = db.all<{ id: number; received_at: number; aged: number; remembered: number }>(
    `SELECT id, received_at, event_id IS NOT NULL AND received_at >= ? AS remembered,
       state IN ('finished', 'stopped', 'dropped') AND ended_at < ?
         AND NOT EXISTS (SELECT 1 FROM replies INDEXED BY replies_by_message WHERE message = messages.id AND ${UNDELIVERED}) AS aged
     FROM messages WHERE id > ? ORDER BY id LIMIT ${STEP}`,
    eventIds,
    turns,
    after,
  );
  const recent = rows.find(({ received_at }) => received_at >= turns && received_at <= now);
  const old = rows.filter(({ id, aged }) => aged && id <= (recent?.id ?? Infinity));
  // In one statement, since each one that changes the full-text index writes a segment of it.
  db.run(
    "DELETE FROM events WHERE message IN (SELECT value FROM json_each(?))",
    JSON.stringify(old.map(({ id }) => id)),
  );
  for (const { id, remembered } of old) {
    db.run("DELETE FROM replies WHERE message = ?", id);
    db.run(
      remembered
        ? "UPDATE messages SET steps = NULL WHERE id = ? AND steps IS NOT NULL"
        : "DELETE FROM messages WHERE id = ?",
      id,
    );
  }
  return recent ? undefined : rows.at(-1)?.id;
}

/** Deletes one page, up to the first recent decision. Returns how many went. */
function pruneDecisions(db: Database, { now = Infinity, turns, decisions = turns }: CutOffs): number {
  return db.run(
    `WITH page AS (SELECT id, at FROM decisions WHERE at <= ?1 ORDER BY id LIMIT ${STEP})
     DELETE FROM decisions WHERE id IN (SELECT id FROM page) AND at < ?2
       AND id < ifnull((SELECT min(id) FROM page WHERE at >= ?2), id + 1)`,
    now,
    decisions,
  );
}

function pruneSpending(
  db: Database,
  { spending }: CutOffs,
  after: [string, string, number],
): typeof after | undefined {
  const rows = db.all<{ per: string; name: string; hour: number }>(
    `SELECT per, name, hour FROM spending WHERE (per, name, hour) > (?, ?, ?) ORDER BY 1, 2, 3 LIMIT ${STEP}`,
    ...after,
  );
  for (const { per, name, hour } of rows) {
    if (hour < spending) db.run("DELETE FROM spending WHERE (per, name, hour) = (?, ?, ?)", per, name, hour);
  }
  const last = rows.at(-1);
  return last && [last.per, last.name, last.hour];
}
