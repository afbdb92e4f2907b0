import { randomUUID } from "node:crypto";
import { HoomanError } from "@hooman/core";
import pg from "pg";
import { columnTypes, Sql } from "./sql.ts";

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

  constructor(url: string) {
    this.#config = {
      connectionString: url,
      types: columnTypes(),
      keepAlive: true,
      connectionTimeoutMillis: CONNECT_MS,
      query_timeout: ANSWER_MS,
    };
    this.address = addressOf(this.#config);
    this.#shared = this.#pool(6);
    this.sql = new Sql(this.#shared);
  }

  /** A few connections for what must never wait behind other work. */
  reserve(count: number): Sql {
    return new Sql(this.#pool(count));
  }

  /** Lends `work` one connection. After a failure it is closed, which rolls back what was begun. */
  async borrow<T>(work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
    const client = await this.#shared.connect();
    let failed = true;
    try {
      const result = await work(client);
      failed = false;
      return result;
    } finally {
      client.release(failed);
    }
  }

  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.borrow(async (client) => {
      await client.query("BEGIN");
      const result = await work(new Sql(client));
      await client.query("COMMIT");
      return result;
    });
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

function addressOf(config: pg.ClientConfig): string {
  try {
    const url = config.connectionString ?? "";
    if (!/^postgres(ql)?:\/\//.test(url)) throw new TypeError("Invalid scheme");
    if (BROKEN_LOGIN.test(url)) throw new TypeError("Its login holds a /, ? or #");
    const { host, port, database } = new pg.Client(config);
    return `${host}:${port}/${database}`;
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
  return error instanceof AggregateError ? reasonOf(error.errors[0]) : (error as Error).message;
}
