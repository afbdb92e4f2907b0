import { type Attachment, type ChannelEvent, messageOf } from "@hooman/core";
import type { Context } from "../context.ts";
import type { Message } from "../store/message.ts";
import { forChat } from "../wording.ts";
import type { RunningTurn } from "./running-turn.ts";

const TRANSCRIPT = "[Transcript of the attached audio, which may have errors]";
const NO_TRANSCRIPT = "[The attached audio could not be transcribed, and the sender is told so]";

/** Adds what is said in the audio of a turn's messages to their text, one file after another. */
export async function transcribeTurn(context: Context, turn: RunningTurn): Promise<void> {
  for (const [index, message] of turn.messages.entries())
    turn.messages[index] = await transcribed(context, turn, message);
}

/** Each transcript is stored at once, so that no later try pays for it. A failure is not, so a later try repeats it. */
async function transcribed(context: Context, turn: RunningTurn, message: Message): Promise<Message> {
  const { store, health, settings } = context;
  let { event } = message;
  let hasFailed = false;
  for (const file of event.attachments ?? []) {
    if (!file.copied || turn.signal.aborted) continue;
    const transcript =
      file.transcript ??
      (await settings.transcribe?.(file.path, turn.signal).catch((error: unknown) => {
        hasFailed = true;
        if (!turn.signal.aborted) tellOfFailure(context, turn, messageOf(error));
        return undefined;
      }));
    const next = transcript === undefined ? event : withTranscript(event, file, transcript);
    if (next !== event) await health.retry(() => store.amend(message.conversation, message.id, next));
    event = next;
  }
  return { ...message, event: hasFailed ? withText(event, NO_TRANSCRIPT) : event };
}

/** An edit replaces the text and keeps the files, so a file may have a transcript that the text has lost. */
function withTranscript(event: ChannelEvent, file: Attachment, transcript: string): ChannelEvent {
  const marked = `${TRANSCRIPT}\n${transcript}`;
  if (file.transcript !== undefined && event.content.includes(marked)) return event;
  const attachments = event.attachments?.map((each) => (each === file ? { ...file, transcript } : each));
  return withText({ ...event, attachments }, marked);
}

function withText(event: ChannelEvent, text: string): ChannelEvent {
  return { ...event, content: event.content ? `${event.content}\n\n${text}` : text };
}

function tellOfFailure({ settings }: Context, turn: RunningTurn, reason: string): void {
  turn.note("setback", `Audio was not transcribed. ${reason}`);
  if (turn.cause !== "person") return;
  turn.notices.add(
    `Your audio was not transcribed, so the agent has it only as a file. ${forChat(reason, settings.mask)}`,
  );
}
