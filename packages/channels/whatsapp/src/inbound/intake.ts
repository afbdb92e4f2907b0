import { type Channel, downloadAll, PRESS_REFUSALS, type Sender } from "@hooman/channel-protocol/server";
import type { WhatsAppApi } from "../api.ts";
import { MAX_FILE_BYTES, nameFor } from "../outbound/media.ts";
import type { Ids, People } from "../people.ts";
import { choiceOf, type Media, type Message, mediaOf, textOf } from "./message.ts";

/** Nobody expects an answer to these. */
const SILENT_TYPES = ["reaction", "system", "request_welcome", "revoke"];
/** Photos that were sent together arrive one by one, with nothing to say that they belong together. */
const ALBUM_WAIT_MS = 1500;

interface Received {
  readonly sender: Sender;
  readonly message: Message;
}

/** Takes one message, and resolves once it is on disk or is known to be of no interest. */
export type Receive = (message: Message, ids: Ids, name: string | undefined) => Promise<void>;

/** Stores what admitted people write, and then makes events of it. */
export function openIntake(channel: Channel, api: WhatsAppApi, people: People): Receive {
  const isPicture = ({ message }: Received): boolean => message.type === "image" || message.type === "video";
  const download = async ({ id, filename, mime_type }: Media): Promise<string> =>
    channel.download(await api.download(id), {
      name: filename ?? nameFor(mime_type),
      maxBytes: MAX_FILE_BYTES,
    });

  async function handle(burst: [Received, ...Received[]], failures: number): Promise<void> {
    const [{ sender, message }] = burst;
    const meta = { user: sender.user, session: sender.session };
    const sentAt = message.timestamp * 1000;
    const choice = choiceOf(message);
    if (choice !== undefined) {
      const refusal = PRESS_REFUSALS[await channel.press(choice, sender)];
      // A refusal is not worth holding up the person's next message for.
      if (refusal) channel.say(meta, refusal).catch((error) => channel.log(error));
      return;
    }
    const { id: reply_to, forwarded, frequently_forwarded } = message.context ?? {};
    // Marked like this, a forwarded "yes" or "/new" is neither an approval nor a command.
    const lines = [
      (forwarded || frequently_forwarded) && "Forwarded:",
      ...burst.map((received) => textOf(received.message)),
    ];
    const text = lines.filter(Boolean).join("\n");
    if (message.text && (await channel.answer(text, { ...sender, sentAt }))) return;
    const media = burst.flatMap((received) => mediaOf(received.message) ?? []);
    const { paths, notes } = await downloadAll(media, failures, download);
    await channel.emit({
      id: message.id,
      content: [text, ...notes].filter(Boolean).join("\n"),
      meta,
      attachments: paths,
      private: true,
      sentAt,
      event: { message_id: message.id, type: message.type, user_name: sender.name, reply_to },
    });
  }

  const inbox = channel.inbox<Received>({
    handle,
    burst: {
      waitMs: (last) => (isPicture(last) ? ALBUM_WAIT_MS : 0),
      joins: (_last, next) => isPicture(next),
    },
  });

  return async (message, ids, name) => {
    if (message.group_id || SILENT_TYPES.includes(message.type)) return;
    const sender = await people.identify(ids, name);
    if (!sender || !(await channel.admit(sender))) return;
    await people.remember(sender, ids, { id: message.id, at: message.timestamp * 1000 });
    await inbox.add({ id: message.id, session: sender.session, item: { sender, message } });
  };
}
