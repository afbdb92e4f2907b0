import { createHash } from "node:crypto";
import type { FetchOptions, JobAttempt, JobInsert } from "pg-boss";
import type { Sql } from "../database/sql.ts";
import type { Transaction } from "../database/transaction.ts";
import { JOB_TABLE, type Jobs, only } from "./jobs.ts";

export type Kind = "conversation" | "server" | "node";
type Hold = JobAttempt & { readonly kind: Kind; readonly queue: string };

const HOLD = `kind, queue, job AS id, attempt AS "retryCount"`;
const ITS_JOB = "job.name = queue AND job.id = holds.job AND retry_count = attempt AND state = 'active'";

/** For a row of `nodes`: pg-boss has taken one of its jobs back, or it has none. */
export const LAPSED = `(SELECT bool_and(job.id IS NOT NULL) FROM holds LEFT JOIN ${JOB_TABLE} ON ${ITS_JOB}
  WHERE node = nodes.id) IS NOT TRUE`;

/** For a row of `nodes`: its last heartbeat is no older than this. */
export function beatWithin(seconds: number): string {
  return `EXISTS (SELECT FROM holds JOIN ${JOB_TABLE} ON ${ITS_JOB}
    WHERE node = nodes.id AND kind = 'node' AND heartbeat_on > now() - interval '${seconds} s')`;
}

/** The id of the node that holds what the expression `name` gives, or null. */
export function holderOf(kind: Kind, name: string): string {
  return `(SELECT node FROM holds WHERE kind = '${kind}' AND holds.name = ${name})`;
}

/** A queue's name allows few characters, and a server's any. */
export function queueOf(kind: Kind, server: string): string {
  return `${kind}s/${Buffer.from(server).toString("base64url")}`;
}

/**
 * Whatever one node has to itself is an exclusive job that it has fetched. pg-boss does not record who fetched a job,
 * so the table `holds` does, for the commits that are fenced by it.
 */
export class Holds {
  readonly #jobs: Jobs;

  constructor(jobs: Jobs) {
    this.#jobs = jobs;
  }

  /** Sends a job for each name that has none. */
  async send(sql: Sql, queue: string, wanted: readonly (JobInsert & { name: string })[]): Promise<void> {
    const jobs = wanted.map(({ name, ...options }) => ({
      ...options,
      singletonKey: createHash("sha256").update(name).digest("hex"),
      // As JSON within JSON, since PostgreSQL's refuses a NUL.
      data: { name: JSON.stringify(name) },
    }));
    await this.#jobs.boss.insert(queue, jobs, await this.#jobs.within(sql, queue));
  }

  /** Fetches the next job for the node of `tx`, and gives the name that it was sent for. */
  async take(tx: Transaction, kind: Kind, queue: string, which: FetchOptions): Promise<string | undefined> {
    const { boss } = this.#jobs;
    const within = await this.#jobs.within(tx, queue);
    const [job] = await boss.fetch<{ name: string }>(queue, { ...which, ...within });
    if (!job) return undefined;
    const name: string = JSON.parse(job.data.name);
    const sql = "INSERT INTO holds VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING";
    if (await tx.run(sql, kind, name, tx.node, queue, job.id, job.retryCount)) return name;
    // The job has lapsed, but its former holder can write until it is evicted, which is about to happen.
    await boss.fail(queue, job, null, within);
    return undefined;
  }

  /** Sends the job for `name` and fetches it. Returns whether no other node had it. */
  async acquire(tx: Transaction, kind: Kind, queue: string, name: string, priority = 0): Promise<boolean> {
    await this.send(tx, queue, [{ name, priority }]);
    return (await this.take(tx, kind, queue, only(priority))) !== undefined;
  }

  /** Deletes the job, rather than completing it, so that the table holds only what is waiting or held. */
  async release(tx: Transaction, kind: Kind, name: string): Promise<void> {
    const sql = `DELETE FROM holds WHERE kind = $1 AND name = $2 AND node = $3 RETURNING ${HOLD}`;
    const hold = await tx.get<Hold>(sql, kind, name, tx.node);
    if (hold) await this.#jobs.boss.deleteJob(hold.queue, hold.id, await this.#jobs.within(tx, hold.queue));
  }

  /** The heartbeat of all of a node's jobs. It passes over those being released, and so waits for no commit. */
  async touch(tx: Sql, node: number): Promise<void> {
    const { boss } = this.#jobs;
    const holds = await tx.all<Hold & { priority: number; aged: boolean }>(
      `SELECT ${HOLD}, priority, started_on < now() - interval '1 day' AS aged
       FROM holds JOIN ${JOB_TABLE} ON ${ITS_JOB} WHERE node = $1 FOR KEY SHARE OF holds SKIP LOCKED`,
      node,
    );
    for (const [queue, jobs] of Map.groupBy(holds, ({ queue }) => queue)) {
      const within = await this.#jobs.within(tx, queue);
      await boss.touch(queue, jobs, within);
      // An attempt expires after 14 days at most. The next one begins in the same commit, so no other node gets it.
      for (const job of jobs.filter(({ aged }) => aged)) {
        await boss.fail(queue, job, null, within);
        await boss.fetch(queue, { ...only(job.priority), ...within });
        await tx.run("UPDATE holds SET attempt = attempt + 1 WHERE node = $1 AND job = $2", node, job.id);
      }
    }
  }

  /** Has pg-boss retry a node's jobs now, without waiting for them to lapse. */
  async handOver(tx: Sql, node: number): Promise<void> {
    const { boss } = this.#jobs;
    for (const hold of await tx.all<Hold>(`SELECT ${HOLD} FROM holds WHERE node = $1`, node)) {
      const within = await this.#jobs.within(tx, hold.queue);
      if (hold.kind === "node") await boss.deleteJob(hold.queue, hold.id, within);
      else await boss.fail(hold.queue, hold, null, within);
    }
  }
}
