import { messageOf } from "@hooman/core";
import { ModelError } from "../models/model-error.ts";
import type { ModelReply } from "../models/read-reply.ts";
import { type ModelProfile, openModel } from "./model-profile.ts";
import { type Preamble, Replies } from "./replies.ts";
import type { TurnSession } from "./turn-session.ts";
import { UsageCounter } from "./usage.ts";

/**
 * Gets a turn's replies from the chosen model, or from the entries after it in `llms` while it is down or limited.
 * Every turn begins with the chosen one again.
 */
export class Fallback {
  readonly usage: UsageCounter;
  /** Those of the model that answered last. */
  replies: Replies;
  readonly #session: TurnSession;
  readonly #signal: AbortSignal;
  readonly #chosen: string;
  readonly #untried: string[];

  constructor(session: TurnSession, chosen: ModelProfile, signal: AbortSignal) {
    const { llms } = session.options;
    this.#session = session;
    this.#signal = signal;
    this.#chosen = chosen.model.name;
    this.#untried = llms
      .slice(llms.findIndex(({ name }) => name === this.#chosen) + 1)
      .flatMap(({ name, options }) => (options?.fallback === false ? [] : name));
    this.usage = new UsageCounter(session.history.header.usd);
    this.replies = this.#repliesOf(chosen);
  }

  async next(preamble: Preamble): Promise<ModelReply> {
    const reply = await this.replies.next(preamble).catch((error) => this.#fromOthers(preamble, error));
    await this.#announce();
    return reply;
  }

  /** If no model answers, the failure that passes soonest is thrown, since the client waits as long as it says. */
  async #fromOthers(preamble: Preamble, first: unknown): Promise<ModelReply> {
    if (!isOutage(first) || this.replies.unsaved.trim()) throw first;
    let soonest = first;
    for (let name = this.#untried.shift(); name !== undefined; name = this.#untried.shift()) {
      try {
        this.replies = this.#repliesOf(await openModel(this.#session, name, this.#signal));
        return await this.replies.next(preamble);
      } catch (error) {
        if (this.#signal.aborted || this.replies.unsaved.trim()) throw error;
        if (isOutage(error) && waitOf(error) < waitOf(soonest)) soonest = error;
        this.#session.options.onWarning?.(`The model "${name}" could not stand in. ${messageOf(error)}`);
      }
    }
    throw soonest;
  }

  #repliesOf(profile: ModelProfile): Replies {
    return new Replies(this.#session, profile, {
      usage: this.usage,
      signal: this.#signal,
      isFallback: profile.model.name !== this.#chosen,
      hasFallback: this.#untried.length > 0,
    });
  }

  /** Once for each outage. That it was said is stored, since a session may be closed and resumed meanwhile. */
  async #announce(): Promise<void> {
    const { history, updates, hosted } = this.#session;
    const { name } = this.replies.profile.model;
    const fallback = name === this.#chosen ? undefined : name;
    if (fallback === history.header.fallback) return;
    await history.append([], { fallback });
    if (!fallback) return;
    const title = `The model "${this.#chosen}" is down or at its limit, so "${fallback}" answers until it is back.`;
    if (hosted) await updates.send({ sessionUpdate: "notice", severity: "warning", title });
    else updates.stream("agent_message_chunk", `\n\n(${title})\n\n`);
  }
}

function isOutage(error: unknown): error is ModelError {
  return error instanceof ModelError && (error.isPassing || error.reason === "billing");
}

function waitOf({ isPassing, retryAfterMs = 0 }: ModelError): number {
  return isPassing ? retryAfterMs : Infinity;
}
