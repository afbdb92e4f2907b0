import { PermissionFlagsBits as Bits } from "discord-api-types/v10";
import type { Json } from "../../../channel-protocol/test/fake-api.ts";
import { FakeState } from "./fake-state.ts";
import { checkExchange } from "./openapi.ts";
import { RULES } from "./request-rules.ts";
import * as world from "./world.ts";

const { BOT, GUILD, TOKEN, ANN } = world;
const NONCE_KEPT_MS = 3 * 60_000;

class Refusal {
  readonly status: number;
  readonly body: object;

  constructor(status: number, code: number, message: string, more = {}) {
    this.status = status;
    this.body = { code, message, ...more };
  }
}

function refuse(status: number, code: number, message: string): never {
  throw new Refusal(status, code, message);
}

/** Discord's HTTP API, for the routes that the channel calls. Any other is a fault. */
export class FakeDiscord extends FakeState {
  commands: Json[] = [];
  inGuild = true;
  interactionsEndpoint: string | null = null;
  sessionsLeft = 1000;
  /** How many posts a channel takes in how long. */
  postLimit = { most: 50, perMs: 1000 };
  limited = 0;
  readonly #windows = new Map<string, { used: number; endsAt: number }>();
  readonly #nonces = new Map<string, { at: number; message: Json }>();

  get env(): Record<string, string> {
    return { DISCORD_BOT_TOKEN: TOKEN, DISCORD_API_URL: `${this.url}/api`, DISCORD_ALLOW: ANN.id };
  }

  forgetNonces(): void {
    this.#nonces.clear();
  }

  /** Each has its rule, and gets the request and then the ids in its path. */
  readonly #routes: Record<string, [keyof typeof RULES, (input: Json, ...ids: string[]) => Json]> = {
    "GET /users/@me": ["none", () => ({ ...BOT, mfa_enabled: false, locale: "en-US" })],
    "GET /applications/@me": [
      "none",
      () => world.application(this.gateway.mayReadContent ? 1 << 19 : 0, this.interactionsEndpoint),
    ],
    [`PUT /applications/${BOT.id}/commands`]: ["commands", ({ body }) => this.#register(body)],
    "GET /gateway/bot": [
      "none",
      () => ({
        url: this.url.replace("http", "ws"),
        shards: 1,
        session_start_limit: {
          total: 1000,
          remaining: this.sessionsLeft,
          reset_after: 3_600_000,
          max_concurrency: 1,
        },
      }),
    ],
    "GET /users/@me/guilds": [
      "guilds",
      () =>
        this.inGuild
          ? [
              {
                id: GUILD,
                name: "Acme",
                icon: null,
                banner: null,
                owner: false,
                permissions: "0",
                features: [],
              },
            ]
          : [],
    ],
    "POST /users/@me/channels": [
      "direct",
      ({ body }) =>
        this.channel(
          this.direct(this.#person(body.recipient_id) ?? refuse(400, 50_033, "Invalid Recipient(s)")),
        ),
    ],
    [`GET /guilds/${GUILD}`]: ["none", () => world.guild],
    [`GET /guilds/${GUILD}/members/:id`]: [
      "none",
      (_, id) => world.member(this.#person(id) ?? refuse(404, 10_007, "Unknown Member")),
    ],
    [`GET /guilds/${GUILD}/channels`]: ["none", () => this.channels.filter(({ type }) => type === 0)],
    [`GET /guilds/${GUILD}/threads/active`]: [
      "none",
      () => this.#threads((each) => !each.thread_metadata.archived),
    ],
    "GET /channels/:id/threads/archived/public": ["archived", (_, id) => this.#archived(id, 11)],
    "GET /channels/:id/users/@me/threads/archived/private": ["archived", (_, id) => this.#archived(id, 12)],
    "GET /channels/:id": ["none", (_, id) => this.#visible(id)],
    "GET /channels/:id/thread-members/:id": [
      "none",
      (_, id, user_id) =>
        this.threadMembers.get(id).includes(user_id)
          ? { id, user_id, join_timestamp: new Date().toISOString(), flags: 0 }
          : refuse(404, 10_007, "Unknown Member"),
    ],
    "GET /channels/:id/messages": ["history", ({ query }, id) => this.#history(id, query)],
    "GET /channels/:id/messages/:id": [
      "none",
      (_, ...ids) => this.#signed(this.#message(ids, Bits.ReadMessageHistory)),
    ],
    "POST /channels/:id/messages": ["post", (input, id) => this.#post(id, input)],
    "PATCH /channels/:id/messages/:id": [
      "edit",
      ({ body: { content, components } }, ...ids) => this.edit(this.#own(ids), content, { components }),
    ],
    "DELETE /channels/:id/messages/:id": ["none", (_, ...ids) => this.delete(this.#own(ids))],
    "PUT /channels/:id/messages/:id/reactions/:id/@me": [
      "none",
      (_, ...ids) => void this.#message(ids, Bits.AddReactions),
    ],
    "POST /channels/:id/typing": ["none", (_, id) => void this.#visible(id)],
    "POST /interactions/:id/:id/callback": ["callback", ({ body }, _, token) => this.#respond(token, body)],
    [`POST /webhooks/${BOT.id}/:id`]: ["post", ({ body }, token) => void this.#followUp(token, body)],
    [`PATCH /webhooks/${BOT.id}/:id/messages/@original`]: [
      "edit",
      ({ body }, token) => this.#followUp(token, body),
    ],
  };

  protected override async answer(request: Request): Promise<Response> {
    const { method, headers } = request;
    const { pathname, searchParams } = new URL(request.url);
    if (pathname.startsWith("/attachments/")) {
      if (headers.has("authorization")) throw new Error("The token must not go to the CDN.");
      const content = searchParams.get("hm") === this.signature && this.files.get(pathname.split("/")[2]);
      return content
        ? new Response(content)
        : new Response("This content is no longer available.", { status: 404 });
    }
    const path = pathname.replace(/^\/api\/v10/, "");
    const matchOf = (route: string) =>
      new RegExp(`^${route.replaceAll(":id", "([^/]+)")}$`).exec(`${method} ${path}`);
    const route = Object.keys(this.#routes).find(matchOf);
    if (!route || path === pathname) throw new Error(`Discord has no ${method} ${pathname}.`);
    if (!/^DiscordBot \(.+, .+\)/.test(headers.get("user-agent")))
      throw new Error("Discord blocks this User-Agent.");
    const form = headers.get("content-type")?.startsWith("multipart/") && (await request.formData());
    const body = form
      ? JSON.parse(form.get("payload_json") as string)
      : request.body
        ? await request.json()
        : undefined;
    const upload = form && (form.get("files[0]") as File);
    const file = upload ? { name: upload.name, bytes: await upload.bytes() } : undefined;
    const query = Object.fromEntries(searchParams);
    const [rule, handle] = this.#routes[route];
    RULES[rule].parse(body ?? query);
    const reply = new Headers({ date: new Date(this.now()).toUTCString() });
    let [status, result] = [200, undefined];
    try {
      if (headers.get("authorization") !== `Bot ${TOKEN}`) refuse(401, 0, "401: Unauthorized");
      const ids = matchOf(route).slice(1);
      if (route === "POST /channels/:id/messages") this.#count(ids[0], reply);
      result = handle({ body, query, file }, ...ids);
      if (result === undefined) status = 204;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      [status, result] = [error.status, error.body];
    }
    checkExchange({ method, path, query, body, status, result });
    const init = { status, headers: reply };
    return status === 204 ? new Response(null, init) : Response.json(result, init);
  }

  #count(channel: string, headers: Headers): void {
    const { most, perMs } = this.postLimit;
    const now = performance.now();
    if (!(this.#windows.get(channel)?.endsAt > now))
      this.#windows.set(channel, { used: 0, endsAt: now + perMs });
    const window = this.#windows.get(channel);
    const retry_after = Math.ceil(window.endsAt - now) / 1000;
    const limits = {
      limit: most,
      remaining: Math.max(most - ++window.used, 0),
      "reset-after": retry_after,
      bucket: "posts",
    };
    for (const [name, value] of Object.entries(limits)) headers.set(`x-ratelimit-${name}`, `${value}`);
    if (window.used <= most) return;
    this.limited++;
    headers.set("retry-after", `${Math.ceil(retry_after)}`);
    throw new Refusal(429, 20_028, "You are being rate limited.", { retry_after, global: false });
  }

  #post(
    channel: string,
    { body: { content = "", components = [], flags, nonce, enforce_nonce }, file }: Json,
  ): Json {
    const place = this.#visible(channel);
    this.#visible(channel, place.thread_metadata ? Bits.SendMessagesInThreads : Bits.SendMessages);
    if (file) this.#visible(channel, Bits.AttachFiles);
    if (file?.bytes.length > 10 * 2 ** 20) refuse(413, 40_005, "Request entity too large");
    if (!content && !file) refuse(400, 50_006, "Cannot send an empty message");
    const earlier = enforce_nonce && this.#nonces.get(nonce);
    if (earlier && earlier.at > this.now() - NONCE_KEPT_MS) return earlier.message;
    const attachments = file ? [this.file(file.name, file.bytes)] : [];
    const rows = components.map((row) => ({
      ...row,
      id: 1,
      components: row.components.map((each) => ({ ...each, id: 2 })),
    }));
    const message = this.write(content.trim(), {
      author: BOT,
      channel,
      components: rows,
      flags,
      attachments,
    });
    this.#nonces.set(nonce, { at: this.now(), message });
    return { ...message, nonce };
  }

  /** Newest first, also with `after`, which gives those that follow it directly. */
  #history(id: string, { after = "0", before, limit = 50 }: Json): Json[] {
    this.#visible(id);
    if (!this.botMay(id, Bits.ReadMessageHistory)) return [];
    const within = (each) => BigInt(each.id) > BigInt(after) && (!before || BigInt(each.id) < BigInt(before));
    const all = this.messages.filter((each) => each.channel_id === id && within(each));
    return (after === "0" ? all.slice(-limit) : all.slice(0, limit))
      .reverse()
      .map((each) => this.#signed(each));
  }

  #signed(message: Json): Json {
    return JSON.parse(JSON.stringify(message).replace(/\?hm=\w+/g, `?hm=${this.signature}`));
  }

  #register(commands: Json[]): Json[] {
    this.commands = commands;
    const given = { application_id: BOT.id, version: "1", default_member_permissions: null, type: 1 };
    return commands.map((command) => ({ ...command, ...given, id: this.newId() }));
  }

  #respond(token: string, response: Json): void {
    const { at, type, responses } = this.interactions.find((each) => each.token === token);
    if (responses.length > 0) refuse(400, 40_060, "Interaction has already been acknowledged.");
    if (performance.now() - at > 3000) refuse(404, 10_062, "Unknown interaction");
    if (response.type === 6 && type !== 3) throw new Error("Only a press can be answered with nothing.");
    responses.push(response);
  }

  #followUp(token: string, data: Json): Json {
    const { responses } = this.interactions.find((each) => each.token === token);
    if (responses.length === 0) refuse(404, 10_015, "Unknown Webhook");
    responses.push({ data });
    const empty = {
      mentions: [],
      mention_roles: [],
      attachments: [],
      embeds: [],
      components: [],
      edited_timestamp: null,
    };
    const facts = {
      id: this.newId(),
      channel_id: "1",
      author: BOT,
      type: 20,
      timestamp: new Date().toISOString(),
    };
    return {
      ...empty,
      ...facts,
      content: data.content,
      flags: 64,
      pinned: false,
      tts: false,
      mention_everyone: false,
    };
  }

  #threads(isWanted: (thread: Json) => boolean): Json {
    return {
      threads: this.channels.filter((each) => each.thread_metadata && isWanted(each)),
      members: [],
      has_more: false,
    };
  }

  #archived(id: string, type: number): Json {
    this.#visible(id, Bits.ReadMessageHistory);
    return this.#threads(
      (each) => each.parent_id === id && each.type === type && each.thread_metadata.archived,
    );
  }

  #person(id: string): Json {
    return this.people.find((each) => each.id === id);
  }

  #visible(id: string, permission = Bits.ViewChannel): Json {
    const channel = this.channel(id) ?? refuse(404, 10_003, "Unknown Channel");
    if (!this.botMay(id, Bits.ViewChannel)) refuse(403, 50_001, "Missing Access");
    return this.botMay(id, permission) ? channel : refuse(403, 50_013, "Missing Permissions");
  }

  #message([channel, id]: string[], permission?: bigint): Json {
    this.#visible(channel, permission);
    return (
      this.messages.find((each) => each.channel_id === channel && each.id === id) ??
      refuse(404, 10_008, "Unknown Message")
    );
  }

  #own(ids: string[]): Json {
    const message = this.#message(ids);
    return message.author.id === BOT.id ? message : refuse(403, 50_013, "Missing Permissions");
  }
}
