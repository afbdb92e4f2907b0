import { partsOf, type Status } from "@hooman/dashboard/model";
import type { Hold } from "@hooman/router";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Parts } from "../wiring/parts.ts";

const SECONDS = [0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600, 1800];
const TURN_ENDS = ["finished", "stopped", "failed", "set-aside", "waiting"];
const HOLDS: readonly Hold[] = ["budget", "loop", "model", "agent"];

type Sample = [labels: Record<string, string>, value: number];

/**
 * Counts from now on, and gives the function that writes Prometheus text. A label holds a configured
 * name or one of a few words, and never a conversation, a person or a tool.
 */
export function collectMetrics(parts: Parts): (status: Status) => Promise<string> {
  const counted = new Registry();
  countTurns(parts, counted);
  countParts(parts, counted);
  return (status) => Registry.merge([gaugesOf(status), counted]).metrics();
}

function counter(registry: Registry, name: string, help: string, ...labelNames: string[]): Counter {
  return new Counter({ name: `hooman_${name}_total`, help, labelNames, registers: [registry] });
}

function countTurns({ router }: Parts, registry: Registry): void {
  const histogram = (name: string, help: string): Histogram =>
    new Histogram({ name: `hooman_${name}_seconds`, help, buckets: SECONDS, registers: [registry] });
  const events = counter(registry, "events", "Events stored for a turn.", "server");
  const turns = counter(registry, "turns", "Turns, by how they ended.", "state");
  const holds = counter(registry, "holds", "Messages that were held up, by the cause.", "cause");
  const tokens = counter(registry, "tokens", "Tokens, as agents report them.", "direction");
  const cost = counter(registry, "cost_usd", "Cost in US dollars, as agents report it.");
  const durations = histogram("turn_duration", "From a turn's start to its end.");
  const waits = histogram("turn_wait", "From a message's arrival to the start of its last turn.");
  // A series that first appears at 1 shows no increase, so an alert would miss the first failure.
  for (const state of TURN_ENDS) turns.inc({ state }, 0);
  for (const cause of HOLDS) holds.inc({ cause }, 0);

  router.on("held", (_turn, cause) => holds.inc({ cause }));
  router.on("stored", ({ server }) => events.inc({ server }));
  router.on("ended", ({ state, steps, charge }, { waited, took }) => {
    tokens.inc({ direction: "input" }, amount(charge?.usage.inputTokens));
    tokens.inc({ direction: "output" }, amount(charge?.usage.outputTokens));
    cost.inc(amount(charge?.usage.usd));
    // A message that only goes on waiting for its agent or its model has not run.
    if (state === "waiting" && steps.length === 0) return;
    turns.inc({ state });
    if (state === "waiting") return;
    durations.observe(amount(took) / 1000);
    waits.observe(amount(waited) / 1000);
  });
}

function countParts({ pool, host, supervisor, relay }: Parts, registry: Registry): void {
  const decisions = counter(registry, "decisions", "Actions, by what decided them.", "outcome", "by");
  const deliveries = counter(registry, "deliveries", "Attempts to deliver a reply.", "server", "outcome");
  const rejections = counter(registry, "rejections", "Times that an event was not taken.", "server", "retry");
  const restarts = counter(
    registry,
    "restarts",
    "Times that a server or an agent came up again.",
    "kind",
    "name",
  );
  const seen = new Set<string>();
  const cameUp = (kind: string, name: string): void => {
    restarts.inc({ kind, name }, Number(seen.has(`${kind} ${name}`)));
    seen.add(`${kind} ${name}`);
  };

  relay.on("decision", ({ allowed, by }) =>
    decisions.inc({ outcome: allowed ? "allowed" : "denied", by: /^(?:person|rule)\b/.exec(by)?.[0] ?? by }),
  );
  host.on("delivery", ({ origin }, { state }) => deliveries.inc({ server: origin.server, outcome: state }));
  host.on("rejected", (server, { retry }) => rejections.inc({ server, retry: String(retry) }));
  pool.on("connected", ({ name }) => cameUp("server", name));
  supervisor.on("state", ({ name, state }) => state === "ready" && cameUp("agent", name));
}

/** New for each scrape, so that what is gone or unknown has no stale value. */
function gaugesOf(status: Status): Registry {
  const { version, startedAt, slots, messages, storeError } = status;
  const registry = new Registry();
  const gauge = (name: string, help: string, value: number | Sample[]): void => {
    const samples: Sample[] = typeof value === "number" ? [[{}, value]] : value;
    const labelNames = Object.keys(samples[0]?.[0] ?? {});
    const metric = new Gauge({ name, help, labelNames, registers: [registry] });
    for (const sample of samples) metric.set(...sample);
  };
  const byState = (counts: Record<string, number>): Sample[] =>
    Object.entries(counts).map(([state, count]) => [{ state }, count]);

  gauge("hooman_build_info", "The daemon's version.", [[{ version }, 1]]);
  gauge("process_start_time_seconds", "When the daemon started.", startedAt / 1000);
  gauge(
    "process_resident_memory_bytes",
    "The daemon's memory, without its children's.",
    process.memoryUsage.rss(),
  );
  gauge("hooman_store_up", "Whether the store works.", Number(storeError === undefined));
  gauge(
    "hooman_up",
    "Whether a server or an agent is well.",
    partsOf(status).map(({ kind, name, level }) => [{ kind, name }, Number(level === "good")]),
  );
  gauge("hooman_slots_used", "Sessions that are open.", slots.used);
  gauge("hooman_slots_max", "Sessions that may be open.", slots.max);
  if (!messages) return registry;
  const { waiting, running, failed, setAside, pendingReplies, setAsideReplies, oldestWaiting } = messages;
  gauge(
    "hooman_messages",
    "Messages that are open or kept.",
    byState({ waiting, running, failed, "set-aside": setAside }),
  );
  gauge(
    "hooman_replies",
    "Replies not delivered.",
    byState({ pending: pendingReplies, "set-aside": setAsideReplies }),
  );
  const paused = (cause: string): Sample => [
    { cause },
    messages.pauses?.find((one) => one.cause === cause)?.count ?? 0,
  ];
  gauge("hooman_conversations_paused", "Conversations that are paused.", [paused("loop"), paused("model")]);
  gauge(
    "hooman_queue_age_seconds",
    "The age of the oldest waiting message.",
    oldestWaiting ? amount(Date.now() - oldestWaiting) / 1000 : 0,
  );
  return registry;
}

/** A counter throws at a negative number, which an agent may report and a clock that is set back may give. */
function amount(value = 0): number {
  return Number.isFinite(value) && value > 0 ? value : 0;
}
