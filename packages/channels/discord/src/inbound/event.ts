import {
  type Burst,
  downloadAll,
  type OutgoingEvent,
  PermanentError,
  type Sender,
} from "@hooman/channel-protocol/server";
import type { APIMessage } from "discord-api-types/v10";
import { TO_READ } from "../api/permissions.ts";
import { contentOf, filesOf, isForward, summaryOf } from "../messages/content.ts";
import { downloadFile } from "../messages/files.ts";
import type { Services } from "../services.ts";
import { linkTo, type Place } from "../session.ts";
import { timeOf } from "../snowflake.ts";

const MOST_EARLIER = { thread: 50, channel: 10 };
const CONTEXT_TRIES = 3;
const TOGETHER_MS = 3000;
const EMPTY =
  "[Discord shows nothing of this message. If the bot lacks the Message Content intent, the person has to mention it.]";

/** A message that is meant for the agent, without the mention that it starts with. */
export interface Received {
  readonly message: APIMessage;
  readonly place: Place;
  readonly sender: Sender;
  /** Others may have written before it, unheard. */
  readonly hasContext: boolean;
  readonly deleted?: boolean;
}

export function metaOf({
  user,
  session,
  thread,
  private: isPrivate,
  sentAt,
}: Sender): Pick<OutgoingEvent, "meta" | "private" | "sentAt"> {
  return { meta: { user, session, thread }, private: isPrivate, sentAt };
}

/** The apps send a forward and the comment on it as two messages. */
export function isCommentOn(message: APIMessage, previous: APIMessage): boolean {
  return (
    isForward(previous) &&
    previous.author.id === message.author.id &&
    timeOf(message.id) - timeOf(previous.id) < TOGETHER_MS
  );
}

/** Looks up the files and the context of one action. `failures` says how often that has been tried. */
export async function eventOf(
  services: Services,
  burst: Burst<Received>,
  failures: number,
): Promise<Omit<OutgoingEvent, "id">> {
  const [{ message, place, sender, hasContext }] = burst;
  const { id: me } = await services.directory.self();
  const earlier = hasContext ? await earlierMessages(services, burst[0], failures) : [];
  const messages = burst.flatMap((each) => (each.deleted ? [] : each.message));
  // In a server, only the comment on a forward can mention the bot.
  const last = earlier?.at(-1);
  if (last && isCommentOn(message, last)) messages.unshift(...(earlier?.splice(-1) ?? []));
  const quoted = message.referenced_message;
  // Our own files are not worth fetching back.
  const withFiles = quoted && quoted.author.id !== me ? [...messages, quoted] : messages;
  const files = withFiles.flatMap((each) => filesOf(each).map((file) => ({ message: each, file })));
  const { paths, notes } = await downloadAll(files, failures, (each) =>
    downloadFile(services, each.message, each.file),
  );
  const parts = messages.map(
    (each, index) => (index > 0 && !isForward(each) ? "\nThe sender adds: " : "") + contentOf(each),
  );
  const isReply = message.message_reference && !isForward(message);
  return {
    ...metaOf(sender),
    content: [...parts, ...notes].join("\n").trim() || (paths.length > 0 ? "" : EMPTY),
    attachments: paths,
    link: linkTo(place, message.id),
    event: {
      chat_id: place.session,
      chat_title: place.name,
      message_id: message.id,
      user_name: sender.name,
      reply_to: quoted
        ? summaryOf(quoted)
        : isReply
          ? "A message that is deleted or out of reach."
          : undefined,
      earlier_messages:
        earlier?.length === 0 ? undefined : (earlier?.map(summaryOf) ?? "They could not be read."),
    },
  };
}

/** What the sender sees above their message, oldest first. Nothing, if Discord will not give it. */
async function earlierMessages(
  services: Services,
  { message, place, sender }: Received,
  failures: number,
): Promise<APIMessage[] | undefined> {
  const { rest, permissions, directory, channel } = services;
  try {
    const limit = MOST_EARLIER[place.thread ? "thread" : "channel"];
    const page = await rest.get<APIMessage[]>(`/channels/${place.id}/messages`, {
      before: message.id,
      limit,
    });
    // In a channel, the agent has had what came before its last answer.
    const { id: me } = await directory.self();
    const answer = place.thread ? -1 : page.findIndex(({ author }) => author.id === me);
    const unheard = answer === -1 ? page : page.slice(0, answer);
    // A server can hide a channel's past from people whom it lets write there.
    return unheard.length > 0 && (await permissions.has(place, TO_READ, sender.user))
      ? unheard.toReversed()
      : [];
  } catch (error) {
    if (!(error instanceof PermanentError) && failures < CONTEXT_TRIES) throw error;
    channel.log(error);
    return undefined;
  }
}
