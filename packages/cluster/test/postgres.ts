import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { afterAll, beforeAll, onTestFinished, vi } from "vitest";

export const PASSWORD = "s3cret-of-the-store";
const DEBIAN = "/usr/lib/postgresql";

/** Debian keeps the server's programs off the PATH. */
function program(name) {
  const newest = existsSync(DEBIAN) && readdirSync(DEBIAN).sort((a, b) => b - a)[0];
  return newest ? join(DEBIAN, newest, "bin", name) : name;
}

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return process.getuid() === 0 ? { uid: id("-u"), gid: id("-g") } : {};
}

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/** A real PostgreSQL on loopback, in a scratch directory. */
class Postgres {
  #directory;
  #options;
  #port;
  #process;
  #databases = 0;
  #settings;

  constructor(settings) {
    this.#settings = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  }

  get pid() {
    return this.#process.pid;
  }

  async create() {
    this.#directory = mkdtempSync(join(tmpdir(), "hooman-postgres-"));
    this.#options = {
      ...unprivileged(),
      cwd: this.#directory,
      env: { PATH: process.env.PATH },
      stdio: "ignore",
    };
    const { uid, gid } = this.#options;
    if (uid) chownSync(this.#directory, uid, gid);
    const flags = [
      "--username=admin",
      "--encoding=UTF8",
      "--no-locale",
      "--no-sync",
      "--auth-host=scram-sha-256",
    ];
    execFileSync(program("initdb"), [...flags, "--auth-local=trust", "data"], {
      ...this.#options,
      stdio: "pipe",
    });
    const probe = createServer();
    this.#port = await listening(probe);
    await once(probe.close(), "close");
    await this.start();
    await this.#administer(`CREATE ROLE hooman LOGIN PASSWORD '${PASSWORD}'`);
  }

  async start() {
    const flags = ["-D", "data", "-h", "127.0.0.1", "-p", String(this.#port), "-k", this.#directory];
    this.#process = spawn(program("postgres"), [...flags, ...this.#settings], this.#options);
    await vi.waitFor(() => this.#administer("SELECT"), { timeout: 60_000 });
  }

  /** As a crash would: nothing is written out, and the next start has to recover. */
  async crash() {
    if (this.#process?.exitCode !== null) return;
    this.#process.kill("SIGQUIT");
    await once(this.#process, "exit");
  }

  async remove() {
    await this.crash();
    rmSync(this.#directory, { recursive: true, force: true });
  }

  /** Restarts it with a certificate for `localhost` that signs itself, and these lines as pg_hba.conf's for TCP. */
  async secure(...rules) {
    const flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split(
      " ",
    );
    execFileSync(
      "openssl",
      [...flags, "-keyout", "data/server.key", "-out", "data/server.crt"],
      this.#options,
    );
    writeFileSync(join(this.#directory, "data/pg_hba.conf"), ["local all all trust", ...rules].join("\n"));
    await this.#administer("ALTER SYSTEM SET ssl = on");
    await this.crash();
    await this.start();
    return join(this.#directory, "data/server.crt");
  }

  /** The URL of a new database, for an owner who has no other privilege. */
  async database(clauses = "") {
    const name = `store${++this.#databases}`;
    await this.#administer(`CREATE DATABASE ${name} OWNER hooman ${clauses}`);
    return `postgres://hooman:${PASSWORD}@127.0.0.1:${this.#port}/${name}`;
  }

  /** Runs statements as the superuser, in the database at `url`. */
  administer(url, text) {
    return this.#administer(text, new URL(url).pathname.slice(1));
  }

  #administer(text, database = "postgres") {
    return query({ host: this.#directory, port: this.#port, user: "admin", database }, text);
  }
}

/** A server for the tests of one file. */
export function usePostgres(settings = {}) {
  const postgres = new Postgres(settings);
  beforeAll(() => postgres.create());
  afterAll(() => postgres.remove());
  return postgres;
}

export async function query(where, text) {
  const client = new pg.Client(where);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** A network path to the database at `url`, which a test can break. Connect through its `url`. */
export async function cableTo(url) {
  const sockets = new Set();
  const cable = {
    plugged: true,
    /** Set to "before" or "after" to break a connection once, on that side of the next COMMIT. */
    breaksAtCommit: undefined,
    /** Set to a promise to hold back the answer to the next COMMIT until then. */
    answersCommitAfter: undefined,
    unplug() {
      cable.plugged = false;
      for (const socket of sockets) socket.destroy();
    },
  };
  const server = createServer((near) => {
    if (!cable.plugged) return void near.destroy();
    const far = connect(Number(new URL(url).port), "127.0.0.1");
    sockets.add(near);
    near.on("error", () => {}).on("close", () => far.end());
    far.on("error", () => {}).on("close", () => near.destroy());
    far.pipe(near);
    near.on("data", (bytes) => {
      if (bytes.includes("COMMIT") && cable.answersCommitAfter) {
        far.unpipe(near);
        cable.answersCommitAfter.then(() => far.pipe(near));
        cable.answersCommitAfter = undefined;
      }
      const side = bytes.includes("COMMIT") && cable.breaksAtCommit;
      if (side !== "before") far.write(bytes);
      if (!side) return;
      cable.breaksAtCommit = undefined;
      near.destroy();
    });
  });
  cable.url = Object.assign(new URL(url), { port: await listening(server) }).href;
  onTestFinished(() => void server.close());
  return cable;
}
