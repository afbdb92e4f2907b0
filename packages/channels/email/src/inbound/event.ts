import type { Channel, OutgoingEvent, Sender } from "@hooman/channel-protocol/server";
import { domainEntry } from "../address.ts";
import { type Body, readBody } from "../content/body.ts";
import { passesTextOn, typedText, withoutHistory } from "../content/quotes.ts";
import { shortened, type Threads } from "../threads.ts";
import { saveFiles, unseenFiles } from "./files.ts";
import type { Headers } from "./headers.ts";

/** A longer text answers no question, and goes as a file with this much of its start. */
const MAX_CONTENT_LENGTH = 100_000;
const MAX_RECIPIENTS_SHOWN = 50;
/** Such as `/stop` or `/model opus`, which would take a signature for its argument. */
const COMMAND = /^\/[a-z]+( \S+)?$/i;

/** A mail that is known to be from its author, and meant for us. */
export interface Genuine {
  readonly id: string;
  readonly author: { readonly address: string; readonly name: string };
  /** Only the fields that the author's domain vouches for. */
  readonly headers: Headers;
  readonly source: Buffer<ArrayBuffer>;
  readonly arrivedAt: number;
}

/**
 * Hands a mail to the host, as the answer to a request or else as an event. Resolves once the host has it,
 * with the changes to write then.
 */
export async function deliver(
  channel: Channel,
  threads: Threads,
  mail: Genuine,
): Promise<Record<string, unknown>> {
  const { id, author, headers } = mail;
  const { subject, ancestors } = headers;
  const user = author.address;
  const [messageId] = headers.messageIds("message-id");
  const session = await threads.sessionOf(user, shortened(ancestors), messageId ?? id);
  const meta = { user, session, thread: id };
  const sender: Sender = { ...meta, aliases: [domainEntry(user)], name: author.name || user, private: true };
  if (!(await channel.admit(sender))) return {};

  const parent = await threads.placeOf(user, ancestors.at(-1));
  const references = shortened(messageId ? [...ancestors, messageId] : ancestors);
  await threads.noteReceived(session, id, messageId, { subject, references });
  const { body, changes } = await unseenFiles(channel.records, session, await readBody(mail.source));
  const typed = typedText(body.text, author.name);
  const answer = typed.length > MAX_CONTENT_LENGTH ? "" : typed;
  const answered = parent?.request
    ? await channel.answerTo(parent.request.key, answer, sender)
    : await channel.answer(answer, sender);
  // An answer is only what was typed, so a mail with more is also a message. A picture beside a verdict is a logo.
  const hasFiles = body.files.some(({ embedded }) => !embedded || parent?.request?.kind === "ask");
  const passesOn = passesTextOn(body.text, subject);
  if (answered && !hasFiles && body.extras.length === 0 && !passesOn) return {};

  // The history is news to the agent unless the parent was part of this very conversation.
  const text = parent?.session === session ? withoutHistory(body.text, subject) : body.text;
  const { content, attachments } = await contentOf(channel, {
    ...body,
    text: COMMAND.test(typed) && !passesOn ? typed : text,
  });
  const [to, cc] = [headers.addresses("to"), headers.addresses("cc")].map((all) =>
    all.slice(0, MAX_RECIPIENTS_SHOWN),
  );
  await channel.emit({
    id,
    content: content || subject,
    attachments,
    event: { subject, from: author, to, cc },
    meta,
    private: true,
    sentAt: mail.arrivedAt,
  });
  return changes;
}

async function contentOf(
  channel: Channel,
  body: Body,
): Promise<Pick<OutgoingEvent, "content" | "attachments">> {
  const whole = [body.text, ...body.extras].filter(Boolean).join("\n\n");
  const isLong = whole.length > MAX_CONTENT_LENGTH;
  const asFile = isLong ? [{ name: "mail.md", bytes: Buffer.from(whole), embedded: false }] : [];
  const { paths, notes } = await saveFiles(channel, [...asFile, ...body.files]);
  const start = whole.slice(0, MAX_CONTENT_LENGTH).toWellFormed();
  const content = [start, isLong && "[The whole text is in mail.md.]", ...notes].filter(Boolean).join("\n\n");
  return { content, attachments: paths };
}
