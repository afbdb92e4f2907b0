import type { Row } from "@hooman/store-sqlite";
import type { Memory } from "@hooman/toolbox/memory";
import type { Sql } from "../database/sql.ts";
import { eventWithPaths, type Files, replyWithPaths } from "./files.ts";
import { QUEUE_HISTORY } from "./history.ts";
import { eventColumns } from "./intake.ts";
import { FILES_IN_USE } from "./listings.ts";
import { loginVault } from "./logins.ts";
import { storeMemory } from "./memory.ts";
import { REPLACING_RECORD } from "./records.ts";

/** An embedded store, as `dumpStore` of `@hooman/store-sqlite` and a `MemoryStore` give it out. */
export interface Embedded {
  /** Where it is, for the refusal of a second import. */
  readonly source: string;
  readonly rows: Iterable<[table: string, row: Row]>;
  readonly memories: AsyncIterable<[scope: string, memory: Memory]>;
  /** People's own logins, as `personalLoginFiles` of `@hooman/mcp-pool` gives them out. */
  readonly logins?: Iterable<[folder: string, name: string, value: unknown]>;
}

export type Imported = Record<(typeof COUNTED)[number] | "files", number>;

const COUNTED = [
  "messages",
  "conversations",
  "replies",
  "grants",
  "decisions",
  "spending",
  "records",
  "memories",
] as const;
const SERIALS = {
  messages: "id",
  line: "ticket",
  replies: "position",
  grants: "id",
  decisions: "id",
  posts: "id",
};
const BATCH = { rows: 500, characters: 4 * 1024 * 1024 };

/** Copies an embedded store into an empty one, within a transaction. Ids stay as they are. */
export async function importStore(
  tx: Sql,
  files: Files,
  { source, rows, memories, logins = [] }: Embedded,
): Promise<Imported> {
  // Nodes that start meanwhile wait here. Counting the backlog once is linear, and row by row it would not be.
  await tx.executeSql("SET LOCAL idle_in_transaction_session_timeout = 0; LOCK nodes");
  await refuseUnlessEmpty(tx);
  await tx.executeSql("ALTER TABLE messages DISABLE TRIGGER backlog_on_insert");
  const lastIds = new Map<unknown, unknown>();
  for (const [table, batch] of batched(rows)) {
    if (table === "sqlite_sequence") for (const { name, seq } of batch) lastIds.set(name, seq);
    else
      await insert(
        tx,
        table,
        batch.map((row) => converted(table, row, files)),
      );
  }
  await tx.executeSql(`
    ALTER TABLE messages ENABLE TRIGGER backlog_on_insert;
    DELETE FROM backlogs;
    INSERT INTO backlogs SELECT server, '', count(*) FILTER (WHERE open) FROM messages GROUP BY server`);
  for (const [table, column] of Object.entries(SERIALS)) {
    await tx.run(
      `SELECT setval(pg_get_serial_sequence('${table}', '${column}'), greatest(max(${column}), $1)) FROM ${table}`,
      lastIds.get(table) ?? null,
    );
  }
  await tx.run(QUEUE_HISTORY);
  for await (const [scope, memory] of memories) await storeMemory(tx, scope, memory);
  for (const login of logins) await loginVault(tx).write(...login);
  await files.upload(
    tx,
    (await tx.all<{ path: string }>(FILES_IN_USE)).map(({ path }) => path),
  );
  await tx.run("INSERT INTO imports VALUES ($1, $2)", Date.now(), source);
  return counts(tx);
}

async function refuseUnlessEmpty(tx: Sql): Promise<void> {
  const earlier = await tx.get<{ at: number; source: string }>("SELECT at, source FROM imports");
  if (earlier) {
    throw new Error(
      `${earlier.source} was already copied into this database, at ${new Date(earlier.at).toISOString()}. Nothing was changed.`,
    );
  }
  // The row of a process that was killed stays until some other node evicts it.
  const nodes = await tx.all<{ name: string }>(
    "SELECT name FROM nodes WHERE writer IN (SELECT application_name FROM pg_stat_activity) ORDER BY name",
  );
  if (nodes.length > 0) {
    throw new Error(
      `Daemons run on this database: ${nodes.map(({ name }) => name).join(", ")}. Stop them, or name an empty database.`,
    );
  }
  // A check of the set-up, or a start by mistake, leaves records. Those of the embedded store replace them.
  if (Object.entries(await counts(tx)).some(([table, count]) => count > 0 && table !== "records")) {
    throw new Error(
      "This database already holds a Hooman store, and two cannot be merged. Name an empty database or, if nothing in this one matters, drop its schemas hooman and hooman_jobs.",
    );
  }
}

function counts(tx: Sql): Promise<Imported> {
  const columns = COUNTED.map((table) => `(SELECT count(*) FROM ${table}) AS ${table}`);
  return tx.get(
    `SELECT ${columns.join()}, (SELECT count(*) FROM files WHERE part = 0) AS files`,
  ) as Promise<Imported>;
}

function converted(table: string, row: Row, files: Files): Row {
  if (table === "events")
    return { ...row, ...eventColumns(eventWithPaths(JSON.parse(row.event as string), files.shared)) };
  if (table !== "replies") return row;
  const reply = replyWithPaths(JSON.parse(row.reply as string), files.shared);
  return { ...row, reply: JSON.stringify(reply), files: reply.attachments ?? [] };
}

function* batched(rows: Embedded["rows"]): Generator<[string, Row[]]> {
  let [current, batch, size] = ["", [] as Row[], 0];
  for (const [table, row] of rows) {
    if (batch.length > 0 && (table !== current || batch.length === BATCH.rows || size > BATCH.characters)) {
      yield [current, batch];
      [batch, size] = [[], 0];
    }
    current = table;
    batch.push(row);
    for (const value of Object.values(row)) size += String(value).length;
  }
  if (batch.length > 0) yield [current, batch];
}

async function insert(tx: Sql, table: string, rows: readonly Row[]): Promise<void> {
  // The embedded store has some columns that only make it faster.
  const { fields } = await tx.executeSql(`SELECT * FROM ${table} LIMIT 0`);
  const columns = Object.keys(rows[0] ?? {}).filter((column) => fields.some(({ name }) => name === column));
  const tuples = rows.map(
    (_, row) => `(${columns.map((_, column) => `$${row * columns.length + column + 1}`).join()})`,
  );
  await tx.once(
    `INSERT INTO ${table} (${columns.map((name) => `"${name}"`).join()}) VALUES ${tuples.join()}
     ${table === "records" ? REPLACING_RECORD : ""}`,
    rows.flatMap((row) => columns.map((name) => row[name])),
  );
}
