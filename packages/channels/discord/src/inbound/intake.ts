import {
  type Burst,
  DELETION_NOTE,
  type InboxEntry,
  markEdit,
  noteRecent,
  RecentMessages,
  readRecent,
  type Sender,
} from "@hooman/channel-protocol/server";
import type { APIMessage } from "discord-api-types/v10";
import { ignoreRefusal } from "../api/rest.ts";
import { contentOf, filesOf, isForward } from "../messages/content.ts";
import type { Services } from "../services.ts";
import type { Place } from "../session.ts";
import { isAfter, timeOf } from "../snowflake.ts";
import { addressesIn, isFromPerson, senderOf, withoutAddress } from "./addressing.ts";
import type { Backlog } from "./backlog.ts";
import { eventOf, isCommentOn, metaOf, type Received } from "./event.ts";
import type { Command } from "./interactions.ts";

const HOUR_MS = 60 * 60_000;
const DAY_MS = 24 * HOUR_MS;
/** After this much silence it takes a mention to bring the bot back into a thread. */
const THREAD_KEPT_MS = 30 * DAY_MS;
/** Longer than anything is read back. */
const REFUSAL_KEPT_MS = 8 * DAY_MS;
/** How long `RecentMessages` remembers. Of an older message we cannot tell whether the agent has had it. */
const REMEMBERED_MS = 2 * DAY_MS;
const COMMENT_WAIT_MS = 1000;

/** The gateway adds these to a message. The history does not. */
type Message = APIMessage & { readonly guild_id?: string; readonly member?: { readonly roles: string[] } };

type Item =
  | (Received & { readonly kind: "message" | "edit" })
  | { readonly kind: "command"; readonly id: string; readonly text: string; readonly sender: Sender }
  | { readonly kind: "deletion"; readonly id: string };

/** Decides which messages are for the agent, stores them, and then makes events of them. */
export class Intake {
  readonly #services: Services;
  readonly #recent: RecentMessages<Received>;
  readonly #inbox: { add(entry: InboxEntry<Item>): Promise<void> };

  constructor(services: Services) {
    this.#services = services;
    this.#recent = new RecentMessages(services.channel.records, ({ message }) => message.id);
    this.#inbox = services.channel.inbox<Item>({
      burst: {
        waitMs: (item) => (item.kind === "message" && isForward(item.message) ? COMMENT_WAIT_MS : 0),
        joins: (last, next) =>
          "message" in last && next.kind === "message" && isCommentOn(next.message, last.message),
      },
      handle: (items, failures) => this.#handle(items, failures),
    });
  }

  /** This and the next four resolve once their news is on disk, or is known to be of no interest. */
  async created(message: Message): Promise<void> {
    if (!isFromPerson(message)) return;
    const place = await this.#placeOf(message);
    if (!place || (await this.#store("message", message, place))) return;
    // The answer to an approval or a question need not address the bot.
    const { channel } = this.#services;
    const sender = senderOf(place, message.author, message.member?.roles, timeOf(message.id));
    if (message.attachments.length === 0 && (await channel.knows(sender)))
      await channel.answer(message.content, sender);
  }

  async edited(message: Message): Promise<void> {
    // Discord also reports a link's preview and a pin as updates, with the time of the last real edit if there was one.
    if (!(editedAt(message) > this.#services.rest.clock.now() - HOUR_MS) || !isFromPerson(message)) return;
    const place = await this.#placeOf(message);
    if (place) await this.#store("edit", message, place);
  }

  async deleted(ids: readonly string[]): Promise<void> {
    for (const id of ids) {
      const session = (await this.#note(`heard/${id}`)) as string | undefined;
      if (session) await this.#inbox.add({ id: `${id}:deleted`, session, item: { kind: "deletion", id } });
    }
  }

  command({ id, text, sender }: Command): Promise<void> {
    return this.#inbox.add({ id, session: sender.session, item: { kind: "command", id, text, sender } });
  }

  /** The history has only the latest version of a message. */
  async catchUp(backlog: Backlog, id: string): Promise<void> {
    const place = await this.#services.directory.find(id).catch(ignoreRefusal());
    if (!place) return;
    for await (const message of backlog.messages(place)) {
      if (!isFromPerson(message)) continue;
      if (timeOf(message.id) >= backlog.since) await this.#store("message", message, place);
      if (editedAt(message) >= backlog.since) await this.#store("edit", message, place);
    }
  }

  async #placeOf({ guild_id, channel_id, author }: Message): Promise<Place | undefined> {
    const { directory } = this.#services;
    return guild_id ? directory.find(channel_id) : directory.learn({ id: channel_id, session: author.id });
  }

  /** False if the message does not address the bot. */
  async #store(kind: "message" | "edit", message: Message, place: Place): Promise<boolean> {
    const { channel, directory, setup } = this.#services;
    const threadKey = `thread/${place.id}`;
    const joinedAt = place.thread && ((await this.#note(threadKey)) as string | undefined);
    const joined = joinedAt !== undefined && isAfter(message.id, joinedAt);
    const addresses = await addressesIn(directory, message, place.guild);
    const isMeant = !place.guild || joined || addresses.length > 0;
    // An edit may take the mention away.
    if (!isMeant && !(kind === "edit" && (await this.#note(`heard/${message.id}`)))) return false;
    const sender = await this.#admitted(message, place);
    if (!sender) return true;
    if (place.guild) setup.once(place).catch((error) => channel.log(error));
    else await directory.keepDirect(place);
    const content = withoutAddress(message.content, addresses);
    // The agent never sees a command, so the thread's context must wait for the next mention.
    const isCommand = /^\/\w+(\s|$)/.test(content);
    await channel.records.write({
      ...noteRecent(`heard/${message.id}`, place.session),
      ...(place.thread && !isCommand && noteRecent(threadKey, joinedAt ?? message.id, THREAD_KEPT_MS)),
    });
    const item = {
      kind,
      message: { ...message, content },
      place,
      sender,
      hasContext: !!place.guild && !joined && !isCommand,
    };
    await this.#inbox.add({
      id: kind === "edit" ? editId(message) : message.id,
      session: place.session,
      item,
    });
    return true;
  }

  async #admitted(message: Message, place: Place): Promise<Sender | undefined> {
    const { channel, directory } = this.#services;
    const { id, author } = message;
    // What a stranger wrote may be read back after they have been let in, and must not run then.
    const key = `refused/${author.id}/${place.id}`;
    const refused = (await this.#note(key)) as string | undefined;
    if (refused && !isAfter(id, refused)) return undefined;
    const member = place.guild
      ? (message.member ?? (await directory.member(place.guild, author.id)))
      : undefined;
    const sender = senderOf(place, author, member?.roles, timeOf(id));
    if (await channel.admit(sender)) return sender;
    await channel.records.write(noteRecent(key, id, REFUSAL_KEPT_MS));
    return undefined;
  }

  async #handle([item, ...others]: Burst<Item>, failures: number): Promise<void> {
    const { channel } = this.#services;
    if (item.kind === "command")
      return channel.emit({ id: item.id, content: item.text, ...metaOf(item.sender) });
    if (item.kind === "edit") return this.#emitEdit(item, failures);
    if (item.kind === "deletion") return this.#emitDeletion(item.id, failures);
    const { message, sender } = item;
    const typed = others.length === 0 && message.attachments.length === 0;
    // An answer to an approval is not remembered, or deleting it would reach the agent.
    if (typed && (await channel.answer(message.content, sender))) return;
    const burst: Burst<Received> = [item, ...(others as Received[])];
    await channel.emit({ id: message.id, ...(await eventOf(this.#services, burst, failures)) });
    await this.#recent.remember(burst);
  }

  async #emitEdit(item: Received, failures: number): Promise<void> {
    const { message } = item;
    const { burst, previous } = await this.#recent.revise(item);
    // The history may already have given a later version than the gateway brings.
    if (previous && editedAt(previous.message) >= editedAt(message)) return;
    if (previous && fingerprint(previous.message) === fingerprint(message)) return;
    const event = await eventOf(this.#services, burst, failures);
    // The edit has added the mention, so the message is new to the agent.
    const isNew = !previous && item.hasContext && editedAt(message) - timeOf(message.id) < REMEMBERED_MS;
    const content = previous ? event.content : markEdit(event.content);
    const as = isNew ? { id: message.id } : { id: editId(message), replaces: burst[0].message.id, content };
    await this.#services.channel.emit({ ...event, ...as });
    await this.#recent.remember(burst);
  }

  async #emitDeletion(id: string, failures: number): Promise<void> {
    const found = await this.#recent.find(id);
    if (!found) return;
    // Of a forward and its comment, which were one event, the other may be left.
    const burst = found.burst.map((each) =>
      each === found.item ? { ...each, deleted: true } : each,
    ) as Burst<Received>;
    const event = burst.some(({ deleted }) => !deleted)
      ? await eventOf(this.#services, burst, failures)
      : { content: DELETION_NOTE, ...metaOf(found.item.sender) };
    await this.#services.channel.emit({ ...event, id: `${id}:deleted`, replaces: burst[0].message.id });
    await this.#recent.remember(burst);
  }

  #note(key: string): Promise<unknown> {
    return readRecent(this.#services.channel.records, key);
  }
}

/** Not a number for a message that was never edited. */
function editedAt({ edited_timestamp }: APIMessage): number {
  return Date.parse(edited_timestamp ?? "");
}

function editId(message: APIMessage): string {
  return `${message.id}:${editedAt(message)}`;
}

/** A person cannot edit embeds, which Discord adds for links a moment later. */
function fingerprint(message: APIMessage): string {
  return JSON.stringify([contentOf({ ...message, embeds: [] }), filesOf(message).map(({ id }) => id)]);
}
