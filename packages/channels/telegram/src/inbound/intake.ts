import {
  type Burst,
  type Channel,
  markEdit,
  PRESS_REFUSALS,
  RecentMessages,
  type Sender,
} from "@hooman/channel-protocol/server";
import type { CallbackQuery, Message, MessageGenerationStopped, Update, User } from "grammy/types";
import type { Bot } from "../api/bot.ts";
import type { Migrations } from "../api/migrations.ts";
import { senderOf } from "../session.ts";
import { addressesBot, isForAnotherBot } from "./addressing.ts";
import { continues, waitAfter } from "./bursts.ts";
import { contentOf, eventOf } from "./event.ts";
import { filesOf, isNotice, linksOf, textOf } from "./message.ts";

/** How long `RecentMessages` remembers. Of an older message we cannot tell whether the agent has had it. */
const REMEMBERED_SECONDS = 2 * 24 * 60 * 60;

interface Item {
  readonly message: Message;
  readonly sender: Sender;
  readonly me: User;
  /** Set if `message` is an edited version: the id of the update that brought it. */
  readonly edit?: number;
}

/** Stores what admitted people send, and then makes an event of each of their actions. */
export class Intake {
  readonly #channel: Channel;
  readonly #bot: Bot;
  readonly #migrations: Migrations;
  readonly #recent: RecentMessages<Message>;
  readonly #inbox: { add(entry: { id: string; session: string; item: Item }): Promise<void> };

  constructor(channel: Channel, bot: Bot, migrations: Migrations) {
    this.#channel = channel;
    this.#bot = bot;
    this.#migrations = migrations;
    this.#recent = new RecentMessages(channel.records, (message) => this.#idOf(message));
    this.#inbox = channel.inbox<Item>({
      burst: {
        waitMs: ({ message, edit }) => (edit === undefined ? waitAfter(message) : 0),
        joins: (last, next) => next.edit === undefined && continues(last.message, next.message),
      },
      handle: (items, failures) =>
        items[0].edit === undefined ? this.#emit(items, failures) : this.#emitEdit(items[0], failures),
    });
  }

  /** When this resolves, the update may be confirmed. */
  async receive(update: Update, me: User): Promise<void> {
    const { update_id, edited_message: edited, callback_query: query, message = edited } = update;
    if (query) return this.#press(query);
    if (update.stopped_message_generation)
      return this.#stop(update_id, update.stopped_message_generation, me);
    if (!message?.from) return;
    if (message.migrate_to_chat_id) return this.#migrations.note(message.chat.id, message.migrate_to_chat_id);
    if (message.migrate_from_chat_id)
      return this.#migrations.note(message.migrate_from_chat_id, message.chat.id);
    // With `sender_chat`, a channel or an anonymous admin wrote, and `from` is a stand-in that all of them share.
    if (message.from.is_bot || message.sender_chat || isNotice(message) || isForAnotherBot(message, me))
      return;
    // Every move of a live location is an edit.
    if (edited?.location) return;
    const id = edited ? `${this.#idOf(message)}:${update_id}` : this.#idOf(message);
    await this.#store(id, message.from, { message, me, edit: edited && update_id });
  }

  async #store(id: string, from: User, item: Omit<Item, "sender">): Promise<void> {
    const sender = senderOf(from, item.message, this.#migrations);
    if (await this.#channel.admit(sender))
      await this.#inbox.add({ id, session: sender.session, item: { ...item, sender } });
  }

  async #emit(items: Burst<Item>, failures: number): Promise<void> {
    const [{ message, sender, me }] = items;
    const action = { messages: items.map((item) => item.message) as Burst<Message>, sender, me };
    // An answer need not address the bot, and a file that it quotes is not part of it.
    const typed = action.messages.every(({ text, rich_message }) => text ?? rich_message);
    if (typed && (await this.#channel.answer(contentOf(action), { ...sender, sentAt: message.date * 1000 })))
      return;
    if (!(await this.#isHeard(items))) return;
    const event = await eventOf(this.#channel, this.#bot, action, failures);
    await this.#channel.emit({ id: this.#idOf(message), ...event });
    await this.#recent.remember(action.messages);
  }

  async #emitEdit(item: Item, failures: number): Promise<void> {
    const { message, sender, me, edit } = item;
    const { burst: messages, previous } = await this.#recent.revise(message);
    // Telegram also reports changes that a bot cannot see, such as a reaction.
    if (previous ? fingerprint(previous) === fingerprint(message) : !message.edit_date) return;
    if (!previous && !sender.private) {
      if (!(await this.#isHeard([item]))) return;
      // The edit has added the mention, so the message is new to the agent.
      const isNew = (message.edit_date ?? 0) - message.date < REMEMBERED_SECONDS && addressesBot(message, me);
      if (isNew) return this.#emit([item], failures);
    }
    const event = await eventOf(this.#channel, this.#bot, { messages, sender, me }, failures);
    const content = previous ? event.content : markEdit(event.content);
    const replaces = this.#idOf(messages[0]);
    await this.#channel.emit({ id: `${replaces}:${edit}`, replaces, ...event, content });
    await this.#recent.remember(messages);
  }

  /** In a group the bot hears what addresses it, and everything in a topic where something once has. */
  async #isHeard(items: Burst<Item>): Promise<boolean> {
    const { records } = this.#channel;
    const [{ sender }] = items;
    if (sender.private) return true;
    const key = `joined/${sender.session}`;
    if (sender.thread && (await records.get(key))) return true;
    const addressed = items.some(({ message, me }) => addressesBot(message, me));
    if (addressed && sender.thread) await records.write({ [key]: true });
    return addressed;
  }

  /** The stop button of a draft stands for `/stop`. Drafts are only in private chats, whose id is the person's. */
  async #stop(
    updateId: number,
    { chat, message_thread_id }: MessageGenerationStopped,
    me: User,
  ): Promise<void> {
    const from = { id: chat.id, first_name: chat.first_name, is_bot: false };
    const topic = message_thread_id ? { message_thread_id, is_topic_message: true } : {};
    // It has no message, so it gets an id that no message has.
    const message = { message_id: -updateId, date: 0, chat, from, text: "/stop", ...topic };
    await this.#store(this.#idOf(message), from, { message, me });
  }

  async #press({ id, data, from, message }: CallbackQuery): Promise<void> {
    const outcome =
      data && message ? await this.#channel.press(data, senderOf(from, message, this.#migrations)) : "closed";
    // This only stops the button's spinner, and Telegram refuses it for an old press.
    this.#bot.api
      .answerCallbackQuery(id, { text: PRESS_REFUSALS[outcome] })
      .catch((error) => this.#channel.log(error));
  }

  #idOf({ chat, message_id }: Message): string {
    return `${this.#bot.id}:${chat.id}:${message_id}`;
  }
}

/** A file's id changes between updates, so files are compared by name and size. */
function fingerprint(message: Message): string {
  const files = filesOf(message).map(({ name, size }) => [name, size]);
  return JSON.stringify([textOf(message), linksOf(message), files]);
}
