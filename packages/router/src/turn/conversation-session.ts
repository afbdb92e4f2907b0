import type {
  AgentFailure,
  AgentSession,
  Background,
  Checkpoint,
  Opening,
  SessionCopy,
  SessionRequest,
} from "@hooman/core";
import { backoff, messageOf, personOf } from "@hooman/core";
import { sleep } from "../clock.ts";
import type { Context } from "../context.ts";
import { noticesFor } from "../replies/notices.ts";
import {
  currentBinding,
  followRename,
  knownModels,
  modelChoice,
  newSessionNotice,
  withoutLastTurns,
} from "../session/binding.ts";
import { modeFor } from "../session/choices.ts";
import { earlierAfter, titleOf } from "../session/earlier.ts";
import { changeLane } from "../session/lanes.ts";
import { isSuspect } from "../store/message.ts";
import type { Binding, ConversationState, Told } from "../store/store.ts";
import { afterMove } from "./placement.ts";
import type { RunningTurn } from "./running-turn.ts";

const MAX_FAILURES = 5;

export interface Ready {
  readonly state: "open";
  readonly session: AgentSession;
  readonly binding: Binding;
}

/** One conversation's session. Only that conversation's loop has it, so nothing else opens or closes it. */
export class ConversationSession {
  /** What the open session has been told, if its binding does not have that. */
  told: Told | undefined;
  readonly #context: Context;
  #open:
    | {
        readonly session: AgentSession;
        readonly copy?: SessionCopy;
        readonly options: string;
        readonly placement?: string;
      }
    | undefined;
  /** A turn may ask twice, and the state that it took does not show what the first time bound. */
  #latest: { readonly turn: RunningTurn; readonly ready: Promise<Ready | AgentFailure> } | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  get isOpen(): boolean {
    return this.#open?.session.alive === true;
  }

  get background(): Background | undefined {
    return this.#open?.session.background;
  }

  /** The open session, if it is still the conversation's and runs where this turn must. */
  openFor({ work, placement, lane }: RunningTurn): AgentSession | undefined {
    const open = this.#open;
    const bound = currentBinding(work.state);
    const isBound = open?.session.id === bound?.session && bound?.lane === lane;
    return isBound && open?.placement === placement.key ? open?.session : undefined;
  }

  /** The open session if it suits the turn, else the bound one resumed, else a new one. */
  readyFor(turn: RunningTurn): Promise<Ready | AgentFailure> {
    if (this.#latest?.turn !== turn) this.#latest = { turn, ready: this.#makeReady(turn) };
    return this.#latest.ready;
  }

  async #makeReady(turn: RunningTurn): Promise<Ready | AgentFailure> {
    const { agent, project, conversation, origin, route, work, outsiders, placement } = turn;
    const isolated = isSuspect(turn.first);
    const { runtime, settings } = this.#context;
    const state = followRename(work.state, agent, runtime);
    const current = currentBinding(state);
    const change = changeLane(state, current, turn);
    const bound = change ? change.own : current;
    const choice = modelChoice(state, agent);
    const { name: model, former: formerModel } = choice ?? {};
    const [mode, revision] = [modeFor(settings, turn, state), state.loan?.id];
    const options = JSON.stringify([
      agent,
      project,
      mode,
      revision,
      model,
      route.tools,
      isolated,
      placement.key,
    ]);
    const open = this.#open;
    if (open?.session.alive && open.options === options && open.session.id === bound?.session) {
      if (outsiders === bound.outsiders) return { state: "open", session: open.session, binding: bound };
      const binding = { ...bound, outsiders };
      await this.#bind(turn, open.session, { binding, model: choice }, []);
      return { state: "open", session: open.session, binding };
    }

    this.#context.events.emit("phase", conversation, "starting");
    await this.close();
    const request = {
      agent,
      conversation,
      origin,
      epoch: state.epoch,
      project,
      mode,
      revision,
      model,
      tools: route.tools,
      isolated,
      placement: placement.key,
    };
    const earlier = bound?.agent === agent && bound.project === project ? bound : undefined;
    const { opening, resumed } = await this.#resumeOrOpen(turn, request, earlier, formerModel);
    if (opening.state !== "open") return opening;

    const { session, copy } = opening;
    this.#open = { session, copy, options, placement: placement.key };
    const opened: Binding = {
      ...(resumed ?? this.#newBinding(turn)),
      since: Math.min(earlier?.since ?? turn.message, turn.message),
      lane: turn.lane,
      ...(change && { missedFrom: change.missedFrom }),
      ...(resumed && afterMove(resumed, session.hostDirectory !== undefined, turn.message)),
      hostDirectory: session.hostDirectory,
      modes: session.modes ?? earlier?.modes,
      mode,
      identity: runtime.identify?.(agent),
      session: session.id,
      models: knownModels(session, earlier),
      outsiders,
      toldOfPlacement: placement.notice ?? bound?.toldOfPlacement,
    };
    const binding = copy?.lacks ? withoutLastTurns(opened, copy.lacks.from) : opened;
    const notices = !resumed && bound?.used ? [newSessionNotice(bound, turn)] : [];
    if (copy?.notice) notices.push(copy.notice);
    if (placement.notice && placement.notice !== bound?.toldOfPlacement) notices.push(placement.notice);
    const left = earlierAfter(change?.state ?? state, binding, earlier?.session);
    await this.#bind(turn, session, { binding, model: choice, earlier: left }, notices);
    return { state: "open", session, binding };
  }

  async close(): Promise<void> {
    const { session, copy } = this.#open ?? {};
    this.#open = this.told = undefined;
    await session?.close();
    await copy?.close();
  }

  /** Begins to save what the turn has changed, where several daemons share the store. */
  save(turn: RunningTurn): Checkpoint | undefined {
    const { store, health, clock } = this.#context;
    const { conversation, message, first, steps } = turn;
    return this.#open?.copy?.save({
      message,
      usedTools: steps.some(({ kind }) => kind === "tool"),
      tell(text) {
        const at = clock.now();
        const notices = { message, at, replies: noticesFor(first.event, [text], at) };
        health.background(() => store.update(conversation, {}, notices));
      },
    });
  }

  /** Resumes the earlier session if there is one and the agent still has it. Otherwise it opens a new one. */
  async #resumeOrOpen(
    turn: RunningTurn,
    request: SessionRequest,
    earlier: Binding | undefined,
    formerModel: string | undefined,
  ): Promise<{ opening: Opening; resumed?: Binding }> {
    if (earlier) {
      const { session: resume, cost, began, checkpoint, mode, modes } = earlier;
      const formerMode = mode && modes?.usual;
      const opening = await this.#tryOpening(
        { ...request, resume, cost, began, checkpoint, formerModel, formerMode },
        turn,
      );
      const isLost = opening.state === "gone" || isTransient(opening, request.isolated);
      if (!isLost || turn.signal.aborted) return { opening, resumed: earlier };
    }
    return { opening: await this.#tryOpening(request, turn) };
  }

  #newBinding({
    agent,
    project,
    work,
    origin,
    startedAt,
    first,
  }: RunningTurn): Omit<Binding, "session" | "since"> {
    const title = titleOf(this.#context.settings.mask(first.event.content.slice(0, 2000)));
    return {
      agent,
      project,
      epoch: work.state.epoch,
      used: false,
      by: personOf(origin),
      at: startedAt,
      title,
    };
  }

  async #tryOpening(request: SessionRequest, { signal }: RunningTurn): Promise<Opening> {
    const { runtime, clock } = this.#context;
    for (let failures = 1; ; failures++) {
      const opening = await runtime.open(request, signal).catch(toFailure);
      if (
        !isTransient(opening, request.isolated && request.resume !== undefined) ||
        failures === MAX_FAILURES
      )
        return opening;
      await sleep(clock, backoff(failures), signal);
      if (signal.aborted) return opening;
    }
  }

  /** Stores the binding before the prompt is sent, so that a turn that is cut off runs again in the same session. */
  async #bind(
    turn: RunningTurn,
    session: AgentSession,
    { binding, model, earlier }: ConversationState,
    texts: string[],
  ): Promise<void> {
    const { store, health, clock } = this.#context;
    const { agent, work } = turn;
    const { name, former } = model ?? {};
    const refused = name !== undefined && name !== session.models?.current;
    if (refused) texts.push(`The agent no longer takes the model \`${name}\`, so this uses the default one.`);
    const choiceEnds = refused || (name === undefined && former !== undefined);
    if (!choiceEnds && texts.length === 0 && JSON.stringify(binding) === JSON.stringify(work.state.binding))
      return;
    const at = clock.now();
    for (const text of texts) turn.note("setback", text);
    const notices = { message: turn.message, at, replies: noticesFor(turn.first.event, texts, at) };
    // The choice is written only if it changes, since `/model` may have made another meanwhile.
    const isRenamed = model !== undefined && model !== work.state.model;
    const change = {
      binding,
      ...(earlier && { earlier }),
      ...(isRenamed && { model }),
      ...(choiceEnds && { model: { agent } }),
    };
    await health.retry(() => store.update(turn.conversation, change, notices));
  }
}

/**
 * Whether to try opening again, since giving up too soon would lose the history. When resuming crashes an
 * isolated process, the session is to blame and not the message, so that counts as an ordinary failure.
 */
function isTransient({ state }: Opening, resumesAlone: boolean): boolean {
  return state === "failed" || (state === "crashed" && resumesAlone);
}

/** A runtime reports failures as results, but one that throws must not take the loop down. */
export function toFailure(error: unknown): AgentFailure {
  return { state: "failed", reason: messageOf(error) };
}
