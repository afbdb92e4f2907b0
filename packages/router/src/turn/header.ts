// A prompt opens with a header. The whole one says who wrote, where, when, and what becomes of the answer. The short
// one names only the sender and the time, and is for a session that is known to hold all the rest.
import { formatTime, wallClock } from "@hooman/core";
import { NO_REPLY } from "../replies/no-reply.ts";
import type { RouterSettings } from "../settings.ts";
import type { Message } from "../store/message.ts";
import type { Told } from "../store/store.ts";
import type { RunningTurn } from "./running-turn.ts";

const HEADINGS = { person: "Message", automated: "Automated event", scheduled: "Scheduled task" };
const DELIVERED = `Your final message is posted there. To post nothing, answer ${NO_REPLY}.`;
const UNDELIVERED = "Your final message is not posted there. To say something, use that server's tools.";
const REDIRECTED = `Your final message is posted to another chat, whose readers have not seen this. To post nothing, answer ${NO_REPLY}.`;

/** An agent may compact its history and give no sign of it, so no more turns than this go by one whole header. */
const REPEAT_AFTER_TURNS = 25;
/** Agents compact at 80% of their context or later, and may then keep only the latest prompt word for word. */
const NEARLY_FULL = 0.7;
/** A name is stored with its conversation's state, which has to stay small. */
const MAX_NAME_LENGTH = 300;
const MINUTE = 60_000;

export type Names = Told["names"];

export interface Header {
  readonly text: string;
  /** What the session has been told once it has read `text`. */
  readonly told: Omit<Told, "names" | "tokens">;
  /** The names that the session is sure to connect with this sender and this chat. */
  readonly knownNames?: Names;
}

/** `before` is what the session is known to hold. */
export function headerFor(
  turn: RunningTurn,
  now: number,
  settings: RouterSettings,
  before: Told | undefined,
): Header {
  const { origin, cause } = turn;
  const { user, thread: _, ...chat } = origin;
  const { day, time, zone } = readClock(now, settings.timezone);
  const delivery = turn.takesReplies ? "posted" : turn.first.event.replyTo ? "redirected" : "unposted";
  const setting = JSON.stringify([
    [chat, settings.threadOf(origin), turn.private, cause, delivery, day, zone],
    // After a loan or a restore, the agent's history may not be the one that was told.
    [turn.work.state.loan?.id, settings.restoredAt],
  ]);
  const isKnown = before?.setting === setting && before.turns < REPEAT_AFTER_TURNS;
  if (isKnown && cause === "person" && user !== undefined) {
    return {
      text: `From ${JSON.stringify({ user })}, ${time}.`,
      told: { setting, user, turns: before.turns + 1 },
      knownNames: before.user === user ? before.names : { chat_title: before.names.chat_title },
    };
  }
  const from = JSON.stringify({ ...origin, private: turn.private || undefined });
  const rule = { posted: DELIVERED, redirected: REDIRECTED, unposted: UNDELIVERED }[delivery];
  return {
    text: `${HEADINGS[cause]} from ${from}, ${day} ${time} ${zone}. ${rule}`,
    told: { setting, user, turns: 1 },
  };
}

/** The names in a message's event data, which seldom change from one message to the next. */
export function namesOf(message: Message | undefined): Names {
  const { user_name, chat_title } = message?.event.event ?? {};
  const short = (name: unknown): string | undefined =>
    typeof name === "string" && name.length <= MAX_NAME_LENGTH ? name : undefined;
  return { user_name: short(user_name), chat_title: short(chat_title) };
}

/** What a session holds after a turn that finished. Nothing is sure if it has compacted its history, or soon will. */
export function toldAfter({ messages, context }: RunningTurn, { told }: Header): Told | undefined {
  if (context && (context.hasShrunk || context.used >= context.size * NEARLY_FULL)) return undefined;
  return { ...told, names: namesOf(messages.at(-1)), tokens: context?.used };
}

interface Reading {
  readonly minute: number;
  readonly timezone: string | undefined;
  /** Such as `Tue 2030-01-15`, `09:00` and `Europe/Berlin`. */
  readonly day: string;
  readonly time: string;
  readonly zone: string;
}

/** Formatting a time costs more than all the rest of a header, and busy conversations share the minute. */
let latest: Reading | undefined;

function readClock(now: number, timezone: string | undefined): Reading {
  const minute = Math.floor(now / MINUTE);
  if (latest?.minute === minute && latest.timezone === timezone) return latest;
  const [date, time = "", zone = ""] = formatTime(now, timezone).split(" ");
  const weekday = wallClock(now, timezone).toUTCString().slice(0, 3);
  latest = { minute, timezone, day: `${weekday} ${date}`, time, zone };
  return latest;
}
