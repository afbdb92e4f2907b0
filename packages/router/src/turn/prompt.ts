import type { Prompt } from "@hooman/core";
import { backticksAround } from "@hooman/core";
import type { Message } from "../store/message.ts";
import type { TranscriptEntry } from "../store/store.ts";
import { NO_REPLY } from "./replies.ts";
import type { RunningTurn } from "./running-turn.ts";

const HEADINGS = { person: "Message", automated: "Automated event", scheduled: "Scheduled task" };
const DELIVERED = `Your final message is posted there. To post nothing, answer ${NO_REPLY}.`;
const UNDELIVERED = "Your final message is not posted there. To say something, use that server's tools.";
const CUT_OFF =
  "An earlier try at this was cut off, and part of it may be done. Check before you repeat an action.";
const MAX_QUOTE_LENGTH = 2000;

/**
 * What the agent reads. It opens with our words, so that the sender's cannot be a slash command, and all that
 * comes from outside is fenced or in JSON, so that it cannot pass for ours.
 */
export function promptFor(turn: RunningTurn, transcript: readonly TranscriptEntry[]): Prompt {
  const { messages } = turn.work;
  const from = JSON.stringify({ ...turn.origin, private: turn.private || undefined });
  const parts = [`${HEADINGS[turn.cause]} from ${from}. ${turn.takesReplies ? DELIVERED : UNDELIVERED}`];
  if (turn.route.instructions) parts.push(`Instructions for this conversation:\n${turn.route.instructions}`);
  if (transcript.length > 0) parts.push(recap(transcript));
  if (turn.first.attempts.cutOff) parts.push(CUT_OFF);
  parts.push(...messages.map(quote));
  return {
    origin: turn.origin,
    text: parts.join("\n\n"),
    content: messages.map(({ event }) => event.content).join("\n"),
    attachments: messages.flatMap(({ event }) => event.attachments ?? []),
  };
}

function quote({ event }: Message): string {
  const text = fenced(event.content);
  return event.event ? `${text}\nEvent data: ${JSON.stringify(event.event)}` : text;
}

function recap(transcript: readonly TranscriptEntry[]): string {
  const lines = transcript.map(({ user, content, answer }) =>
    JSON.stringify({
      user,
      message: content.slice(0, MAX_QUOTE_LENGTH),
      answer: answer?.slice(0, MAX_QUOTE_LENGTH),
    }),
  );
  return `Your history of this conversation was lost. Its last exchanges, all dealt with:\n${lines.join("\n")}`;
}

/** In a fence longer than any run of backticks in the text, which therefore cannot close it. */
function fenced(text: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}\n${text}\n${fence}`;
}
