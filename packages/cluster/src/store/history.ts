import type { Exchange, HistoryIndex, HistoryQuery } from "@hooman/router";
import {
  bestMatches,
  EVERYWHERE,
  MAX_MATCHES,
  type QueuedRow,
  SELECT_EXCHANGES,
  SELECT_QUEUED,
  tagOf,
  toExchanges,
} from "@hooman/store-sqlite/history-rows";
import { pageLength } from "@hooman/store-sqlite/rows";
import type { Database } from "../database/database.ts";
import type { Sql } from "../database/sql.ts";

/** Queues every message that has ended, for a store that was filled without its triggers firing. */
export const QUEUE_HISTORY = `INSERT INTO unindexed (message)
  SELECT id FROM messages WHERE NOT open AND state <> 'dropped' AND (NOT is_command OR edits IS NOT NULL) ORDER BY id`;

/** Indexing shares no commit with any turn. Every node may do it, even at once. */
export function historyIndex(db: Database): HistoryIndex {
  return {
    unindexed: (limit) =>
      db.read(async (sql) => {
        const rows = await sql.all<QueuedRow>(`${SELECT_QUEUED} LIMIT $1`, limit);
        const page = rows.slice(0, pageLength(rows));
        const found = await exchanges(
          sql,
          page.map(({ message }) => message),
        );
        return page.map(({ position, message }) => ({ position, message, exchange: found.get(message) }));
      }),

    async index(entries) {
      await db.read((sql) =>
        // The lock on an event makes its deletion wait for this entry, and so take that along.
        sql.run(
          `WITH given AS (
             SELECT DISTINCT ON (message) * FROM unnest($2::bigint[], $3::text[], $4::text[], $5::text[])
               AS given (message, scope, tag, terms)
           ), kept AS (
             SELECT message FROM events WHERE message = ANY($2) ORDER BY message FOR KEY SHARE
           ), done AS (
             DELETE FROM unindexed WHERE position IN (SELECT position FROM unindexed WHERE position = ANY($1) FOR UPDATE SKIP LOCKED)
           )
           INSERT INTO history SELECT message, scope, array_to_tsvector(ARRAY(
             SELECT start || stem(term) FROM unnest(string_to_array(terms, ' ')) AS term, unnest(ARRAY[tag, '${EVERYWHERE}']) AS start
           )) FROM given JOIN kept USING (message) ORDER BY message
           ON CONFLICT (message) DO UPDATE SET scope = excluded.scope, terms = excluded.terms`,
          entries.map(({ position }) => position),
          entries.map(({ message }) => message),
          entries.map(({ scope }) => scope),
          entries.map(({ scope }) => tagOf(scope)),
          entries.map(({ terms }) => terms.join(" ")),
        ),
      );
    },

    searchHistory: (query) =>
      db.read(async (sql) => {
        const matches: { message: number }[][] = [];
        for (const term of query.terms) matches.push(await messagesWith(sql, term, query));
        const best = bestMatches(matches, query.limit);
        const found = await exchanges(sql, best);
        return best.flatMap((id) => found.get(id) ?? []);
      }),
  };
}

async function exchanges(sql: Sql, ids: readonly number[]): Promise<Map<number, Exchange>> {
  return toExchanges(await sql.all(`${SELECT_EXCHANGES} WHERE id = ANY($1)`, ids));
}

/** Materialized, or the planner might walk the whole table backwards for the sake of the limit. */
function messagesWith(
  sql: Sql,
  { term, prefix }: HistoryQuery["terms"][number],
  { scopes, conversation }: HistoryQuery,
): Promise<{ message: number }[]> {
  return sql.all(
    `WITH found AS MATERIALIZED (
       SELECT message, scope FROM history
       WHERE terms @@ (SELECT string_agg(quote_literal(tag || stem($2)) || $3, '|')::tsquery FROM unnest($1::text[]) AS tag)
     )
     SELECT message FROM found WHERE coalesce(scope = ANY($4), true)
       AND ($5::text IS NULL OR $5 = (SELECT conversation FROM messages WHERE id = message))
     ORDER BY message DESC LIMIT ${MAX_MATCHES}`,
    scopes?.map(tagOf) ?? [EVERYWHERE],
    term,
    prefix ? ":*" : "",
    scopes,
    conversation,
  );
}
