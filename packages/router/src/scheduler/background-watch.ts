import type { Background, ChannelEvent } from "@hooman/core";
import type { Context } from "../context.ts";
import { newReplyId, noticesFor } from "../replies/notices.ts";
import type { Message } from "../store/message.ts";
import type { RunningTurn } from "../turn/running-turn.ts";

/** An agent that keeps waking itself must not work for ever on one message. */
const MAX_FOLLOW_UPS = 50;
/** It is a prompt only if the turn has to run again, after its session was lost. */
const CONTENT =
  "Your background work reported back, but your answer was not posted. Say how that work stands.";
const ENDED = "The agent's session was closed, which ended the work that it still ran in the background.";

/**
 * Makes turns of what an agent does between its turns. Each is stored as a message from the person whose turn
 * started the work, so it has their trust and their chat, and survives a crash like any other.
 */
export class BackgroundWatch {
  readonly #context: Context;
  readonly #stop: () => void;
  #background: Background | undefined;
  /** The reply id of the message that was stored for the agent's latest activity. */
  #stored: string | undefined;
  /** The message that each task was started for. */
  #owners = new Map<string, Message>();
  #latest: Message | undefined;
  #latestAt = 0;
  #followUps = 0;

  /** `stop` has the session closed. */
  constructor(context: Context, stop: () => void) {
    this.#context = context;
    this.#stop = stop;
  }

  /** How much longer the session is to be kept for its tasks. */
  get keepFor(): number {
    const { clock, settings } = this.#context;
    if (!this.#hasTasks() || this.#followUps > MAX_FOLLOW_UPS) return 0;
    return Math.max(this.#latestAt + settings.backgroundTimeout - clock.monotonic(), 0);
  }

  /** Call it after each turn, with the session that is then open. */
  watch({ first, prompted }: RunningTurn, background: Background | undefined): void {
    if (!prompted) this.noteUnanswered(first.replyId);
    const isNew = background !== this.#background;
    this.#background = background;
    if (!background || !(prompted || isNew)) return;
    if (!first.event.background) [this.#latestAt, this.#followUps] = [this.#context.clock.monotonic(), 0];
    this.#latest = first;
    this.#owners = new Map(background.tasks.map((id) => [id, this.#owners.get(id) ?? first]));
    background.onActivity = () =>
      ++this.#followUps > MAX_FOLLOW_UPS ? this.#stop() : this.#store(background);
  }

  /** A message will not reach the agent. If that is the one for its activity, nothing else would end that. */
  noteUnanswered(replyId: string): void {
    if (replyId === this.#stored && this.#background?.active) this.#stop();
  }

  /** Resolves once a turn runs for a request that background work makes. Undefined if there is no such work. */
  attend(): Promise<void> | undefined {
    return this.#hasTasks() || this.#background?.active ? this.#background?.attend() : undefined;
  }

  /** Tells the chat if closing the session is about to end work that it may be waiting for. */
  async announceEnd(): Promise<void> {
    const { store, clock, health } = this.#context;
    const [owner] = this.#owners.values();
    if (!owner || !this.#hasTasks()) return;
    const at = clock.now();
    const notices = { message: owner.id, at, replies: noticesFor(owner.event, [ENDED], at) };
    await store.update(owner.conversation, {}, notices).catch((error) => health.note(error));
  }

  #hasTasks(): boolean {
    return (this.#background?.tasks.length ?? 0) > 0;
  }

  #store({ tasks }: Background): void {
    const { store, health, clock, events } = this.#context;
    const owners = [...this.#owners];
    // It is most likely about a task that has just ended, and otherwise about one that runs.
    const owner = (owners.find(([id]) => !tasks.includes(id)) ?? owners[0])?.[1] ?? this.#latest;
    if (!owner) return;
    const { server, conversation, event } = owner;
    const { channel, origin, private: isPrivate, automated, guest, takesReplies, replyTo } = event;
    const sender = {
      channel,
      origin,
      private: isPrivate,
      automated,
      guest,
      takesReplies,
      replyTo,
      return: event.return,
    };
    const name = event.event?.user_name;
    const facts = name === undefined ? undefined : { user_name: name };
    const followUp: ChannelEvent = { ...sender, content: CONTENT, event: facts, background: true };
    const receivedAt = clock.now();
    const message = { server, conversation, replyId: newReplyId(receivedAt), event: followUp, receivedAt };
    this.#stored = message.replyId;
    const options = { backlog: Number.MAX_SAFE_INTEGER, interrupts: false };
    health.retry(() => store.add(message, options)).then(() => events.emit("stored", message), this.#stop);
  }
}
