import { type Memory, type MemoryStore, queryTerms, searchTerms } from "@hooman/toolbox/memory";
import type { Database } from "../database/database.ts";
import type { Sql } from "../database/sql.ts";

const COLUMNS = `key, content, updated_at AS "updatedAt"`;
const IN_SCOPE = "fingerprint(scope) = fingerprint($1)";

/** The terms are ours rather than those of PostgreSQL's parser, which drops emoji and cannot part Chinese. */
export async function storeMemory(
  tx: Sql,
  scope: string,
  { key, content, updatedAt }: Memory,
): Promise<void> {
  const stems = (terms: string): string => `array_to_tsvector(ARRAY(SELECT stem(unnest(${terms}::text[]))))`;
  await tx.run(
    `INSERT INTO memories VALUES (DEFAULT, $1, $2, $3, $4, ${stems("$5")}, ${stems("$6")})
     ON CONFLICT (fingerprint(scope), fingerprint(key)) DO UPDATE SET content = $3, updated_at = $4, terms = excluded.terms`,
    scope,
    key,
    content,
    updatedAt,
    searchTerms(key),
    searchTerms(`${key} ${content}`),
  );
}

export function memoryStore(db: Database): MemoryStore {
  return {
    store: (scope, memory) => db.write([], (tx) => storeMemory(tx, scope, memory)),

    recall(scope, query, limit) {
      const terms = queryTerms(query);
      // A term counts for more the fewer memories have it, and twice in a key. It holds no quote or backslash.
      return db.read((sql) =>
        sql.all(
          `WITH wanted AS MATERIALIZED (
             SELECT (quote_literal(stem(term)) || CASE WHEN prefix THEN ':*' ELSE '' END)::tsquery AS term
             FROM unnest($2::text[], $3::boolean[]) AS given (term, prefix)
           ), hits AS (
             SELECT id, (1 + (key_terms @@ term)::int) / sqrt(count(*) OVER (PARTITION BY term)) AS weight
             FROM memories JOIN wanted ON terms @@ term WHERE ${IN_SCOPE}
           )
           SELECT ${COLUMNS} FROM memories JOIN (SELECT id, sum(weight) AS score FROM hits GROUP BY id) AS scores USING (id)
           ORDER BY score DESC, updated_at DESC LIMIT $4`,
          scope,
          terms.map(({ term }) => term),
          terms.map(({ prefix }) => prefix),
          limit,
        ),
      );
    },

    list: (scope, limit, after = "") =>
      db.read((sql) =>
        sql.all(
          `SELECT ${COLUMNS} FROM memories WHERE ${IN_SCOPE} AND key > $2 ORDER BY key LIMIT $3`,
          scope,
          after,
          limit,
        ),
      ),

    forget: (scope, key) =>
      db.write(
        [],
        async (tx) =>
          (await tx.run(
            `DELETE FROM memories WHERE ${IN_SCOPE} AND fingerprint(key) = fingerprint($2)`,
            scope,
            key,
          )) > 0,
      ),

    async *everything() {
      for (let after: number | undefined = 0; after !== undefined; ) {
        const page: (Memory & { id: number; scope: string })[] = await db.read((sql) =>
          sql.all(`SELECT id, scope, ${COLUMNS} FROM memories WHERE id > $1 ORDER BY id LIMIT 100`, after),
        );
        for (const { id: _, scope, ...memory } of page) yield [scope, memory];
        after = page.at(-1)?.id;
      }
    },
  };
}
