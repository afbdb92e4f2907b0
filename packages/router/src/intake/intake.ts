import type { ChannelEvent, Receipt } from "@hooman/core";
import { commandIn, runCommand } from "../commands/run-command.ts";
import type { Context } from "../context.ts";
import { newReplyId } from "../replies/notices.ts";
import { withReplyTo } from "../replies/reply-to.ts";
import { routeFor } from "../routes.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import type { NewMessage } from "../store/message.ts";
import { conversationKey } from "./conversation-key.ts";
import type { ReturnTokens } from "./return-tokens.ts";

const ACCEPTED: Receipt = { accepted: true };

/** Where events come in: each becomes a stored message, or is answered as a chat command. */
export class Intake {
  readonly #context: Context;
  readonly #scheduler: Scheduler;
  readonly #returns: ReturnTokens;
  /** Commands and scheduled events read before they write. Later events of their conversation wait for them, to keep order. */
  readonly #ahead = new Map<string, Promise<Receipt>>();

  constructor(context: Context, scheduler: Scheduler, returns: ReturnTokens) {
    this.#context = context;
    this.#scheduler = scheduler;
    this.#returns = returns;
  }

  /** Scheduled work without a session of its own gets one per caller, so that people's histories stay apart. */
  conversationOf({ origin, channel, return: token }: ChannelEvent): string {
    if (origin.joined && token === undefined) return origin.joined.conversation;
    return conversationKey(origin.server, channel, origin.session ?? token ?? this.#context.settings.session);
  }

  receive(event: ChannelEvent): Promise<Receipt> {
    const receivedAt = this.#context.clock.now();
    const conversation = this.conversationOf(event);
    const message = {
      server: event.origin.server,
      conversation,
      replyId: newReplyId(receivedAt),
      event,
      receivedAt,
    };
    const command = commandIn(event, this.#context.settings);
    const ahead = this.#ahead.get(conversation);
    if (!ahead && !command && event.return === undefined) return this.#guarded(this.#store(message));

    const receipt = this.#guarded(
      Promise.resolve(ahead).then(async () => {
        if (command) {
          const next = await runCommand(this.#context, message, command);
          return next ? this.#store(next) : ACCEPTED;
        }
        return event.return === undefined
          ? this.#store(message)
          : this.#storeScheduled(message, event.return);
      }),
    ).finally(() => this.#ahead.get(conversation) === receipt && this.#ahead.delete(conversation));
    this.#ahead.set(conversation, receipt);
    return receipt;
  }

  async #store(arrived: NewMessage): Promise<Receipt> {
    const { store, settings, events } = this.#context;
    const route = routeFor(settings.routes, arrived.event.origin);
    const message = { ...arrived, event: withReplyTo(arrived.event, route) };
    const { origin, takesReplies } = message.event;
    const interrupts = route.busy === "interrupt";
    const adding = store.add(message, { backlog: settings.backlog, interrupts });
    // Waking an idle conversation before the commit lets that same commit start its turn.
    this.#scheduler.of(message.conversation)?.wake();
    const result = await adding;
    if (result === "full") {
      const reason = `${settings.backlog} events of this server are already waiting.`;
      return { accepted: false, reason, retry: true };
    }
    if (result === "edited" || result === "stored") this.#context.health.note();
    if (result === "stored") {
      events.emit("stored", message);
      if (takesReplies)
        events.emit("progress", {
          replyId: message.replyId,
          origin,
          automated: message.event.automated,
          state: "queued",
        });
    }
    return result === "repeat" || result === "coalesced" ? { accepted: true, dropped: true } : ACCEPTED;
  }

  async #storeScheduled(message: NewMessage, token: string): Promise<Receipt> {
    const address = await this.#returns.find(token);
    if (address?.server !== message.server) {
      return { accepted: false, reason: "The return token is unknown or was revoked.", retry: false };
    }
    const { origin, private: isPrivate, takesReplies } = address;
    const event = { ...message.event, origin, private: isPrivate, takesReplies, automated: true };
    return this.#store({ ...message, event });
  }

  #guarded(receipt: Promise<Receipt>): Promise<Receipt> {
    return receipt.catch((error: unknown) => {
      const { health } = this.#context;
      health.note(error);
      return {
        accepted: false,
        reason: `The event could not be stored: ${health.error?.message}`,
        retry: true,
      };
    });
  }
}
