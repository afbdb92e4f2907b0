import type { AgentSession } from "@hooman/core";
import type { Context } from "../context.ts";
import { isSuspect, type Message } from "../store/message.ts";
import type { ConversationState } from "../store/store.ts";
import { steeringPrompt } from "./prompt.ts";
import type { RunningTurn } from "./running-turn.ts";

const MAX_MESSAGES = 50;
/** A longer text is a task of its own, and one that the model refuses should not fail the turn that it joined. */
const MAX_LENGTH = 20_000;

/**
 * Lets the sender's further messages join their running turn. Each is marked as running before the agent gets it,
 * and ends in the turn's own commit, so that after a crash they all run again together.
 */
export class Steering {
  readonly #context: Context;
  readonly #turn: RunningTurn;
  readonly #session: AgentSession;
  #delivering: Promise<void> = Promise.resolve();
  #isDue = false;
  /** Once a message has had to wait, later ones wait behind it. */
  #isOver = false;

  private constructor(context: Context, turn: RunningTurn, session: AgentSession) {
    this.#context = context;
    this.#turn = turn;
    this.#session = session;
  }

  /** Undefined if the turn takes no further messages. Those that already wait become part of its prompt. */
  static async begin(
    context: Context,
    turn: RunningTurn,
    session: AgentSession,
  ): Promise<Steering | undefined> {
    const { first, route, cause } = turn;
    const steers = (route.busy ?? "steer") === "steer" && context.store.takeAlong;
    if (!steers || cause !== "person" || isSuspect(first) || first.event.command === "agent")
      return undefined;
    const steering = new Steering(context, turn, session);
    turn.onMessage = () => {
      steering.#isDue = true;
    };
    for (const message of await steering.#take()) turn.join(message);
    return steering;
  }

  /** Passes messages on until `prompting` settles, and then waits to learn whether the last of them got through. */
  async during<T>(prompting: Promise<T>): Promise<T> {
    const deliver = (): void => {
      this.#delivering = this.#delivering.then(() => this.#deliver());
      // It is awaited below. Only a store that still fails at shutdown makes it reject.
      this.#delivering.catch(() => {});
    };
    this.#turn.onMessage = deliver;
    if (this.#isDue) deliver();
    try {
      return await prompting;
    } finally {
      this.#isOver = true;
      this.#turn.end();
      await this.#delivering;
    }
  }

  async #deliver(): Promise<void> {
    const turn = this.#turn;
    const messages = await this.#take();
    if (messages.length === 0) return;
    const prompt = steeringPrompt(turn, messages);
    // Counted first, since the agent may act on them before it says that it has them.
    turn.additions++;
    const taken = !this.#isOver && (await this.#session.steer?.(prompt).catch(() => false));
    this.#isOver ||= !taken;
    for (const message of messages) {
      if (taken) turn.join(message);
      else await this.#putBack(message);
    }
  }

  async #take(): Promise<Message[]> {
    const { store, health, clock } = this.#context;
    const { conversation, origin, messages, signal } = this.#turn;
    if (this.#isOver || signal.aborted) return [];
    const options = {
      now: clock.now(),
      user: origin.user,
      after: messages.at(-1)?.id ?? 0,
      most: MAX_MESSAGES - messages.length,
      accepts: (next: Message, state: ConversationState) => this.#accepts(next, state),
    };
    return (await health.retry(async () => store.takeAlong?.(conversation, options))) ?? [];
  }

  /** A file may need work before the agent can read it, such as a voice note, so it gets a turn of its own. */
  #accepts(next: Message, { epoch }: ConversationState): boolean {
    const { first, work } = this.#turn;
    const sender = ({ event }: Message): string =>
      JSON.stringify([
        event.origin.server,
        this.#context.settings.threadOf(event.origin),
        !event.private,
        !event.guest,
      ]);
    const { content, attachments, automated, command, background } = next.event;
    const isPlain =
      !automated && !command && !background && !attachments?.length && content.length <= MAX_LENGTH;
    return isPlain && !isSuspect(next) && epoch === work.state.epoch && sender(next) === sender(first);
  }

  async #putBack({ id, server, conversation, attempts, reason, replyId, event }: Message): Promise<void> {
    const { store, health, clock, events } = this.#context;
    // The store took it for a running one, and so did not report that it was stopped.
    if (this.#turn.cancellation === "stop")
      events.emit("progress", { replyId, origin: event.origin, state: "done", failed: true });
    const end = { server, conversation, at: clock.now(), attempts, reason, steps: [], replies: [] };
    await health.retry(() => store.endTurn({ ...end, messages: [id], state: "waiting" }));
  }
}
