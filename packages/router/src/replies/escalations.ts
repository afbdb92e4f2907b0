import type { Reply } from "@hooman/core";
import type { Clock } from "../clock.ts";
import type { Turn } from "../turn.ts";
import { asCode } from "../wording.ts";
import { newReplyId } from "./notices.ts";

const QUIET_MS = 10 * 60_000;

/** Repeats a notice in the route's `escalateTo` chat, when nobody may be reading where the event came from. */
export class Escalations {
  readonly #clock: Clock;
  /** When each chat was last told of each kind of trouble on each server. */
  readonly #toldAt = new Map<string, number>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  noticesFor(
    { route, origin, cause, takesReplies, conversation }: Turn,
    kind: string,
    text: string,
  ): Reply[] {
    const chat = route.escalateTo;
    if (!chat || (takesReplies && cause !== "automated")) return [];
    if (takesReplies && chat.server === origin.server && chat.session === origin.session) return [];
    if (chat.server === route.replyTo?.server && chat.session === route.replyTo.session && !takesReplies)
      return [];
    // A loop pauses a conversation once, but any other trouble can strike each event of a storm.
    const repeats = kind !== "loop";
    if (repeats && !this.#isDue(JSON.stringify([chat, origin.server, kind]))) return [];
    const more = repeats ? " For ten minutes, more like this show only in `hooman status`." : "";
    const id = newReplyId(this.#clock.now());
    return [{ id, origin: { ...chat }, kind: "notice", text: `In ${asCode(conversation)}: ${text}${more}` }];
  }

  #isDue(key: string): boolean {
    const now = this.#clock.monotonic();
    if (now - (this.#toldAt.get(key) ?? -Infinity) < QUIET_MS) return false;
    this.#toldAt.set(key, now);
    return true;
  }
}
