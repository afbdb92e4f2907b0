import type { ProgressParams } from "./wire-to-server.ts";

const MARKS = { completed: "✓", in_progress: "▸", pending: "○" };
const MOST_STEPS = 8;
const LINE_LENGTH = 100;

/**
 * A turn's progress in a few lines of plain text: the plan around its present step, what the agent does, and for
 * how long. The time is rounded, so that the text changes only now and then.
 */
export function statusText(
  { state, plan = [], activity }: Pick<ProgressParams, "state" | "plan" | "activity">,
  elapsedMs: number,
): string {
  if (state === "queued") return "Queued. The agent reads this as soon as it can.";
  const done = plan.filter(({ status }) => status === "completed").length;
  const present = plan.findIndex(({ status }) => status !== "completed");
  const start = Math.max(Math.min((present === -1 ? plan.length : present) - 2, plan.length - MOST_STEPS), 0);
  const steps = plan
    .slice(start, start + MOST_STEPS)
    .map(({ text, status }) => `${MARKS[status]} ${line(text)}`);
  const facts = ["Working", plan.length > 0 && `${done} of ${plan.length} done`, duration(elapsedMs)];
  return [...steps, activity && line(activity), facts.filter(Boolean).join(" · ")].filter(Boolean).join("\n");
}

function line(text: string): string {
  const flat = text
    .slice(0, 4 * LINE_LENGTH)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return flat.length <= LINE_LENGTH ? flat : `${flat.slice(0, LINE_LENGTH - 1).toWellFormed()}…`;
}

function duration(ms: number): string {
  if (ms >= 60_000) return `${Math.floor(ms / 60_000)} min`;
  return ms >= 10_000 ? `${Math.floor(ms / 10_000) * 10} s` : "";
}
