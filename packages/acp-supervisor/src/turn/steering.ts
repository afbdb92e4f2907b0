import { setTimeout as sleep } from "node:timers/promises";
import type { ContentBlock, InitializeResponse, PromptResponse } from "@agentclientprotocol/sdk";
import { isRecord } from "@hooman/core";
import type { Preset } from "../presets/preset.ts";
import type { Connection } from "../process/connection.ts";
import type { PromptTurn } from "./prompt-turn.ts";

/** Qwen Code asks this between the steps of a turn. */
export const DRAIN_METHOD = "craft/drainMidTurnQueue";
const HOLD_CHECK_MS = 50;

/**
 * ACP has no steering yet, so agents differ.
 * - `request`: it advertises `_session/steering`.
 * - `prompt`: a second prompt joins the first.
 * - `drain`: it asks for what has come in.
 */
export type SteeringStyle = "request" | "prompt" | "drain";

export function steeringStyle(
  { _meta }: InitializeResponse,
  preset: Preset | undefined,
): SteeringStyle | undefined {
  return isRecord(_meta?.steering) && _meta.steering.supported === true ? "request" : preset?.steering;
}

interface SteeringOptions {
  readonly style: SteeringStyle;
  readonly preset: Preset | undefined;
  readonly connection: Connection;
  readonly sessionId: string;
  readonly turn: PromptTurn;
}

/** Gives one running turn the messages that arrive while it works. */
export class Steering {
  readonly #options: SteeringOptions;
  readonly #undrained: { readonly block: ContentBlock; settle(taken: boolean): void }[] = [];
  readonly #prompts: Promise<PromptResponse>[] = [];

  constructor(options: SteeringOptions) {
    this.#options = options;
  }

  /** Whether the agent has taken it into the turn. */
  async send(block: ContentBlock, patience: number): Promise<boolean> {
    const { preset, turn } = this.#options;
    const stops = preset?.stopsOnDenial === true;
    // Claude keeps what it gets during an approval until all its work is done.
    if (preset) await this.#while(() => turn.openRequests > 0 || (stops && turn.denied));
    const { endedCalls } = turn;
    if (turn.signal.aborted || !(await this.#deliver(block, patience))) return false;
    if (!stops) return true;
    // It reads the message after its present step, unless a denial ends the turn there.
    await this.#while(() => turn.endedCalls === endedCalls || turn.denied);
    return !turn.denied;
  }

  async #deliver(block: ContentBlock, patience: number): Promise<boolean> {
    const { style, connection, sessionId, turn } = this.#options;
    const { signal } = turn;
    if (style === "prompt") {
      const response = connection.request<PromptResponse>("session/prompt", { sessionId, prompt: [block] });
      // Its failure is the turn's, through `lastResponse`.
      response.catch(() => {});
      this.#prompts.push(response);
      return true;
    }

    const { promise, resolve } = Promise.withResolvers<boolean>();
    // The answer to a request may come just after the turn's own.
    const giveUp = (): void => void setTimeout(resolve, style === "request" ? patience : 0, false).unref();
    signal.addEventListener("abort", giveUp);
    if (style === "drain") this.#undrained.push({ block, settle: resolve });
    else {
      const params = { sessionId, prompt: [block], _meta: { steering: { idleBehavior: "promptRequired" } } };
      connection.request<{ outcome?: unknown }>("_session/steering", params).then(
        ({ outcome }) => resolve(outcome === "injected" || outcome === "startedNewTurn"),
        () => resolve(false),
      );
    }
    return promise.finally(() => signal.removeEventListener("abort", giveUp));
  }

  /** Hands over what has come in since the agent last asked. */
  drain(): ContentBlock[] {
    const taken = this.#options.turn.signal.aborted ? [] : this.#undrained.splice(0);
    for (const { settle } of taken) settle(true);
    return taken.map(({ block }) => block);
  }

  /** A second prompt that came too late to join the first runs by itself, and still belongs to this turn. */
  async lastResponse(first: PromptResponse): Promise<PromptResponse> {
    let last = first;
    for (const response of this.#prompts) last = await response;
    return last;
  }

  async #while(condition: () => boolean): Promise<void> {
    while (condition() && !this.#options.turn.signal.aborted) await sleep(HOLD_CHECK_MS);
  }
}
