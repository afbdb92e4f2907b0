import { randomBytes } from "node:crypto";
import type { Channel, ToolContext } from "@hooman/channel-protocol/server";
import * as z from "zod";
import { type Job, showJob } from "./job.ts";
import { isDelay, nextSlot, parseSchedule, type Schedule, type When } from "./schedule.ts";
import type { Scheduler } from "./scheduler.ts";

const MOST_JOBS_EACH = 100;
/** About how many characters `list_jobs` returns at once. */
const PAGE_LENGTH = 40_000;
const PAUSED = "Paused.";

const id = z.string().describe("The job's id, from list_jobs");
const schedule = z
  .string()
  .max(200)
  .describe(
    'A cron expression of 5 or 6 fields ("0 9 * * 1-5"), an ISO time, a delay ("20m", "1h30m") or an interval ("every 2h")',
  );
const prompt = z
  .string()
  .trim()
  .min(1)
  .max(20_000)
  .describe("What to do when the time comes. It runs without this conversation, so it must stand alone.");
const settings = {
  once: z.boolean().optional().describe("Run only at the first match. A time or a delay runs once anyway."),
  timezone: z.string().optional().describe("An IANA name such as Europe/Berlin"),
  catch_up: z
    .boolean()
    .optional()
    .describe("Run once, late, if the daemon was down at the time. The default is true."),
  model: z.string().max(200).optional().describe('Only if the person names one, or "default"'),
  fresh: z.boolean().optional().describe("Forget earlier runs. Cheaper for frequent checks."),
};

export function addTools(channel: Channel, scheduler: Scheduler, defaultTimezone: () => string): void {
  const show = (job: Job, context: ToolContext): object =>
    channel.listening
      ? showTo(job, context)
      : {
          ...showTo(job, context),
          warning: "This host does not listen to channels, so the job will not run here.",
        };

  channel.tool({
    name: "add_job",
    description: "Schedules a prompt. Its answer goes to this chat. Returns the job with its next runs.",
    input: { schedule, prompt, ...settings },
    effect: "adds",
    local: true,
    async call({ schedule, prompt, once, timezone, catch_up: catchUp = true, model, fresh }, context) {
      checkMaySchedule(context);
      const when = { schedule, timezone: timezone ?? defaultTimezone(), once };
      const id = newId();
      const owner = context.caller?.id;
      const job = await scheduler.change(id, (_, all): Job => {
        if ([...all].filter((other) => other.owner === owner).length >= MOST_JOBS_EACH) {
          throw new Error(`You have ${MOST_JOBS_EACH} jobs, which is the most. Remove one first.`);
        }
        const parsed = parseSchedule(when, Date.now());
        return {
          id,
          prompt,
          when,
          schedule: parsed,
          catchUp,
          owner,
          model: chosen(model),
          fresh,
          returnToken: context.returnToken,
          state: running(parsed),
        };
      });
      return show(job, context);
    },
  });

  channel.tool({
    name: "list_jobs",
    description: "Lists your jobs with their next runs. An operator sees everybody's.",
    input: { cursor: z.string().optional().describe("The previous result's next") },
    effect: "reads",
    local: true,
    async call({ cursor }, context) {
      const all = (await scheduler.list()).filter((job) => isVisible(job, context));
      const start = cursor ? all.findIndex((job) => job.id === cursor) : 0;
      if (start === -1) throw new Error("The job at that cursor is gone. List from the start.");
      const jobs: object[] = [];
      let room = PAGE_LENGTH;
      for (const job of all.slice(start)) {
        if (room <= 0) return { jobs, next: job.id };
        jobs.push(showTo(job, context));
        room -= JSON.stringify(jobs.at(-1)).length;
      }
      return { jobs };
    },
  });

  channel.tool({
    name: "update_job",
    description:
      "Changes, pauses, resumes or runs a job. With a new prompt, its answers go to this chat from then on.",
    input: {
      id,
      schedule: schedule.optional(),
      prompt: prompt.optional(),
      ...settings,
      paused: z.boolean().optional(),
      run_now: z.boolean().optional(),
    },
    effect: "changes",
    local: true,
    async call({ id, prompt, catch_up, paused, model, fresh, run_now, ...timing }, context) {
      checkMaySchedule(context);
      // A prompt runs with the rights of whoever wrote it.
      const authored = prompt && { prompt, author: context.caller?.id, returnToken: context.returnToken };
      const job = await scheduler.change(id, (found): Job => {
        const job = retime(visible(id, found, context), timing);
        const onlyPauses =
          paused && (model ?? fresh) === undefined && !run_now && Object.keys(timing).length === 0;
        if (!authored && !onlyPauses && !mayReadPrompt(job, context))
          throw new Error(
            "An operator has rewritten this job. Pause it, remove it, or give it a prompt of your own.",
          );
        const resumed = paused === false && "stopped" in job.state ? running(job.schedule) : job.state;
        return {
          ...job,
          ...authored,
          // Its history may hold what only the chat that it reported to, or its former author, may know.
          ...(authored && authored.returnToken !== job.returnToken && { session: `${id}-${newId()}` }),
          model: chosen(model ?? job.model),
          fresh: fresh ?? job.fresh,
          catchUp: catch_up ?? job.catchUp,
          state: paused ? { stopped: PAUSED } : resumed,
        };
      });
      if (run_now) await scheduler.runNow(job, context.signal);
      return show(job, context);
    },
  });

  channel.tool({
    name: "remove_job",
    description: "Removes a job for good.",
    input: { id },
    effect: "changes",
    idempotent: true,
    local: true,
    async call({ id }, context) {
      await scheduler.change(id, (found) => void visible(id, found, context));
      return `Removed job ${id}.`;
    },
  });
}

function newId(): string {
  return randomBytes(4).toString("hex");
}

function chosen(model: string | undefined): string | undefined {
  return model === "default" ? undefined : model;
}

function retime(job: Job, timing: Partial<When>): Job {
  if (Object.keys(timing).length === 0) return job;
  // What `once` meant for the old schedule says nothing about a new one.
  const when = { ...job.when, ...(timing.schedule && { once: undefined }), ...timing };
  const parsed = parseSchedule(when, Date.now());
  // A delay counts from when it was given, in any time zone.
  const sameKind = timing.once === undefined || parsed.kind === job.schedule.kind;
  if (isDelay(when.schedule) && !timing.schedule && sameKind) return { ...job, when };
  const paused = "stopped" in job.state && job.state.stopped === PAUSED;
  return { ...job, when, schedule: parsed, state: paused ? job.state : running(parsed) };
}

function running(schedule: Schedule): Job["state"] {
  const due = nextSlot(schedule, Date.now());
  if (due === undefined) throw new Error("The job's time has passed. Give it a new schedule.");
  return { due };
}

/** A scheduled or automated turn has a caller but no return token. Refusing it stops jobs from creating jobs. */
function checkMaySchedule({ caller, returnToken }: ToolContext): void {
  if (caller?.guest)
    throw new Error(
      "A guest cannot add or change jobs. An operator can add their id to the channel's allowlist.",
    );
  if (caller && !returnToken)
    throw new Error("A scheduled run cannot add or change jobs, nor can a turn that no person started.");
}

/** One person may have several ids. */
function isCaller(id: string | undefined, caller: ToolContext["caller"]): boolean {
  return id === caller?.id || caller?.ids?.some((each) => each === id) === true;
}

function isVisible(job: Job, { caller }: ToolContext): boolean {
  // An automated event acts for nobody, whatever sender it names.
  return caller?.operator === true || (isCaller(job.owner, caller) && !caller?.automated);
}

function mayReadPrompt({ author }: Job, { caller }: ToolContext): boolean {
  return author === undefined || isCaller(author, caller) || caller?.operator === true;
}

/** A result is shown in the chat that asked. So a group sees the prompts only of the jobs that answer there. */
function showTo(job: Job, context: ToolContext): object {
  const { caller, returnToken } = context;
  const answersHere = returnToken !== undefined && returnToken === job.returnToken;
  if (!mayReadPrompt(job, context)) return showJob({ ...job, prompt: "(Rewritten by an operator.)" });
  return showJob(
    !caller || caller.private || answersHere ? job : { ...job, prompt: "(Shown only in a private chat.)" },
  );
}

function visible(id: string, job: Job | undefined, context: ToolContext): Job {
  if (!job || !isVisible(job, context)) throw new Error(`You have no job ${id}. list_jobs shows yours.`);
  return job;
}
