import type { Output } from "@hooman/daemon";
import { daemonApi } from "../api.ts";
import { report } from "../output/report.ts";
import { table } from "../output/table.ts";

type Job = Output<"jobs.add">;

interface Flags {
  readonly json?: boolean;
  readonly id: string;
  readonly person?: string;
  readonly schedule: string;
  readonly prompt: string;
  readonly to?: string;
  readonly model?: string;
  readonly fresh?: boolean;
  readonly timezone?: string;
}

const LINES = 2;
const DONE = {
  pause: "is paused",
  resume: "is resumed",
  run: "runs now, unless a run is already under way",
  remove: "is removed",
};

export async function list({ json, person }: Flags): Promise<void> {
  const jobs: Job[] = [];
  let cursor: string | undefined;
  do {
    const page: Output<"jobs.list"> = await daemonApi().call("jobs.list", { cursor, person });
    jobs.push(...page.jobs);
    cursor = page.next;
  } while (cursor);
  report(json, { jobs }, () => [
    jobTable(jobs) || "There are no jobs.",
    jobs.length > 0 && "Next: hooman jobs pause ID, resume ID, run ID or remove ID.",
  ]);
}

export async function add({ json, schedule, prompt, to, model, fresh, timezone }: Flags): Promise<void> {
  const job = await daemonApi().call("jobs.add", { schedule, prompt, to, model, fresh, timezone });
  report(json, job, () => [jobTable([job]), job.warning ?? false]);
}

export async function act(action: keyof typeof DONE, { json, id }: Flags): Promise<void> {
  const job = await daemonApi().call(`jobs.${action}`, { id });
  report(json, job, () => [`${job.id} ${DONE[action]}.`]);
}

function jobTable(jobs: readonly Job[]): string {
  return table(
    ["ID", "OWNER", "SCHEDULE", "NEXT", "PROMPT"],
    jobs.map(({ id, owner, schedule, next_runs: runs, stopped, prompt }) => [
      id,
      owner,
      schedule,
      stopped ?? runs[0],
      prompt,
    ]),
    LINES,
  );
}
