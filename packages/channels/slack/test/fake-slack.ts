import assert from "node:assert";
import { randomUUID } from "node:crypto";
import { onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { FakeApi } from "../../../channel-protocol/test/fake-api.ts";
import { type Blocks, blocksSchema, shownText } from "./blocks.ts";

export interface FakeMessage {
  channel: string;
  ts: string;
  text: string;
  user?: string;
  thread_ts?: string;
  bot_id?: string;
  subtype?: string;
  blocks?: Blocks;
  files?: object[];
  edited?: { ts: string };
  reactions?: { name: string; count: number }[];
}

type Arguments = Record<string, string>;

const BOT = { user: "UBOT", bot_id: "BBOT" };
const TOKENS = { bot: "xoxb-dummy-bot-token", app: "xapp-dummy-app-token" };
const NAMES: Arguments = { UADA: "Ada", UBOB: "Bob", UEVE: "Eve", UBOT: "Hooman" };
const CHANNELS = [
  { id: "CGENERAL", name: "general" },
  { id: "COPS", name: "ops", is_private: true },
  { id: "DADA", is_im: true, user: "UADA" },
  { id: "DEVE", is_im: true, user: "UEVE" },
];
/** Slack may give fewer results than `limit` asks for, and this one always does. */
const PAGE = 3;

/** Slack's Web API and Socket Mode, for a workspace of Ada, Bob, Eve and our bot. */
export class FakeSlack extends FakeApi {
  readonly messages: FakeMessage[] = [];
  readonly files = new Map<string, { name: string; content: string }>();
  /** The envelopes that were acknowledged. */
  readonly acked = new Set<string>();
  readonly members: Record<string, string[]> = { CGENERAL: Object.keys(NAMES), COPS: ["UADA", "UBOT"] };
  /** The users who are Slack's own guests. */
  readonly guests: string[] = [];
  /** If set, the app is installed for an Enterprise Grid organisation, in which people also have a W… id. */
  workspaces?: string[];
  readonly #sockets = new WebSocketServer({ server: this.server });
  #clock = 0;

  override start(): Promise<this> {
    this.#sockets.on("connection", (socket) => {
      socket.on("message", (data) => this.acked.add(JSON.parse(String(data)).envelope_id));
      socket.on("error", () => socket.terminate());
      socket.send(JSON.stringify({ type: "hello" }));
    });
    onTestFinished(() => this.hangUp());
    return super.start();
  }

  get env(): Arguments {
    return {
      SLACK_BOT_TOKEN: TOKENS.bot,
      SLACK_APP_TOKEN: TOKENS.app,
      SLACK_API_URL: `${this.url}/api`,
      SLACK_ALLOW: "UADA,UBOB",
    };
  }

  get connected(): boolean {
    return this.#sockets.clients.size > 0;
  }

  /** Our bot's messages as they now stand. */
  get posts(): (FakeMessage & { shown: string })[] {
    return this.messages
      .filter((message) => message.bot_id === BOT.bot_id)
      .map((message) => ({ ...message, shown: shownText(message.blocks ?? []) }));
  }

  hangUp(): void {
    for (const socket of this.#sockets.clients) socket.terminate();
  }

  /** Adds a message to the history without telling the app. By default it is Ada's, in her DM. */
  write(text: string, fields: Partial<FakeMessage> = {}): FakeMessage {
    const message = { channel: "DADA", user: "UADA", ts: this.#nextTs(), text, ...fields };
    this.messages.push(message);
    return message;
  }

  /** Writes a message and sends its events: a mention in a channel makes two. */
  say(text: string, fields: Partial<FakeMessage> = {}): FakeMessage & { envelope: string } {
    const message = this.write(text, fields);
    if (text.includes("<@UBOT>") && !message.channel.startsWith("D")) this.deliver(message, 0, "app_mention");
    return { ...message, envelope: this.deliver(message) };
  }

  /** Changes a message. Slack marks it as edited only if its author changed the text. */
  edit(ts: string, fields: Partial<FakeMessage>): void {
    const message = this.messages.find((each) => each.ts === ts) as FakeMessage;
    const previous_message = { ...message };
    Object.assign(message, fields, fields.text && { edited: { ts: this.#nextTs() } });
    this.#change(message, { subtype: "message_changed", message, previous_message });
  }

  remove(ts: string): void {
    const [previous_message] = this.messages.splice(
      this.messages.findIndex((each) => each.ts === ts),
      1,
    );
    this.#change(previous_message, { subtype: "message_deleted", deleted_ts: ts, previous_message });
  }

  #change({ channel }: FakeMessage, fields: object): void {
    this.deliver({ channel, ts: this.#nextTs(), hidden: true, ...fields });
  }

  #nextTs(): string {
    this.#clock = Math.max(this.#clock + 1, Date.now() * 1000);
    return String(this.#clock).replace(/\d{6}$/, ".$&");
  }

  deliver(message: FakeMessage, retry_attempt = 0, type = "message"): string {
    const event = { type, ...message, channel_type: message.channel.startsWith("D") ? "im" : "channel" };
    return this.#send({ type: "events_api", retry_attempt, payload: { type: "event_callback", event } });
  }

  tap(message: FakeMessage, label: RegExp, user = "UADA"): string {
    const buttons = message.blocks?.flatMap((block) => (block.type === "actions" ? block.elements : []));
    const button = buttons?.find((each) => label.test(each.text.text));
    assert(button, `no button is labelled ${label}`);
    const payload = { type: "block_actions", user: { id: user }, channel: { id: message.channel }, message };
    return this.#send({ type: "interactive", payload: { ...payload, actions: [button] } });
  }

  /** A file as a message carries it. */
  share(name: string, content: string): object {
    const id = `F${this.files.size}`;
    this.files.set(id, { name, content });
    return { id, name, size: content.length, url_private_download: `${this.url}/files/${id}` };
  }

  #send(envelope: object): string {
    const envelope_id = randomUUID();
    [...this.#sockets.clients].at(-1)?.send(JSON.stringify({ envelope_id, ...envelope }));
    return envelope_id;
  }

  protected async answer(request: Request): Promise<Response> {
    const [, area, name = ""] = new URL(request.url).pathname.split("/");
    const token = name === "apps.connections.open" ? TOKENS.app : TOKENS.bot;
    const authorized = request.headers.get("authorization") === `Bearer ${token}`;
    const file = this.files.get(name);
    if (area === "files") {
      const signIn = new Response("<html>Sign in</html>", { headers: { "content-type": "text/html" } });
      return authorized ? new Response(file?.content) : signIn;
    }
    if (area === "upload" && file) {
      const multipart = request.headers.get("content-type")?.startsWith("multipart/");
      file.content = await (multipart ? ((await request.formData()).get("body") as File) : request).text();
      return new Response("OK");
    }
    const args = Object.fromEntries(new URLSearchParams(await request.text()));
    if (
      name === "chat.update" &&
      this.callsTo(/chat\.update/).filter(({ at }) => at > Date.now() - 60_000).length > 50
    )
      return new Response("", { status: 429, headers: { "retry-after": "38" } });
    const result = authorized ? this.#call(name, args) : "invalid_auth";
    return Response.json(typeof result === "string" ? { ok: false, error: result } : { ok: true, ...result });
  }

  /** Returns a result, or the name of an error. */
  #call(method: string, args: Arguments): object | string {
    const directOf = (user?: string) => CHANNELS.find((each) => each.user === user && each.is_im)?.id;
    // Only this method takes a user's id in place of a channel's.
    const channel =
      (method === "chat.postMessage" && directOf(args.channel)) || (args.channel ?? args.channel_id);
    if (channel && !CHANNELS.some(({ id }) => id === channel)) return "channel_not_found";
    const here = this.messages.filter((message) => message.channel === channel);
    const target = here.find((message) => message.ts === (args.ts ?? args.timestamp));
    const inRange = ({ ts }: FakeMessage) => ts > (args.oldest ?? "") && ts < (args.latest ?? "9");
    const stored = ({ channel: _, ...message }: FakeMessage) => {
      const latest_reply = here.findLast((reply) => reply.thread_ts === message.ts)?.ts;
      return { type: "message", ...message, ...(latest_reply && { latest_reply, thread_ts: message.ts }) };
    };
    const user = (id = "") => ({
      ...{ id, name: NAMES[id]?.toLowerCase(), real_name: NAMES[id], team_id: "T1" },
      is_restricted: this.guests.includes(id),
      enterprise_user: this.workspaces && { id: id.replace("U", "W"), enterprise_id: "E1" },
    });
    const grid = this.workspaces && { enterprise_id: "E1", is_enterprise_install: true };
    if (grid && /^users\.(list|conversations)$/.test(method) && !args.team_id) return "missing_argument";
    switch (method) {
      case "auth.test":
        return {
          user_id: BOT.user,
          bot_id: BOT.bot_id,
          user: "hooman",
          team: "Acme",
          team_id: "T1",
          ...grid,
        };
      case "auth.teams.list":
        return page("teams", this.workspaces?.map((id) => ({ id })) ?? [], args);
      case "conversations.info":
        return { channel: CHANNELS.find(({ id }) => id === channel) };
      case "files.info": {
        const file = { id: args.file, name: this.files.get(args.file)?.name };
        return file.name
          ? { file: { ...file, url_private: `${this.url}/files/${file.id}` } }
          : "file_not_found";
      }
      case "apps.connections.open":
        return { url: this.url.replace("http", "ws") };
      case "chat.postMessage":
        return this.#post({ channel, thread_ts: args.thread_ts, ...content(args) });
      case "chat.postEphemeral":
        assert(args.user && content(args));
        return {};
      case "chat.update":
      case "chat.delete":
        if (!target) return "message_not_found";
        if (target.bot_id !== BOT.bot_id) return `cant_${method.slice(5)}_message`;
        if (method === "chat.update") return Object.assign(target, content(args));
        this.messages.splice(this.messages.indexOf(target), 1);
        return {};
      case "reactions.add":
        if (!target) return "message_not_found";
        if (target.reactions?.some(({ name }) => name === args.name)) return "already_reacted";
        return Object.assign(target, { reactions: [{ name: args.name, count: 1 }] });
      case "conversations.history": {
        const top = here.filter((message) => !message.thread_ts || message.subtype === "thread_broadcast");
        return page("messages", top.filter(inRange).reverse().map(stored), args);
      }
      case "conversations.replies": {
        if (!target) return "thread_not_found";
        const replies = here.filter((message) => message.thread_ts === target.ts && inRange(message));
        return page("messages", [target, ...replies].map(stored), args);
      }
      case "conversations.open":
        return directOf(args.users) ? { channel: { id: directOf(args.users) } } : "user_not_found";
      case "users.conversations":
        return page("channels", CHANNELS, args);
      case "conversations.members":
        return page("members", this.members[channel] ?? [], args);
      case "users.list":
        return page("members", Object.keys(NAMES).map(user), args);
      case "users.info":
        return NAMES[args.user ?? ""] ? { user: user(args.user) } : "user_not_found";
      case "files.getUploadURLExternal": {
        assert(args.filename && Number(args.length) > 0);
        const { id } = this.share(args.filename, "") as { id: string };
        return { file_id: id, upload_url: `${this.url}/upload/${id}` };
      }
      case "files.completeUploadExternal": {
        const files = JSON.parse(args.files ?? "").map(({ id }: Arguments) => ({
          id,
          ...this.files.get(id ?? ""),
        }));
        this.#post({ channel, thread_ts: args.thread_ts, subtype: "file_share", files });
        return { files };
      }
      default:
        throw new Error(`Slack has no method ${method}`);
    }
  }

  /** Slack tells an app about its own posts too. */
  #post(fields: Partial<FakeMessage>): object {
    const { channel, ts } = this.say("", { ...BOT, ...fields });
    return { channel, ts };
  }
}

function content({ text = "", blocks = "[]", link_names, parse }: Arguments): Partial<FakeMessage> {
  assert(text.length > 0 && text.length <= 4000 && text.isWellFormed(), "no_text or msg_too_long");
  assert(!/[<>]/.test(text) && !link_names && parse !== "full", `Slack would parse this text: ${text}`);
  return { text, blocks: blocksSchema.parse(JSON.parse(blocks)) };
}

function page(key: string, items: unknown[], { cursor = "0", limit }: Arguments): object {
  const end = Number(cursor) + Math.min(Number(limit ?? PAGE), PAGE);
  const next_cursor = end < items.length ? String(end) : "";
  return { [key]: items.slice(Number(cursor), end), response_metadata: { next_cursor } };
}
