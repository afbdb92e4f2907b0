import {
  type Channel,
  downloadAll,
  type OutgoingEvent,
  PermanentError,
} from "@hooman/channel-protocol/server";
import type { SlackApi } from "../api.ts";
import { contentOf, filesOf } from "../messages/content.ts";
import { downloadFile } from "../messages/files.ts";
import type { Reader } from "../messages/reader.ts";
import { type Message, messageSchema } from "../messages/schema.ts";
import { linkTo, millisecondsOf } from "../session.ts";

const MOST_EARLIER = 50;
const CONTEXT_TRIES = 3;
/** Of a thread's earlier files, the latest small ones come along. `get_file` fetches any other. */
const MOST_EARLIER_FILES = 5;
const LARGEST_EARLIER_FILE = 20 * 2 ** 20;

/** A message that is meant for the agent. */
export interface Received {
  readonly channel: string;
  readonly meta: { readonly user: string; readonly session: string; readonly thread?: string };
  readonly message: Message;
  /** What its author wrote, without the mention that it starts with. */
  readonly body?: string;
  /** It brings the bot into a thread that began without it. */
  readonly joins: boolean;
}

export interface Services {
  readonly channel: Channel;
  readonly api: SlackApi;
  readonly reader: Reader;
}

/** Looks up a message's names, files and thread. `failures` says how often that has been tried. */
export async function eventOf(
  services: Services,
  received: Received,
  failures: number,
): Promise<Omit<OutgoingEvent, "id">> {
  const { channel, api, reader } = services;
  const { meta, message, body, joins } = received;
  const earlier = joins ? await earlierMessages(services, received, failures) : [];
  const earlierFiles = (earlier ?? [])
    .flatMap(filesOf)
    .filter(({ size = 0 }) => size <= LARGEST_EARLIER_FILE);
  const files = [...filesOf(message), ...earlierFiles.slice(-MOST_EARLIER_FILES)];
  const { paths, notes } = await downloadAll(files, failures, (file) => downloadFile(channel, api, file));
  const context = earlier ? await reader.summaries(earlier) : "They could not be read.";
  return {
    content: [await reader.readable(contentOf(message, body)), ...notes].join("\n").trim(),
    meta,
    attachments: paths,
    link: linkTo(received.channel, message.ts, meta.thread),
    private: received.channel.startsWith("D"),
    ...(message.bot_id && { automated: true }),
    sentAt: millisecondsOf(message.ts),
    event: {
      ts: message.ts,
      user_name: await reader.authorOf(message),
      earlier_messages: joins ? context : undefined,
    },
  };
}

/** A thread's first message and its latest before this one. Nothing, if Slack will not give them. */
async function earlierMessages(
  services: Services,
  { channel, message }: Received,
  failures: number,
): Promise<Message[] | undefined> {
  const messages: Message[] = [];
  const args = { channel, ts: message.thread_ts, latest: message.ts };
  try {
    for await (const each of services.api.all("conversations.replies", args, "messages", messageSchema)) {
      // Slack repeats the thread's first message on every page.
      if (each.ts !== message.ts && each.ts !== messages[0]?.ts) messages.push(each);
      if (messages.length > MOST_EARLIER) messages.splice(1, 1);
    }
    return messages;
  } catch (error) {
    if (!(error instanceof PermanentError) && failures < CONTEXT_TRIES) throw error;
    services.channel.log(error);
    return undefined;
  }
}
