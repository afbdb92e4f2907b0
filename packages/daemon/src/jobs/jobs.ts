import { type Caller, HoomanError, META_KEY, type Person } from "@hooman/core";
import { type ReturnAddress, ReturnTokens } from "@hooman/router";
import * as z from "zod";
import type { Pool } from "../storage/storage.ts";

const ANSWER_MS = 10_000;

const jobSchema = z.lazy(() =>
  z.object({
    id: z.string(),
    schedule: z.string(),
    timezone: z.string(),
    prompt: z.string(),
    owner: z.string().optional(),
    model: z.string().optional(),
    fresh: z.boolean().optional(),
    next_runs: z.array(z.string()),
    stopped: z.string().optional(),
    last_run: z.string().optional(),
    warning: z.string().optional(),
  }),
);

/** A job as the cron channel shows it. Times are ISO 8601, in the job's zone. `stopped` says why it does not run. */
export type Job = z.output<typeof jobSchema> & { readonly server: string };

export interface JobsPage {
  readonly jobs: Job[];
  /** The cursor of the next page, if there is one. */
  readonly next?: string;
}

/** Who asks, and from which chat. The channel shows and changes only what they may. */
export interface Asker {
  readonly caller: Caller;
  readonly chat: Omit<ReturnAddress, "server">;
}

export type JobAction = keyof typeof ACTIONS;

const ACTIONS = {
  pause: ["update_job", { paused: true }],
  resume: ["update_job", { paused: false }],
  run: ["update_job", { run_now: true }],
  remove: ["remove_job", {}],
} as const;

export const AT_TERMINAL: Asker = {
  caller: { id: "local:owner", operator: true, private: true },
  chat: { origin: { server: "local", user: "owner", session: "main" }, private: true, takesReplies: true },
};

/** For what an operator does to one person's jobs, and to nobody else's. */
export function onBehalfOf({ name, ids }: Person): Asker {
  return { ...AT_TERMINAL, caller: { id: ids[0] ?? name, ids, operator: false, private: true } };
}

/** The jobs of the cron channels, reached through their tools so that one set of rules holds for every way in. */
export class Jobs {
  readonly #pool: Pick<Pool, "list" | "request">;
  readonly #asker: Asker;
  readonly servers: readonly string[];

  constructor(pool: Pick<Pool, "list" | "request">, asker: Asker) {
    this.#pool = pool;
    this.#asker = asker;
    this.servers = jobServers(pool);
  }

  async page(cursor = "0:"): Promise<JobsPage> {
    const [position, from] = cursor.split(":");
    const index = Number(position);
    const server = this.servers[index];
    if (server === undefined) return { jobs: [] };
    const page = JSON.parse(await this.#call(server, "list_jobs", { cursor: from }));
    const jobs = z.array(jobSchema).parse(page.jobs);
    const further = index + 1 < this.servers.length ? `${index + 1}:` : undefined;
    return {
      jobs: jobs.map((job) => ({ ...job, server })),
      next: page.next ? `${index}:${page.next}` : further,
    };
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Job> {
    let cursor: string | undefined;
    do {
      const page: JobsPage = await this.page(cursor);
      yield* page.jobs;
      cursor = page.next;
    } while (cursor);
  }

  async add(server: string, job: object): Promise<Job> {
    return { ...jobSchema.parse(JSON.parse(await this.#call(server, "add_job", job))), server };
  }

  /** Gives the job as it is now, or as it was before it was removed. */
  async act(action: JobAction, id: string): Promise<Job> {
    const job = await this.#find(id);
    const [tool, input] = ACTIONS[action];
    const result = await this.#call(job.server, tool, { id, ...input });
    return action === "remove" ? job : { ...jobSchema.parse(JSON.parse(result)), server: job.server };
  }

  /** Gives the ids of the jobs that it removed. */
  async removeAll(): Promise<string[]> {
    const all = await Array.fromAsync(this);
    for (const { server, id } of all) await this.#call(server, "remove_job", { id });
    return all.map(({ id }) => id);
  }

  async #find(id: string): Promise<Job> {
    for await (const job of this) if (job.id === id) return job;
    throw new HoomanError("not_found", "There is no job with that id.");
  }

  async #call(server: string, name: string, input: object): Promise<string> {
    const { caller, chat } = this.#asker;
    const _meta = { [META_KEY.caller]: caller, [META_KEY.return]: ReturnTokens.of({ server, ...chat }) };
    const options = { signal: AbortSignal.timeout(ANSWER_MS) };
    const result = await this.#pool.request(server, "tools/call", { name, arguments: input, _meta }, options);
    const { content, isError } = result as { content: [{ text: string }]; isError?: boolean };
    if (isError) throw new HoomanError("invalid_input", content[0].text);
    return content[0].text;
  }
}

/** A server that has not connected yet is known by the tools that it listed last time. */
export function jobServers(pool: Pick<Pool, "list">): string[] {
  return pool
    .list()
    .filter(({ serverInfo, tools }) =>
      serverInfo ? serverInfo.name === "cron" : tools.some(({ name }) => name === "list_jobs"),
    )
    .map(({ name }) => name);
}
