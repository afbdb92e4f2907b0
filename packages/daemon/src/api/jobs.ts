import { printable } from "@hooman/control/printable";
import { HoomanError } from "@hooman/core";
import * as z from "zod";
import { destination } from "../jobs/destination.ts";
import { AT_TERMINAL, type Job, type JobAction, Jobs, onBehalfOf } from "../jobs/jobs.ts";
import { peopleIn } from "../people/people.ts";
import { type Context, type Operation, operation } from "./operation.ts";

const oneId = z.object({ id: z.string() });

export const jobs = {
  /** A page of everybody's jobs, or of those of a `person`: a name or an id. */
  "jobs.list": operation(
    z.object({ cursor: z.string().optional(), person: z.string().optional() }),
    ({ cursor, person }, context) => jobsOf(person, context).page(cursor),
  ),

  "jobs.pause": acting("pause"),
  "jobs.resume": acting("resume"),
  "jobs.run": acting("run"),
  "jobs.remove": acting("remove"),

  "jobs.removeAll": operation(z.object({ person: z.string() }), async ({ person }, context) => ({
    ids: await jobsOf(person, context).removeAll(),
  })),

  /** Adds a job of the terminal's owner. It reports `to` a chat, as `server:session`, or else to `hooman chat`. */
  "jobs.add": operation(
    z.object({
      schedule: z.string(),
      prompt: z.string(),
      to: z.string().optional(),
      model: z.string().optional(),
      fresh: z.boolean().optional(),
      timezone: z.string().optional(),
    }),
    async ({ to, ...job }, { parts }) => {
      const chat = to === undefined ? AT_TERMINAL.chat : await destination(to, parts);
      const jobs = new Jobs(parts.pool, { ...AT_TERMINAL, chat });
      const [server] = jobs.servers;
      if (server === undefined) {
        const fix = 'Add "cron": { "channel": "cron" } to mcpServers, or see `hooman status`.';
        throw new HoomanError("not_found", `No cron channel is connected. ${fix}`);
      }
      await parts.router.returns.issue(server, chat);
      return jobs.add(server, job);
    },
  ),
};

function acting(action: JobAction): Operation<typeof oneId, Job> {
  return operation(oneId, ({ id }, { parts }) => new Jobs(parts.pool, AT_TERMINAL).act(action, id));
}

function jobsOf(nameOrId: string | undefined, { parts, config }: Context): Jobs {
  if (nameOrId === undefined) return new Jobs(parts.pool, AT_TERMINAL);
  const person = peopleIn(config()).find(nameOrId);
  if (person) return new Jobs(parts.pool, onBehalfOf(person));
  throw new HoomanError(
    "not_found",
    `"${printable(nameOrId)}" is neither a name from people nor server:user.`,
  );
}
