import { type Channel, downloadAll, type InboxEntry, PermanentError } from "@hooman/channel-protocol/server";
import type { SlackApi } from "../api.ts";
import type { Reader } from "../messages/reader.ts";
import { type Message, messageSchema, type SharedFile } from "../messages/schema.ts";
import { MAX_FILE_BYTES } from "../outbound/chat.ts";
import { millisecondsOf, sessionOf } from "../session.ts";
import type { Threads } from "./threads.ts";

/** Every other subtype is an edit, a join or the like. */
const SPOKEN = [undefined, null, "file_share", "thread_broadcast", "me_message"];
/** Slack keeps a leading slash for its own commands, and allows none of those in a thread. */
const COMMAND = /^[!/](stop|new|status|usage|model|help)(?=\s|$)/i;
const HEARD_IN = "heard/";
const MOST_EARLIER = 50;
const CONTEXT_TRIES = 3;

/** A message that is meant for the agent. */
interface Received {
  readonly channel: string;
  readonly meta: { readonly user: string; readonly session: string; readonly thread?: string };
  readonly message: Message;
  /** It brings the bot into a thread that began without it. */
  readonly joins: boolean;
}

/** Decides which messages are for the agent, stores them, and then makes events of them. */
export class Intake {
  readonly #channel: Channel;
  readonly #api: SlackApi;
  readonly #reader: Reader;
  readonly #threads: Threads;
  readonly #inbox: { add(entry: InboxEntry<Received>): Promise<void> };

  constructor(channel: Channel, api: SlackApi, reader: Reader, threads: Threads) {
    this.#channel = channel;
    this.#api = api;
    this.#reader = reader;
    this.#threads = threads;
    this.#inbox = channel.inbox<Received>({
      handle: ([received], failures) => this.#emit(received, failures),
    });
  }

  /** Resolves once the message is on disk, or is known to be of no interest. `bot` is our own user id. */
  async receive(channel: string, message: Message, bot: string): Promise<void> {
    const { user, ts, thread_ts } = message;
    if (!user || message.bot_id || [bot, "USLACKBOT"].includes(user) || !SPOKEN.includes(message.subtype))
      return;
    const direct = channel.startsWith("D");
    const isReply = thread_ts !== undefined && thread_ts !== ts;
    const thread = isReply ? thread_ts : direct ? undefined : ts;
    const meta = { user, session: sessionOf(channel, thread), thread };
    const joined = isReply && (await this.#threads.joinedBefore(meta.session, ts));
    const mention = `<@${bot}(?:\\|[^>]*)?>`;
    if (!(direct || joined || message.parent_user_id === bot || new RegExp(mention).test(message.text)))
      return;
    const name = direct ? await this.#reader.name(user) : undefined;
    if (!(await this.#channel.admit({ ...meta, name, private: direct }))) return;

    const { records } = this.#channel;
    if (!(await records.get(HEARD_IN + channel))) await records.write({ [HEARD_IN + channel]: true });
    const said = message.text.replace(new RegExp(`^\\s*${mention}[\\s,:]*(?=\\S)`), "").trim();
    const text = said.replace(COMMAND, (_, word: string) => `/${word.toLowerCase()}`);
    const item = { channel, meta, message: { ...message, text }, joins: isReply && !joined };
    // A mention arrives as two events, and any event may come again, so the id is the message's own.
    await this.#inbox.add({ id: `${channel}:${ts}`, session: meta.session, item });
    // The agent never sees a command, so the thread's context must wait for the next mention.
    if (thread && !COMMAND.test(said)) await this.#threads.join(meta.session, ts);
  }

  /** The channels and DMs in which an admitted person has addressed the bot. */
  async channels(): Promise<string[]> {
    return (await this.#channel.records.list(HEARD_IN)).map(([key]) => key.slice(HEARD_IN.length));
  }

  async #emit({ channel, meta, message, joins }: Received, failures: number): Promise<void> {
    const earlier = joins ? await this.#earlier(channel, message, failures) : undefined;
    const { paths, notes } = await downloadAll(message.files ?? [], failures, (file) => this.#download(file));
    await this.#channel.emit({
      id: `${channel}:${message.ts}`,
      content: [await this.#reader.text(message), ...notes].join("\n").trim(),
      meta,
      attachments: paths,
      private: channel.startsWith("D"),
      sentAt: millisecondsOf(message.ts),
      event: {
        channel,
        ts: message.ts,
        thread_ts: meta.thread,
        user_name: await this.#reader.name(meta.user),
        earlier_messages: earlier,
      },
    });
  }

  /** A thread's first message and its latest before this one, or else why they are missing. */
  async #earlier(channel: string, { ts, thread_ts }: Message, failures: number): Promise<unknown> {
    const messages: Message[] = [];
    const args = { channel, ts: thread_ts, latest: ts };
    try {
      for await (const each of this.#api.all("conversations.replies", args, "messages", messageSchema)) {
        // Slack repeats the thread's first message on every page.
        if (each.ts !== ts && each.ts !== messages[0]?.ts) messages.push(each);
        if (messages.length > MOST_EARLIER) messages.splice(1, 1);
      }
    } catch (error) {
      if (!(error instanceof PermanentError) && failures < CONTEXT_TRIES) throw error;
      this.#channel.log(error);
      return "They could not be read.";
    }
    return this.#reader.summaries(messages);
  }

  async #download(file: SharedFile): Promise<string> {
    const url = file.url_private_download ?? file.url_private;
    if (!url) throw new PermanentError("Slack gave no address for it.");
    const response = await this.#api.download(url, file.mimetype);
    return this.#channel.download(response, { name: file.name ?? file.id, maxBytes: MAX_FILE_BYTES });
  }
}
