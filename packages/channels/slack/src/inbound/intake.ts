import { DELETION_NOTE, type InboxEntry, markEdit, RecentMessages } from "@hooman/channel-protocol/server";
import { COMMAND, readCommand } from "../commands.ts";
import type { Directory } from "../directory.ts";
import { bodyOf, filesOf, isNotice } from "../messages/content.ts";
import type { Message, MessageEvent } from "../messages/schema.ts";
import { sessionOf } from "../session.ts";
import { eventOf, type Received, type Services } from "./event.ts";
import type { Threads } from "./threads.ts";

const HEARD_IN = "heard/";

interface Item extends Received {
  /** Set if the message was edited or deleted: the `ts` of that. */
  readonly change?: { readonly ts: string; readonly deleted?: boolean };
}

export interface IntakeOptions extends Services {
  readonly directory: Directory;
  readonly threads: Threads;
  /** The ids of the bots, apps and workflows whose posts are heard. */
  readonly bots: readonly string[];
}

/** Decides which messages are for the agent, stores them, and then makes events of them. */
export class Intake {
  readonly #options: IntakeOptions;
  readonly #recent: RecentMessages<Received>;
  readonly #inbox: { add(entry: InboxEntry<Item>): Promise<void> };

  constructor(options: IntakeOptions) {
    this.#options = options;
    this.#recent = new RecentMessages(options.channel.records, idOf);
    this.#inbox = options.channel.inbox<Item>({ handle: ([item], failures) => this.#emit(item, failures) });
  }

  /** Resolves once the event is on disk, or is known to be of no interest. */
  async receive(event: MessageEvent): Promise<void> {
    const { channel, subtype, message, previous_message: previous } = event;
    // A deleted message that has replies leaves a tombstone behind.
    if (subtype === "message_deleted" || message?.subtype === "tombstone")
      return previous && this.#store(channel, previous, { ts: event.ts, deleted: true });
    if (subtype !== "message_changed") return this.#store(channel, event);
    // Slack also reports a link's preview and a thread's new reply as changes.
    if (!message?.edited || (previous && fingerprint(previous) === fingerprint(message))) return;
    // If the edit has added the mention, the message is new to the agent.
    const isNew = previous !== undefined && !(await this.#addressed(channel, previous));
    await this.#store(channel, message, isNew ? undefined : message.edited);
  }

  /** Takes a message from the history, which has only its latest version. */
  async receiveMissed(channel: string, message: Message, isNew: boolean): Promise<void> {
    if (isNew) await this.#store(channel, message);
    if (message.edited) await this.#store(channel, message, message.edited);
  }

  /** The channels and DMs in which an admitted person has addressed the bot. */
  async channels(): Promise<string[]> {
    return (await this.#options.channel.records.list(HEARD_IN)).map(([key]) => key.slice(HEARD_IN.length));
  }

  async #store(channel: string, message: Message, change?: Item["change"]): Promise<void> {
    const {
      threads,
      channel: { records },
    } = this.#options;
    const received = await this.#addressed(channel, message);
    if (!received || !(message.bot_id || (await this.#admit(received)))) return;
    const { meta, body = "" } = received;
    if (!(await records.get(HEARD_IN + channel))) await records.write({ [HEARD_IN + channel]: true });
    // A mention arrives as two events, and any event may come again, so the id is the message's own.
    const id = change ? `${idOf(received)}:${change.ts}` : idOf(received);
    await this.#inbox.add({ id, session: meta.session, item: { ...received, change } });
    // The agent never sees a command, so the thread's context must wait for the next mention. Under an alert,
    // people talk among themselves until they mention the bot.
    if (meta.thread && !change && !message.bot_id && !COMMAND.test(body))
      await threads.join(meta.session, message.ts);
  }

  /** The message as the agent would get it, if it is meant for the agent. */
  async #addressed(channel: string, message: Message): Promise<Received | undefined> {
    const { ts, thread_ts, bot_id } = message;
    const self = await this.#options.directory.self();
    const user = bot_id ? this.#listedBot(message) : message.user;
    const isOurs = message.user === self.user_id || (bot_id !== undefined && bot_id === self.bot_id);
    if (!user || user === "USLACKBOT" || isOurs || isNotice(message)) return undefined;
    const direct = channel.startsWith("D");
    const isReply = thread_ts !== undefined && thread_ts !== ts;
    const thread = isReply ? thread_ts : direct ? undefined : ts;
    const meta = { user, session: sessionOf(channel, thread), thread };
    const joined = isReply && (await this.#options.threads.joinedBefore(meta.session, ts));
    const written = bodyOf(message);
    const mention = `<@${self.user_id}(?:\\|[^>]*)?>`;
    // Another bot's replies need a mention, or two bots could answer each other without end.
    const unasked = bot_id ? !isReply : direct || joined || message.parent_user_id === self.user_id;
    if (!unasked && !new RegExp(mention).test(written)) return undefined;
    const said = written.replace(new RegExp(`^\\s*${mention}[\\s,:]*(?=\\S)`), "").trim();
    return { channel, meta, message, body: readCommand(said), joins: isReply && !joined };
  }

  #listedBot({ bot_id, app_id, bot_profile, workflow_id, user }: Message): string | undefined {
    const ids = [workflow_id, bot_id, app_id, bot_profile?.app_id, user];
    return this.#options.bots.find((id) => ids.includes(id));
  }

  async #admit({ channel, meta }: Received): Promise<boolean> {
    const { directory } = this.#options;
    const direct = channel.startsWith("D");
    const name = direct ? await directory.nameOf(meta.user) : undefined;
    const aliases = await directory.aliasesOf(meta.user);
    return this.#options.channel.admit({ ...meta, name, aliases, private: direct });
  }

  async #emit({ change, ...received }: Item, failures: number): Promise<void> {
    const { channel } = this.#options;
    const original = idOf(received);
    const previous = change && (await this.#recent.find(original))?.item;
    const ids = change ? { id: `${original}:${change.ts}`, replaces: original } : { id: original };
    if (change?.deleted) {
      const { meta } = received;
      if (previous)
        await channel.emit({
          ...ids,
          meta,
          content: DELETION_NOTE,
          private: received.channel.startsWith("D"),
        });
      return;
    }
    if (previous && fingerprint(previous.message) === fingerprint(received.message)) return;
    const event = await eventOf(this.#options, received, failures);
    // An answer to an approval is not remembered, or deleting it would reach the agent.
    const typed = !change && !event.automated && event.attachments?.length === 0;
    const sender = {
      ...received.meta,
      name: event.event?.user_name as string | undefined,
      sentAt: event.sentAt,
    };
    if (typed && (await channel.answer(event.content, sender))) return;
    await channel.emit({
      ...ids,
      ...event,
      ...(change && !previous && { content: markEdit(event.content) }),
    });
    await this.#recent.remember([received]);
  }
}

function idOf({ channel, message }: Received): string {
  return `${channel}:${message.ts}`;
}

/** A person cannot edit attachments, and Slack adds link previews to them later. An app edits all of its post. */
function fingerprint(message: Message): string {
  const files = filesOf({ ...message, attachments: [] }).map(({ id }) => id);
  return JSON.stringify([bodyOf(message), files, message.bot_id && message.attachments]);
}
