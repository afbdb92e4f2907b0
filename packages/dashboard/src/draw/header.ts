import { counted, duration, roughly, spent } from "../format.ts";
import { type Level, type PartHealth, type Problem, partsOf } from "../model/health.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { type Pen, type Span, type Style, span, widthOf } from "./pen.ts";

/** Each has a shape of its own, for a terminal without colour. */
const MARKS: Readonly<Record<Level, [mark: string, style: Style]>> = {
  good: ["●", "green"],
  pending: ["○", "yellow"],
  degraded: ["!", "yellow"],
  failing: ["✗", "red"],
};
const WORST_FIRST: readonly Level[] = ["failing", "degraded", "pending", "good"];
const BARS = "▁▂▃▄▅▆▇█";
const MOST_PROBLEMS = 3;

/** `pressure` is how many messages waited at even intervals, oldest first. */
export function drawHeader(pen: Pen, snapshot: Snapshot, pressure: readonly number[]): string[] {
  const { now, status, usage } = snapshot;
  const nodes = status.nodes ? ` · ${counted(status.nodes.length, "node")}` : "";
  return [
    pen.row(
      [
        span("Hooman", "bold"),
        span(` ${status.version} · up ${roughly(now - status.startedAt)}${nodes}`, "dim"),
      ],
      [span([counted(usage.turns, "turn"), ...spent(usage)].join(" · "))],
    ),
    pen.row(health(partsOf(status), pen.width)),
    pen.row(load(snapshot, pressure.slice(-Math.floor(pen.width / 5)))),
  ];
}

export function drawProblems(pen: Pen, problems: readonly Problem[]): string[] {
  return problems.slice(0, MOST_PROBLEMS).map(({ level, text }, index) => {
    const [mark, style] = MARKS[level];
    const more = index === MOST_PROBLEMS - 1 ? problems.length - MOST_PROBLEMS : 0;
    return pen.row(
      [span(`${mark} ${text}`, style)],
      more > 0 ? [span(`+${more} in hooman status`, "dim")] : [],
    );
  });
}

/** If they do not all fit, those that are well are left out. */
function health(parts: readonly PartHealth[], width: number): Span[] {
  const named = ({ kind, name, level }: PartHealth): Span[] => [
    span(...MARKS[level]),
    span(` ${name}`),
    span(kind === "agent" ? " (agent)  " : "  ", "dim"),
  ];
  const all = parts.flatMap(named);
  if (widthOf(all) <= width) return all;
  const ranked = parts.toSorted((a, b) => WORST_FIRST.indexOf(a.level) - WORST_FIRST.indexOf(b.level));
  const spans: Span[] = [];
  for (const [index, part] of ranked.entries()) {
    const rest = span(`+${ranked.length - index} more`, "dim");
    if (widthOf([...spans, ...named(part), rest]) > width) return [...spans, rest];
    spans.push(...named(part));
  }
  return spans;
}

function load({ now, status: { slots, messages } }: Snapshot, pressure: readonly number[]): Span[] {
  const peak = Math.max(BARS.length - 1, ...pressure);
  const sparkline = pressure.map((count) => BARS[Math.ceil((count / peak) * (BARS.length - 1))]).join("");
  return [
    span("Slots ", "dim"),
    span(`${slots.used}/${slots.max}`),
    span("   Queue ", "dim"),
    span(`${sparkline} `, "cyan"),
    span(messages ? `${messages.waiting} waiting` : "unknown"),
    span(messages?.oldestWaiting ? `, oldest ${duration(now - messages.oldestWaiting)}` : ""),
    span(messages?.pendingReplies ? `   ${messages.pendingReplies} to deliver` : "", "yellow"),
  ];
}
