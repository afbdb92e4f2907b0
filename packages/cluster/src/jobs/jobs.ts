import { type ConnectionOptions, PgBoss, type Queue } from "pg-boss";
import type { Connections } from "../database/connections.ts";
import { JOBS_SCHEMA } from "../database/schema.ts";
import type { Sql } from "../database/sql.ts";

/** pg-boss's table of jobs. It is only ever read here. */
export const JOB_TABLE = `${JOBS_SCHEMA}.job`;
/** The shortest that pg-boss allows. */
export const HEARTBEAT_SECONDS = 10;
export const MAIL = "mail";

/** A job that a node holds is retried at once and for ever, so that no failed one blocks its key. */
const HELD: Omit<Queue, "name"> = {
  policy: "exclusive",
  heartbeatSeconds: HEARTBEAT_SECONDS,
  expireInSeconds: 14 * 86_400,
  retryLimit: 2 ** 31 - 1,
};
/** What is still unread by then was for a node that has gone. */
const LETTERS: Omit<Queue, "name"> = { retentionSeconds: 3600 };

/** pg-boss, as part of our transactions. */
export class Jobs {
  readonly boss: PgBoss;
  readonly #queues = new Set<string>();

  constructor(connections: Connections) {
    this.boss = new PgBoss({
      db: connections.reserve(1),
      schema: JOBS_SCHEMA,
      createSchema: false,
      // The lease decides when to supervise, since after an outage every heartbeat is overdue.
      supervise: false,
      monitorIntervalSeconds: 1,
      maintenanceIntervalSeconds: 600,
      schedule: false,
      registerInstance: false,
      monitorVacuum: false,
      reindex: false,
    });
    // Its own timers only refresh a cache. What fails them fails the heartbeat too, which reports it.
    this.boss.on("error", () => {});
  }

  /** The option that runs a call on `queue` in `sql`, as a prepared statement. The queue is made if it is new. */
  async within(sql: Sql, queue: string): Promise<ConnectionOptions> {
    if (!this.#queues.has(queue)) await this.boss.createQueue(queue, queue === MAIL ? LETTERS : HELD);
    this.#queues.add(queue);
    return { db: { executeSql: async (text, values = []) => ({ rows: await sql.all(text, ...values) }) } };
  }
}

/** pg-boss cannot fetch a job by its id, but it can by its priority. */
export function only(priority: number): { minPriority: number; maxPriority: number } {
  return { minPriority: priority, maxPriority: priority };
}
