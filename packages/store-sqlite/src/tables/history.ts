import type { Exchange, HistoryIndex, HistoryQuery } from "@hooman/router";
import { type Database, LIMIT } from "../database/database.ts";
import {
  bestMatches,
  EVERYWHERE,
  MAX_MATCHES,
  type QueuedRow,
  SELECT_EXCHANGES,
  SELECT_QUEUED,
  tagOf,
  toExchanges,
} from "../history-rows.ts";
import { pageLength } from "../rows.ts";

const AMONG = "IN (SELECT value FROM json_each(?))";

export function historyIndex(db: Database): HistoryIndex {
  const exchanges = (ids: readonly number[]): Map<number, Exchange> =>
    toExchanges(db.all(`${SELECT_EXCHANGES} WHERE id ${AMONG}`, JSON.stringify(ids)));

  return {
    unindexed: (limit) =>
      db.call("write", () => {
        queueEnded(db);
        const rows = db.all<QueuedRow>(`${SELECT_QUEUED} ${LIMIT}`, limit);
        const page = rows.slice(0, pageLength(rows));
        const found = exchanges(page.map(({ message }) => message));
        return page.map(({ position, message }) => ({ position, message, exchange: found.get(message) }));
      }),

    index: (entries) =>
      db.call("write", () => {
        const rows = entries
          .filter(({ terms }) => terms.length > 0)
          .map(({ message, scope, terms }) => [message, scope, tagOf(scope), ` ${terms.join(" ")}`]);
        db.run(
          `DELETE FROM unindexed WHERE position ${AMONG}`,
          JSON.stringify(entries.map((e) => e.position)),
        );
        db.run(`DELETE FROM history WHERE message ${AMONG}`, JSON.stringify(entries.map((e) => e.message)));
        // One statement, in rising order, or FTS5 would write a segment for each row.
        db.run(
          `INSERT INTO history SELECT message, value ->> 1, value ->> 2, value ->> 3
           FROM json_each(?) CROSS JOIN events ON message = value ->> 0 GROUP BY message ORDER BY message`,
          JSON.stringify(rows),
        );
      }),

    searchHistory: (query) =>
      db.call("read", () => {
        const best = bestMatches(
          query.terms.map((term) => messagesWith(db, term, query)),
          query.limit,
        );
        const found = exchanges(best.filter((id) => isInScope(db, id, query)));
        return best.flatMap((id) => found.get(id) ?? []);
      }),
  };
}

/** Queues the messages that came since the last time and have ended. A trigger queues the others when they end. */
function queueEnded(db: Database): void {
  db.run(
    `INSERT INTO unindexed (message) SELECT id FROM messages
     WHERE id > (SELECT last FROM history_scanned) AND NOT open AND NOT is_command`,
  );
  const newest = "(SELECT max(id) FROM messages)";
  db.run(`UPDATE history_scanned SET last = ${newest} WHERE last < ${newest}`);
}

/** Two scopes may share a tag. Only the best are checked, since a scope's rows lie all over the file. */
function isInScope(db: Database, message: number, { scopes }: HistoryQuery): boolean {
  const row = db.get<{ scope: string }>("SELECT scope FROM history WHERE message = ?", message);
  return row !== undefined && (scopes?.includes(row.scope) ?? true);
}

function messagesWith(
  db: Database,
  { term, prefix }: HistoryQuery["terms"][number],
  { scopes, conversation }: HistoryQuery,
): { message: number }[] {
  if (scopes?.length === 0) return [];
  const tags = scopes?.map(tagOf) ?? [EVERYWHERE];
  return db.all(
    `SELECT rowid AS message FROM history_terms
     WHERE history_terms MATCH ?1 AND (?2 IS NULL OR ?2 = (SELECT conversation FROM messages WHERE id = history_terms.rowid))
     ORDER BY history_terms.rowid DESC LIMIT ${MAX_MATCHES}`,
    // A term holds no quote, so each is one FTS5 string.
    tags.map((tag) => `"${tag}${term}"${prefix ? "*" : ""}`).join(" OR "),
    conversation ?? null,
  );
}
