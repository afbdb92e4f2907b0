import type { Message, Phase, Router, Spending, Turn, TurnEnd, TurnUpdate } from "@hooman/router";
import type { Activity, Card } from "./snapshot.ts";

const MOST_DISPOSED = 20;
const MOST_TOOLS = 10;

export const NOTHING_USED: Spending = { turns: 0, inputTokens: 0, outputTokens: 0, usd: 0 };

/** A conversation as the router last reported it. Its texts are whole and not yet masked. */
export interface Tracked {
  readonly conversation: string;
  activity: Activity;
  detail?: string | undefined;
  since: number;
  /** While its turn runs. */
  running?: Message | undefined;
  answer: string;
  tools: string[];
  usage: Spending;
  context?: Card["context"];
}

/**
 * Follows the conversations that hold a slot, and the last few that did. It listens whether or not anyone
 * watches, so it only keeps references: no text is read, copied or masked here.
 */
export class Tracker {
  readonly held = new Map<string, Tracked>();
  /** Oldest first. */
  readonly disposed = new Map<string, Tracked>();
  usage = NOTHING_USED;
  readonly #now: () => number;

  constructor(router: Pick<Router, "on">, now: () => number) {
    this.#now = now;
    router.on("began", (turn, [first]) => this.#began(turn, first));
    router.on("phase", (conversation, phase, detail) => this.#entered(conversation, phase, detail));
    router.on("update", (turn, update) => this.#updated(turn, update));
    router.on("ended", (end) => this.#ended(end));
  }

  #began({ conversation }: Turn, running: Message): void {
    const before = this.held.get(conversation) ?? this.disposed.get(conversation);
    this.disposed.delete(conversation);
    this.held.set(conversation, { ...this.#fresh(conversation, "starting", before), running });
  }

  #entered(conversation: string, phase: Phase, detail: string | undefined): void {
    const tracked = this.held.get(conversation);
    if (!tracked) return;
    if (phase === "disposed") this.#dispose(tracked, detail);
    else if (phase === "idle") tracked.activity = phase;
    else if (tracked.running) [tracked.activity, tracked.detail] = [phase, detail];
  }

  #updated({ conversation }: Turn, update: TurnUpdate): void {
    const tracked = this.held.get(conversation);
    if (!tracked) return;
    if (update.type === "text") tracked.answer = update.text;
    else if (update.type === "context") tracked.context = { used: update.used, size: update.size };
    else if (update.type === "tool" && tracked.tools.push(update.title) > MOST_TOOLS) tracked.tools.shift();
  }

  #ended({ conversation, state, reason, charge }: TurnEnd): void {
    this.usage = plus(this.usage, charge);
    const tracked = this.held.get(conversation);
    if (!tracked) return;
    tracked.usage = plus(tracked.usage, charge);
    tracked.running = undefined;
    tracked.activity = state === "waiting" ? "queued" : "idle";
    tracked.detail = reason ?? (state === "stopped" ? "The turn was stopped." : undefined);
    tracked.since = this.#now();
  }

  /** Keeps only the figures of what came before. */
  #fresh(conversation: string, activity: Activity, before: Tracked | undefined): Tracked {
    const { usage = NOTHING_USED, context } = before ?? {};
    return { conversation, activity, since: this.#now(), answer: "", tools: [], usage, context };
  }

  #dispose(tracked: Tracked, why = "closed"): void {
    const { conversation } = tracked;
    const detail = tracked.detail ? `${why} · ${tracked.detail}` : why;
    this.held.delete(conversation);
    this.disposed.set(conversation, { ...this.#fresh(conversation, "disposed", tracked), detail });
    if (this.disposed.size > MOST_DISPOSED) this.disposed.delete(this.disposed.keys().next().value ?? "");
  }
}

function plus(sum: Spending, charge: TurnEnd["charge"]): Spending {
  if (!charge) return sum;
  const { inputTokens = 0, outputTokens = 0, usd = 0 } = charge.usage;
  return {
    turns: sum.turns + 1,
    inputTokens: sum.inputTokens + inputTokens,
    outputTokens: sum.outputTokens + outputTokens,
    usd: sum.usd + usd,
  };
}
