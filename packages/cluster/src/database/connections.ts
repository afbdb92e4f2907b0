import { randomUUID } from "node:crypto";
import { HoomanError, messageOf } from "@hooman/core";
import pg from "pg";
import { columnTypes, Sql } from "./sql.ts";
import { isTlsRefusal, readTls, type Tls, tlsAdvice } from "./tls.ts";

const SESSION = `
  SET search_path = hooman;
  -- A process that freezes inside a transaction must not keep its locks.
  SET idle_in_transaction_session_timeout = '5s';
  SET default_transaction_isolation = 'read committed';
  SET jit = off`;
const CONNECT_MS = 5000;
/** A server that vanishes without closing its connections is noticed no later than this. */
const ANSWER_MS = 20_000;
/** An `@` after the host's end, and in no parameter. The password would be read, and shown, as the address. */
const BROKEN_LOGIN = /^\w+:\/\/[^/?#]*(?:[/#][^?]*|[^?]*\?[^=]*)@/;

/** One process's connections to the database. */
export class Connections {
  /** Names this process in the database. It is the `application_name` of each of its connections. */
  readonly writer = `hooman ${randomUUID()}`;
  /** Statements that stand alone. */
  readonly sql: Sql;
  /** The host, port and database. It is safe to show. */
  readonly address: string;
  readonly #config: pg.ClientConfig;
  readonly #pools: pg.Pool[] = [];
  readonly #shared: pg.Pool;
  /** For the heartbeat, which must never wait behind other work. */
  readonly urgent: pg.Pool;

  /** Connects in the first way that both the URL's `sslmode` and the server allow, and runs `prepare`. */
  static async open(
    given: string,
    prepare: (sql: Sql) => Promise<void>,
    answerMs?: number,
  ): Promise<Connections> {
    const { url, attempts } = readTls(given, process.env);
    for (let attempt = 0; ; attempt++) {
      const connections = new Connections(url, attempts[attempt], answerMs);
      try {
        await connections.transaction(prepare);
        return connections;
      } catch (cause) {
        await connections.close();
        if (attempt + 1 < attempts.length && isTlsRefusal(cause)) continue;
        const code = cause instanceof HoomanError ? cause.code : "store_unavailable";
        throw new HoomanError(code, `Cannot open the store at ${connections.address}: ${reasonOf(cause)}.`, {
          cause,
        });
      }
    }
  }

  /** With an `answerMs` of 0, a statement may take as long as it needs. */
  constructor(url: string, tls: Tls = false, answerMs: number = ANSWER_MS) {
    const { address, isSocket } = locate(url, tls);
    this.address = address;
    this.#config = {
      connectionString: url,
      // As in psql, a Unix socket is never encrypted.
      ssl: !isSocket && tls,
      types: columnTypes(),
      keepAlive: true,
      connectionTimeoutMillis: CONNECT_MS,
      query_timeout: answerMs,
    };
    this.#shared = this.#pool(6);
    this.urgent = this.#pool(1);
    this.sql = new Sql(this.#shared);
  }

  /** A few connections for what must never wait behind other work. */
  reserve(count: number): Sql {
    return new Sql(this.#pool(count));
  }

  /** The same for transactions that are long, and that other work must not wait behind. */
  reserveForTransactions(count: number): <T>(work: (sql: Sql) => Promise<T>) => Promise<T> {
    const pool = this.#pool(count);
    return (work) => this.transaction(work, pool);
  }

  /** Lends `work` one connection. After a failure it is closed, which rolls back what was begun. */
  async borrow<T>(work: (client: pg.PoolClient) => Promise<T>, pool: pg.Pool = this.#shared): Promise<T> {
    const client = await pool.connect();
    let failed = true;
    try {
      const result = await work(client);
      failed = false;
      return result;
    } finally {
      client.release(failed);
    }
  }

  transaction<T>(work: (sql: Sql) => Promise<T>, pool?: pg.Pool): Promise<T> {
    return this.borrow(async (client) => {
      await client.query("BEGIN");
      const result = await work(new Sql(client));
      await client.query("COMMIT");
      return result;
    }, pool);
  }

  async close(): Promise<void> {
    await Promise.all(this.#pools.splice(0).map((pool) => pool.end()));
  }

  #pool(max: number): pg.Pool {
    // A broken connection also fails the statement that uses it, and that is where it is dealt with.
    const ignore = (): void => {};
    const onConnect = (client: pg.ClientBase): Promise<unknown> =>
      client.on("error", ignore).query(`${SESSION}; SET application_name = '${this.writer}'`);
    const pool = new pg.Pool({ ...this.#config, max, onConnect }).on("error", ignore);
    this.#pools.push(pool);
    return pool;
  }
}

function locate(url: string, ssl: Tls): { address: string; isSocket: boolean } {
  try {
    if (!/^postgres(ql)?:\/\//.test(url)) throw new TypeError("Invalid scheme");
    if (BROKEN_LOGIN.test(url)) throw new TypeError("Its login holds a /, ? or #");
    const { host, port, database } = new pg.Client({ connectionString: url, ssl });
    return { address: `${host}:${port}/${database}`, isSocket: host.startsWith("/") };
  } catch (error) {
    // Not kept as the cause, since a parser's error holds the URL and so the password.
    throw new HoomanError(
      "store_invalid_url",
      `The store's URL cannot be used (${(error as Error).message}). Write it as postgres://user:password@host:5432/database, with special characters percent-encoded.`,
    );
  }
}

/** Node reports a refusal by each of a host's addresses as one error without a message. */
export function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  return [messageOf(error), tlsAdvice(error)].filter(Boolean).join(". ");
}
