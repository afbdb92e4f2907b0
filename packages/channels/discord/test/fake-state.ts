import { PermissionFlagsBits as Bits } from "discord-api-types/v10";
import { vi } from "vitest";
import { FakeApi, type Json } from "../../../channel-protocol/test/fake-api.ts";
import { FakeGateway } from "./fake-gateway.ts";
import { checkSchema } from "./openapi.ts";
import * as world from "./world.ts";

const { ANN, BOB, BOT, EVE, GUILD } = world;

/** What is on the fake Discord, and what people do there. */
export abstract class FakeState extends FakeApi {
  readonly gateway = new FakeGateway(this.server);
  readonly people: Json[] = [ANN, BOB, EVE, BOT];
  readonly channels: Json[] = world.channels();
  /** Oldest first. */
  messages: Json[] = [];
  readonly threadMembers = new Map<string, string[]>();
  readonly interactions: Json[] = [];
  protected readonly files = new Map<string, string | Uint8Array>();
  /** How far Discord's clock is ahead. */
  aheadMs = 0;
  /** Changing it lets the addresses of all files expire. */
  signature = "a";
  #lastId = 0n;

  /** The bot's messages that are still there. */
  get sent(): Json[] {
    return this.messages.filter(({ author }) => author.id === BOT.id);
  }

  now(): number {
    return Date.now() + this.aheadMs;
  }

  newId(): string {
    const id = BigInt(this.now() - Date.UTC(2015, 0)) << 22n;
    this.#lastId = id > this.#lastId ? id : this.#lastId + 1n;
    return `${this.#lastId}`;
  }

  channel(id: string): Json {
    return this.channels.find((each) => each.id === id);
  }

  direct(person: Json): string {
    const known = this.channels.find(({ recipients }) => recipients?.[0].id === person.id);
    if (!known) this.channels.push({ id: this.newId(), type: 1, flags: 0, recipients: [person] });
    return (known ?? this.channels.at(-1)).id;
  }

  /** With `members` it is private. */
  thread(parent: string, members?: Json[]): string {
    const thread = world.thread(this.newId(), parent, members ? 12 : 11);
    this.channels.push(thread);
    if (members)
      this.threadMembers.set(
        thread.id,
        [BOT, ...members].map(({ id }) => id),
      );
    return thread.id;
  }

  deny(channel: string, who: Json, ...names: (keyof typeof Bits)[]): void {
    const deny = names.reduce((all, name) => all | Bits[name], 0n);
    const target = this.channel(channel);
    target.permission_overwrites = [
      ...target.permission_overwrites.filter(({ id }) => id !== who.id),
      world.overwrite(who.id, { deny }),
    ];
  }

  file(filename: string, content: string | Uint8Array, more = {}): Json {
    const id = this.newId();
    this.files.set(id, content);
    const url = `${this.url}/attachments/${id}?hm=${this.signature}`;
    return { id, filename, size: content.length, url, proxy_url: url, ...more };
  }

  /** Someone writes, by default Ann in private. */
  write(content: string, { author = ANN, channel = this.direct(author), ...more }: Json = {}): Json {
    const message = {
      ...{ id: this.newId(), channel_id: channel, author, type: 0, flags: 0, pinned: false, tts: false },
      ...{ timestamp: new Date(this.now()).toISOString(), edited_timestamp: null, mention_everyone: false },
      ...{ attachments: [], embeds: [], components: [], ...this.#text(content), ...more },
    };
    this.messages.push(message);
    this.channel(channel).last_message_id = message.id;
    return this.announce("MESSAGE_CREATE", message);
  }

  mention(text: string, more: Json = {}): Json {
    return this.write(`<@${BOT.id}> ${text}`, { channel: world.GENERAL, ...more });
  }

  reply(to: Json, content: string, more: Json = {}): Json {
    const message_reference = { type: 0, channel_id: to.channel_id, message_id: to.id };
    const { referenced_message: _, ...referenced_message } = to;
    return this.write(content, {
      type: 19,
      channel: to.channel_id,
      message_reference,
      referenced_message,
      ...more,
    });
  }

  forward(content: string, { attachments = [], ...more }: Json = {}): Json {
    const times = { timestamp: new Date().toISOString(), edited_timestamp: null };
    const message = {
      type: 0,
      flags: 0,
      attachments,
      embeds: [],
      components: [],
      ...times,
      ...this.#text(content),
    };
    const message_reference = { type: 1, channel_id: world.STAFF, message_id: "1" };
    return this.write("", { message_reference, message_snapshots: [{ message }], flags: 1 << 14, ...more });
  }

  edit(message: Json, content: string, more: Json = {}): Json {
    const time = Math.max(this.now(), Date.parse(message.edited_timestamp ?? message.timestamp) + 1);
    Object.assign(message, this.#text(content), { edited_timestamp: new Date(time).toISOString() }, more);
    return this.announce("MESSAGE_UPDATE", message);
  }

  delete({ id, channel_id }: Json): void {
    this.messages = this.messages.filter((each) => each.id !== id);
    this.gateway.dispatch("MESSAGE_DELETE", { id, channel_id, guild_id: this.channel(channel_id).guild_id });
  }

  announce(event: string, message: Json): Json {
    checkSchema("MessageResponse", message);
    const { guild_id, type } = this.channel(message.channel_id);
    const { user: _, ...member } = world.member(message.author);
    if (this.botMay(message.channel_id, Bits.ViewChannel))
      this.gateway.dispatch(event, { ...message, channel_type: type, ...(guild_id && { guild_id, member }) });
    return message;
  }

  press(message: Json, label: string, person = ANN): Json {
    const { custom_id } = message.components
      .flatMap((row) => row.components)
      .find((each) => each.label === label);
    return this.#interact(3, { custom_id, component_type: 2 }, person, message.channel_id);
  }

  command(name: string, { value, author = ANN, channel = this.direct(author) }: Json = {}): Json {
    const options = value && [{ name: "name", type: 3, value }];
    return this.#interact(2, { id: this.newId(), name, type: 1, options }, author, channel);
  }

  /** Waits for a message of the bot's that holds this text. */
  posted(text: string): Promise<Json> {
    const find = () =>
      this.sent.find(({ content }) => content.includes(text)) ??
      Promise.reject(new Error(`No post has "${text}".`));
    return vi.waitFor(find, { timeout: 20_000, interval: 10 });
  }

  /** The fake's roles give everyone the usual permissions, so only overwrites take one away. */
  protected botMay(id: string, permission: bigint): boolean {
    const { parent_id = id } = this.channel(id);
    const overwrites = this.channel(parent_id).permission_overwrites ?? [];
    const nearest = [BOT.id, world.BOT_ROLE, GUILD]
      .map((who) => overwrites.find((each) => each.id === who))
      .find((each) => each && (BigInt(each.allow) | BigInt(each.deny)) & permission);
    return !(nearest && BigInt(nearest.deny) & permission);
  }

  #interact(type: number, data: Json, person: Json, channel_id: string): Json {
    const channel = this.channel(channel_id);
    const who = channel.guild_id ? { guild_id: GUILD, member: world.member(person) } : { user: person };
    const id = this.newId();
    const interaction = {
      id,
      application_id: BOT.id,
      type,
      data,
      token: `token${id}`,
      version: 1,
      channel,
      channel_id,
      ...who,
    };
    this.gateway.dispatch("INTERACTION_CREATE", interaction);
    this.interactions.push({ ...interaction, at: performance.now(), responses: [] });
    return this.interactions.at(-1);
  }

  #text(content: string): Json {
    const mentions = this.people.filter(({ id }) => content.includes(`<@${id}>`));
    return { content, mentions, mention_roles: Array.from(content.matchAll(/<@&(\d+)>/g), ([, id]) => id) };
  }
}
