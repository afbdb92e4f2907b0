import {
  type Burst,
  type Channel,
  DELETION_NOTE,
  downloadAll,
  markEdit,
  type OutgoingEvent,
  PRESS_REFUSALS,
  type RecentMessages,
  type Sender,
} from "@hooman/channel-protocol/server";
import type { WhatsAppApi } from "../api.ts";
import { MAX_FILE_BYTES, nameFor } from "../outbound/media.ts";
import type { Ids, People } from "../people.ts";
import { type Entry, keyOf } from "./history.ts";
import { choiceOf, isForwarded, type Media, type Message, mediaOf, textOf } from "./message.ts";

/** Nobody expects an answer to these. */
const SILENT_TYPES = ["reaction", "system", "request_welcome"];
/** What was sent together arrives one by one, with nothing to say that it belongs together. */
const BURST_WAIT_MS = 1500;
/** After downtime Meta's retries arrive at once, so only the messages' own times show what was sent together. */
const TOGETHER_SECONDS = 60;
const COMMENT_SECONDS = 2;

interface Received {
  readonly sender: Sender;
  readonly message: Message;
}

/** Takes one message, and resolves once it is on disk or is known to be of no interest. */
export type Receive = (message: Message, ids: Ids, name: string | undefined) => Promise<void>;

const isFile = ({ type }: Message): boolean => ["image", "video", "document"].includes(type);

function continues(last: Message, next: Message): boolean {
  const seconds = Math.abs(next.timestamp - last.timestamp);
  if (isForwarded(next)) return isForwarded(last) && seconds <= TOGETHER_SECONDS;
  if (isFile(next)) return !isForwarded(last) && seconds <= TOGETHER_SECONDS;
  // The comment that was typed with a forward follows it.
  return isForwarded(last) && next.text?.body.startsWith("/") === false && seconds <= COMMENT_SECONDS;
}

function contentOf(messages: readonly Message[]): string {
  const lines = messages.flatMap((message, index) => {
    const previous = messages[index - 1];
    // Marked like this, a forwarded "yes" or "/new" is neither an approval nor a command.
    const mark = isForwarded(message)
      ? "Forwarded:"
      : previous && isForwarded(previous) && "The sender adds:";
    return [mark, textOf(message)];
  });
  return lines.filter(Boolean).join("\n");
}

/** Stores what admitted people write, and then makes events of it. */
export function openIntake(
  channel: Channel,
  api: WhatsAppApi,
  people: People,
  history: RecentMessages<Entry>,
): Receive {
  const download = async ({ id, filename, mime_type }: Media): Promise<string> =>
    channel.download(await api.download(id), {
      name: filename ?? nameFor(mime_type),
      maxBytes: MAX_FILE_BYTES,
    });

  async function eventOf(
    sender: Sender,
    burst: Burst<Entry>,
    failures: number,
  ): Promise<Omit<OutgoingEvent, "id">> {
    const [
      {
        message: { id, type, timestamp, context, referral },
      },
    ] = burst;
    const messages = burst.map(({ message }) => message);
    const quoted = context?.id ? (await history.find(keyOf(sender.session, context.id)))?.item : undefined;
    const media = [...messages, ...(quoted ? [quoted.message] : [])].flatMap((each) => mediaOf(each) ?? []);
    const { paths, notes } = await downloadAll(media, failures, download);
    const reply_to = context?.id && {
      message_id: context.id,
      from: quoted && (quoted.ours ? "you" : (sender.name ?? sender.user)),
      text: quoted ? contentOf([quoted.message]) : "[Its text is not known. Ask what it said.]",
    };
    return {
      content: [contentOf(messages), ...notes].filter(Boolean).join("\n"),
      meta: { user: sender.user, session: sender.session },
      attachments: paths,
      private: true,
      sentAt: timestamp * 1000,
      event: {
        message_id: id,
        type: type === "text" ? undefined : type,
        user_name: sender.name,
        reply_to,
        referral,
        product: context?.referred_product,
      },
    };
  }

  async function emit(burst: Burst<Received>, failures: number): Promise<void> {
    const [{ sender, message }] = burst;
    const text = contentOf(burst.map((each) => each.message));
    if (message.text && (await channel.answer(text, { ...sender, sentAt: message.timestamp * 1000 }))) return;
    await channel.emit({ id: message.id, ...(await eventOf(sender, burst, failures)) });
    await history.remember(burst);
  }

  /** An edit or a deletion replaces the whole event that its message was part of. */
  async function emitChange(
    { sender, message }: Received,
    original: string,
    failures: number,
  ): Promise<void> {
    const earlier = (await history.find(keyOf(sender.session, original)))?.item;
    if (earlier ? earlier.ours : !message.edit) return;
    const content = message.edit?.message ?? { type: "text", text: { body: DELETION_NOTE } };
    const context = earlier?.message.context ?? message.edit?.message.context;
    const revised = { ...content, context, id: original, timestamp: message.timestamp };
    const { burst } = await history.revise({ sender, message: revised });
    const event = await eventOf(sender, burst, failures);
    const replaces = burst[0].message.id;
    await channel.emit({
      id: message.id,
      replaces,
      ...event,
      ...(!earlier && { content: markEdit(event.content) }),
    });
    await history.remember(burst);
  }

  async function press(choice: string, sender: Sender): Promise<void> {
    const refusal = PRESS_REFUSALS[await channel.press(choice, sender)];
    // A refusal is not worth holding up the person's next message for.
    if (refusal)
      channel
        .say({ user: sender.user, session: sender.session }, refusal)
        .catch((error) => channel.log(error));
  }

  const inbox = channel.inbox<Received>({
    handle(burst, failures) {
      const [first] = burst;
      const choice = choiceOf(first.message);
      const changed = (first.message.edit ?? first.message.revoke)?.original_message_id;
      if (choice !== undefined) return press(choice, first.sender);
      return changed ? emitChange(first, changed, failures) : emit(burst, failures);
    },
    burst: {
      waitMs: ({ message }) => (isFile(message) || isForwarded(message) ? BURST_WAIT_MS : 0),
      joins: (last, next) => continues(last.message, next.message),
    },
  });

  return async (message, ids, name) => {
    if (message.group_id || SILENT_TYPES.includes(message.type)) return;
    const sender = await people.identify(ids, name);
    if (!sender || !(await channel.admit(sender))) return;
    if (!message.edit && !message.revoke)
      await people.remember(sender, ids, { id: message.id, at: message.timestamp * 1000 });
    await inbox.add({ id: message.id, session: sender.session, item: { sender, message } });
  };
}
