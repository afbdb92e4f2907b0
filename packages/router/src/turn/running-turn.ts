import type { Head, Origin, PlanStep, TurnUpdate } from "@hooman/core";
import { sleep } from "../clock.ts";
import type { Context } from "../context.ts";
import { Answer } from "../replies/answer.ts";
import { type Route, routeFor } from "../routes.ts";
import { agentFor, projectFor } from "../session/choices.ts";
import { hasOtherLanes, laneOf } from "../session/lanes.ts";
import { personRole, type SessionPlacement } from "../settings.ts";
import type { Message, Step } from "../store/message.ts";
import type { Binding, Work } from "../store/store.ts";
import type { Turn } from "../turn.ts";
import { forChat } from "../wording.ts";
import { withJobSettings } from "./scheduled-run.ts";
import { TurnTimer } from "./turn-timer.ts";

/** With `regroup`, only some of the messages that the turn collected were stopped. */
export type Cancellation = "stop" | "regroup" | "interrupt" | "time-out" | "shutdown";

/** How long others wait for a slot whose holder only waits, for a person or for background work. */
export const CROWDED_AFTER_MS = 120_000;
const CROWD_CHECK_MS = 1000;
/** A turn that was interrupted before its prompt was sent runs this long, so that the message reaches the history. */
const INTERRUPT_DELAY_MS = 1000;
/** A context also shrinks a little when a model's earlier thoughts are dropped. */
const SHRUNK = 0.8;
const MAX_STEPS = 200;
const MAX_NOTICES = 5;
/** Shared by all turns, to save capturing a stack trace for each. */
const ENDED = new Error("The turn has ended.");

/** A turn from the moment its messages are taken, and what it gathers until it ends. */
export class RunningTurn implements Turn {
  readonly work: Work;
  readonly first: Message;
  /** Those that it began with, and those that have joined it since. */
  readonly messages: [Message, ...Message[]];
  readonly message: number;
  readonly conversation: string;
  readonly agent: string;
  readonly project: string | undefined;
  readonly head: Head | undefined;
  readonly lane: string | undefined;
  readonly hasOtherLanes: boolean;
  readonly origin: Origin;
  readonly private: boolean;
  readonly guest: boolean;
  readonly senderName: string | undefined;
  readonly link: string | undefined;
  readonly takesReplies: boolean;
  readonly redirected: boolean;
  readonly cause: Turn["cause"];
  readonly role: Turn["role"];
  readonly route: Route;
  readonly startedAt: number;
  readonly answer: Answer;
  readonly steps: Step[] = [];
  readonly notices = new Set<string>();
  cancellation: Cancellation | undefined;
  /** Those of its messages that were stopped or dropped while it ran. */
  readonly stopped = new Set<number>();
  prompted = false;
  additions = 0;
  /** The posts of its work, once the agent has taken them in. */
  toldPosts: Work["posts"];
  /** The agent's context in tokens, if it reports that. It shrinks when the agent compacts its history. */
  context: { readonly used: number; readonly size: number; readonly hasShrunk: boolean } | undefined;
  /** Both are worked out before the turn runs. */
  outsiders: NonNullable<Binding["outsiders"]> = [];
  placement: SessionPlacement = {};
  /** The chat has been told that it runs, and must be told if it goes back to waiting. */
  shownWorking = false;
  /** Called when another message may have been stored for its conversation. */
  onMessage: (() => void) | undefined;

  readonly #context: Context;
  readonly #isCrowded: () => boolean;
  readonly #end = new AbortController();
  readonly #timer: TurnTimer;
  /** The title of the tool that the agent last reported, until it goes on to something else. */
  #tool: string | undefined;
  #plan: readonly PlanStep[] | undefined;
  #interrupted = false;
  readonly #started: number;

  constructor(context: Context, work: Work, isCrowded: () => boolean) {
    const { settings, clock } = context;
    const { event, id, conversation } = work.messages[0];
    this.#context = context;
    this.#isCrowded = isCrowded;
    this.first = work.messages[0];
    this.messages = [...work.messages];
    this.answer = new Answer(this.first);
    this.message = id;
    this.conversation = conversation;
    this.origin = event.origin;
    this.private = event.private === true;
    this.guest = work.messages.some((each) => each.event.guest);
    this.link = event.link;
    this.head = work.messages.findLast((each) => each.event.head)?.event.head;
    this.senderName = typeof event.event?.user_name === "string" ? event.event.user_name : undefined;
    this.takesReplies = event.takesReplies;
    this.redirected = event.replyTo !== undefined;
    this.cause = event.return !== undefined ? "scheduled" : event.automated ? "automated" : "person";
    this.role = this.cause === "automated" ? "automated" : personRole(settings, event.origin, this.guest);
    this.route = routeFor(settings.routes, event.origin);
    this.agent = agentFor(settings, this, work.state);
    this.lane = laneOf(settings.routes, this);
    this.hasOtherLanes = hasOtherLanes(work.state, this.lane);
    this.project = projectFor(settings, this, work.state);
    this.work = withJobSettings(work, this.agent);
    this.startedAt = clock.now();
    this.#started = clock.monotonic();
    this.#timer = new TurnTimer(clock, settings.turnTimeout, () => this.cancel("time-out"));
  }

  get signal(): AbortSignal {
    return this.#end.signal;
  }

  /** Milliseconds since it began. */
  get elapsed(): number {
    return Math.round(this.#context.clock.monotonic() - this.#started);
  }

  get awaitsPerson(): boolean {
    return !this.#timer.running;
  }

  /** The message has no progress or answer of its own from now on. */
  join(message: Message): void {
    const { replyId, event, id } = message;
    this.messages.push(message);
    this.note("session", `Message ${id} joined this turn.`);
    if (!this.takesReplies) return;
    this.#context.events.emit("progress", { replyId, origin: event.origin, state: "done", failed: false });
    if (this.prompted && !this.signal.aborted) this.showWorking({ activity: "Reading your new message" });
  }

  cancel(why: Cancellation): void {
    if (!this.signal.aborted) this.cancellation = why;
    this.end();
  }

  /** Cancels the turn if any of these stopped messages is its own. */
  stop(ids: readonly number[]): void {
    const { messages } = this;
    for (const { id } of messages) if (ids.includes(id)) this.stopped.add(id);
    if (this.stopped.size > 0) this.cancel(this.stopped.size === messages.length ? "stop" : "regroup");
  }

  /** Cancels the turn, but not before its prompt is sent: the agent would never see the message. */
  interrupt(): void {
    if (this.prompted) this.cancel("interrupt");
    else this.#interrupted = true;
  }

  notePrompted(session: string): void {
    const { clock, events } = this.#context;
    this.prompted = true;
    // Every turn has this step, and masking it as `note` does would only cost time.
    this.steps.push({ at: clock.now(), kind: "session", detail: `${this.agent} ${session}`.slice(0, 200) });
    events.emit("phase", this.conversation, "thinking");
    if (this.#interrupted)
      void sleep(clock, INTERRUPT_DELAY_MS, this.signal).then(() => this.cancel("interrupt"));
  }

  end(): void {
    this.#timer.stop();
    this.#end.abort(ENDED);
  }

  async awaitPerson<T>(wait: (crowded: AbortSignal) => Promise<T>): Promise<T> {
    const { clock, events } = this.#context;
    const crowded = new AbortController();
    const check = (): void => {
      if (this.#isCrowded()) crowded.abort();
      else cancelCheck = clock.after(CROWD_CHECK_MS, check);
    };
    let cancelCheck = clock.after(CROWDED_AFTER_MS, check);
    this.#timer.pause();
    events.emit("phase", this.conversation, "person");
    try {
      return await wait(crowded.signal);
    } finally {
      cancelCheck();
      this.#timer.resume();
      this.#announcePhase();
    }
  }

  /** An agent may report a tool after asking to approve it. The phase must stay `person` meanwhile. */
  #announcePhase(): void {
    if (!this.#timer.running) return;
    const { events } = this.#context;
    if (this.#tool === undefined) events.emit("phase", this.conversation, "thinking");
    else events.emit("phase", this.conversation, "tool", this.#tool);
  }

  attach(path: string): void {
    this.answer.attach(path);
  }

  noteSent(text: string): void {
    this.answer.noteSent(text);
  }

  note(kind: Step["kind"], detail: string): void {
    if (this.steps.length < MAX_STEPS) {
      this.steps.push({
        at: this.#context.clock.now(),
        kind,
        detail: this.#context.settings.mask(detail.slice(0, 2000)).slice(0, 200),
      });
    }
  }

  /** Receives what the agent reports while it works. */
  readonly report = (update: TurnUpdate): void => {
    if (this.signal.aborted) return;
    const { events, settings } = this.#context;
    events.emit("update", this, update);
    if (update.type === "notice") {
      if (this.notices.size < MAX_NOTICES) this.notices.add(forChat(update.text, settings.mask));
    } else if (update.type === "tool") {
      this.#tool = update.title;
      this.answer.noteTool();
      this.note("tool", update.title);
      this.#announcePhase();
      this.showWorking({ activity: update.title });
    } else if (update.type === "plan") {
      this.#plan = update.plan;
      this.showWorking();
    } else if (update.type === "context") {
      const before = this.context?.used ?? this.work.state.binding?.told?.tokens ?? 0;
      const hasShrunk = this.context?.hasShrunk || update.used < before * SHRUNK;
      this.context = { used: update.used, size: update.size, hasShrunk };
    } else {
      if (this.#tool !== undefined) {
        this.#tool = undefined;
        this.#announcePhase();
      }
      const text = update.type === "text" && this.answer.preview(update.text);
      if (text) this.showWorking({ text });
    }
  };

  showWorking(detail?: { text?: string; activity?: string }): void {
    if (!this.takesReplies) return;
    this.shownWorking = true;
    const { replyId } = this.first;
    this.#context.events.emit("progress", {
      replyId,
      origin: this.origin,
      automated: this.first.event.automated,
      state: "working",
      ...detail,
      ...(this.#plan && { plan: this.#plan }),
    });
  }
}
