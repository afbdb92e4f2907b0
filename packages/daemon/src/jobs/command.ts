import { hasCode, messageOf, personOf } from "@hooman/core";
import { asCode, type ChatCommand, type Invocation } from "@hooman/router";
import { peopleIn } from "../people/people.ts";
import type { Libraries } from "../wiring/libraries.ts";
import { type Asker, type Job, type JobAction, Jobs, jobServers } from "./jobs.ts";

const MOST_LISTED = 30;
const PROMPT_LENGTH = 100;
const HINT = "Change one with `/jobs pause ID`, `resume`, `run` or `remove`.";
const DONE: Record<JobAction, string> = {
  pause: "Paused",
  resume: "Resumed",
  run: "Running now, unless a run is already under way",
  remove: "Removed",
};

export function jobsCommand(libraries: () => Pick<Libraries, "pool" | "config">): ChatCommand {
  return {
    name: "jobs",
    help: "lists your scheduled jobs, to pause, run or remove one",
    takes: "text",
    isOffered: ({ role }) => role !== "guest" && jobServers(libraries().pool).length > 0,
    async run(invocation) {
      const asker = askerOf(invocation, libraries());
      try {
        return { text: await answer(new Jobs(libraries().pool, asker), invocation.argument, asker) };
      } catch (error) {
        // A command that throws is sent again, which would hold up the chat for as long as the channel is down.
        const isMistake = hasCode(error, "not_found", "invalid_input");
        return { text: isMistake ? messageOf(error) : "The schedules cannot be reached. Try again shortly." };
      }
    },
  };
}

/** The answer is shown to the whole chat, so in a group even an operator has only their own jobs. */
function askerOf({ message, role }: Invocation, { config }: Pick<Libraries, "config">): Asker {
  const { origin, takesReplies } = message.event;
  const isPrivate = message.event.private === true;
  const { ids } = peopleIn(config()).of(origin);
  return {
    caller: { id: personOf(origin), ids, operator: role === "operator" && isPrivate, private: isPrivate },
    chat: { origin, private: isPrivate, takesReplies },
  };
}

async function answer(jobs: Jobs, argument: string | undefined, asker: Asker): Promise<string> {
  if (argument === undefined || argument.toLowerCase() === "list") return list(jobs, asker);
  const [, action, id] = /^(pause|resume|run|remove)\s+`?(\w+)`?$/.exec(argument.toLowerCase()) ?? [];
  if (action === undefined || id === undefined) return `\`/jobs\` lists your jobs. ${HINT}`;
  const job = await jobs.act(action as JobAction, id);
  return `${DONE[action as JobAction]}: ${action === "remove" ? nameOf(job) : describe(job, asker)}`;
}

async function list(jobs: Jobs, asker: Asker): Promise<string> {
  const lines: string[] = [];
  let count = 0;
  for await (const job of jobs) if (++count <= MOST_LISTED) lines.push(`- ${describe(job, asker)}`);
  if (count === 0) return "You have no jobs. Ask for one, such as a reminder or a daily summary.";
  if (count > MOST_LISTED) lines.push(`- And ${count - MOST_LISTED} more, which the agent can list.`);
  return `${lines.join("\n")}\n\n${HINT}`;
}

function nameOf({ id, prompt }: Job): string {
  const line = prompt.replace(/\s+/g, " ");
  const start = line.length > PROMPT_LENGTH ? `${line.slice(0, PROMPT_LENGTH).toWellFormed()}…` : line;
  return `${asCode(id)} ${asCode(start)}`;
}

function describe(job: Job, { caller }: Asker): string {
  const { schedule, timezone, next_runs: runs, stopped, owner } = job;
  const whose = owner === undefined || caller.ids?.includes(owner) ? "" : ` for ${asCode(owner)}`;
  const state = stopped ?? `Next at ${runs[0]?.slice(0, 16).replace("T", " ")} ${timezone}.`;
  return `${nameOf(job)}, ${asCode(schedule)}${whose}. ${state}`;
}
