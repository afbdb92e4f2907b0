import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, vi } from "vitest";
import { faultOf } from "./bot-api-rules.ts";

export const TOKEN = "7000:dummy-token-for-tests";
export const BOT = { id: 7000, is_bot: true, first_name: "Test", username: "test_bot" };
export const ANN = { id: 41, is_bot: false, first_name: "Ann", username: "ann" };
export const BOB = { id: 42, is_bot: false, first_name: "Bob" };
export const FORUM = { id: -1001, type: "supergroup", title: "Team", is_forum: true };

/** For an interceptor to throw. */
export const refusal = (error_code, description, parameters?) => ({ error_code, description, parameters });

/**
 * A strict Bot API on loopback. It keeps updates until an offset confirms them, allows one poller, and fails
 * the test in which it runs if a call breaks the API's rules or comes during a wait that it demanded.
 */
export class FakeTelegram {
  url = "";
  /** Every valid call, as `{ method, params }`. */
  calls = [];
  /** What the bot has posted, each with its `message_id` and as last edited. */
  sent = [];
  /** The updates that are not confirmed yet. */
  updates = [];
  downloads = [];
  /** By method, and `download`. Runs before the call takes effect, and may wait or throw a `refusal`. */
  before = {};
  /** Runs after the call has taken effect and before it is answered. */
  after = {};
  /** Whether it cuts every connection, as a network that is down would. */
  hangsUp = false;
  nextUpdateId = 1000;
  /** The ids of the people in each group. */
  members = {};
  /** If set, it is a self-hosted server in `--local` mode, which names files by their path and serves none. */
  localDirectory;
  #faults = [];
  #files = new Map();
  #heldUntil = new Map();
  #lastId = 0;
  #polls = new EventEmitter();

  static async start() {
    const telegram = new FakeTelegram();
    const server = createServer((request, response) => telegram.#serve(request, response));
    await once(server.listen(0, "127.0.0.1"), "listening");
    telegram.url = `http://127.0.0.1:${server.address().port}`;
    onTestFinished(() => {
      server.close().closeAllConnections();
      expect(telegram.#faults).toEqual([]);
    });
    return telegram;
  }

  /** The channel's variables, with Ann admitted. */
  get env() {
    return { TELEGRAM_BOT_TOKEN: TOKEN, TELEGRAM_API_URL: this.url, TELEGRAM_ALLOW: String(ANN.id) };
  }

  /** Someone writes: by default Ann, in private. `topic` is a forum's. Other fields are the Message's own. */
  write(text, { from = ANN, chat = { id: from.id, type: "private" }, topic, ...fields } = {}) {
    const words = text ?? fields.caption ?? "";
    const mentions = [...words.matchAll(/(?<!\S)@\w+/g)].map(({ index, 0: name }) => ({
      type: "mention",
      offset: index,
      length: name.length,
    }));
    const created = { message_id: topic, chat, from: BOT, forum_topic_created: { name: "Topic" } };
    const message = {
      message_id: ++this.#lastId,
      date: Math.floor(Date.now() / 1000),
      ...{ from, chat, text, [text ? "entities" : "caption_entities"]: mentions },
      ...(topic && { message_thread_id: topic, is_topic_message: true, reply_to_message: created }),
      ...fields,
    };
    this.push({ message });
    return message;
  }

  /** Someone changes these fields of a message that they wrote. */
  edit(message, fields) {
    this.push({ edited_message: { ...message, ...fields, edit_date: Math.floor(Date.now() / 1000) } });
  }

  /** Someone presses the button with this label, on one of `sent`. */
  press(sent, label, from = ANN) {
    const { callback_data: data } = sent.buttons.find(({ text }) => text === label);
    const chat = { id: sent.chat_id, type: sent.chat_id > 0 ? "private" : "supergroup" };
    const message = { message_id: sent.message_id, date: 1, chat };
    this.push({ callback_query: { id: String(++this.#lastId), chat_instance: "1", from, data, message } });
  }

  push(update) {
    this.updates.push({ update_id: this.nextUpdateId++, ...update });
    this.#polls.emit("wake");
  }

  /** A file for a message's `photo`, `document` or `voice`. */
  file(content, fields = {}) {
    const file_id = `file${++this.#lastId}`;
    this.#files.set(file_id, content);
    return { file_id, file_unique_id: file_id, file_size: content.length, ...fields };
  }

  /** The params of each call of this method so far. */
  called(method) {
    return this.calls.filter((call) => call.method === method).map(({ params }) => params);
  }

  /** Waits for a post that has this text in it. */
  posted(text) {
    return vi.waitUntil(() => this.sent.find((sent) => sent.text?.includes(text)), {
      timeout: 30_000,
      interval: 10,
    });
  }

  async #serve(request, response) {
    if (this.hangsUp) return response.destroy();
    const [, download, token, name] = /^\/(file\/)?bot([^/]+)\/(.+)$/.exec(request.url) ?? [];
    try {
      const params = readParams(request.headers["content-type"], await buffer(request));
      if (token !== TOKEN) throw refusal(401, "Unauthorized");
      if (!download)
        return response.end(JSON.stringify({ ok: true, result: await this.#call(name, params, response) }));
      if (this.localDirectory) throw refusal(404, "Not Found");
      await this.before.download?.();
      this.downloads.push(name);
      response.end(this.#files.get(name.replace("files/", "")));
    } catch (error) {
      if (!error.error_code && request.complete) this.#faults.push(String(error));
      response.writeHead(error.error_code ?? 500).end(JSON.stringify({ ok: false, ...error }));
    }
  }

  async #call(method, params, response) {
    const chat = Number(params.chat_id);
    const fault = Date.now() < this.#heldUntil.get(chat) ? "called during a wait" : faultOf(method, params);
    if (fault) {
      this.#faults.push(`${method}: ${fault}`);
      throw refusal(400, `Bad Request: ${fault}`);
    }
    this.calls.push({ method, params });
    try {
      await this.before[method]?.(params);
    } catch (error) {
      if (error.error_code === 429)
        this.#heldUntil.set(chat, Date.now() + error.parameters.retry_after * 1000);
      throw error;
    }
    const result = await (method === "getUpdates"
      ? this.#poll(params, response)
      : this.#apply(method, params, chat));
    await this.after[method]?.(params, result);
    return result;
  }

  #apply(method, params, chat_id) {
    if (method === "getMe") return BOT;
    if (method === "getFile")
      return { file_id: params.file_id, file_path: `${this.localDirectory ?? "files"}/${params.file_id}` };
    if (method === "getChatMember")
      return { status: this.members[chat_id]?.includes(params.user_id) ? "member" : "left" };
    if (method === "getChat") return { ...FORUM, id: chat_id, invite_link: "https://t.me/+invitation" };
    if (method === "deleteMessage")
      this.sent = this.sent.filter(
        (each) => each.message_id !== params.message_id || each.chat_id !== chat_id,
      );
    if (method === "editMessageText") {
      const sent = this.sent.find(
        (each) => each.message_id === params.message_id && each.chat_id === chat_id,
      );
      if (!sent) throw refusal(400, "Bad Request: message to edit not found");
      Object.assign(sent, params, { reply_markup: undefined });
    }
    if (!/^(send(Message|Photo|Document)|forwardMessage)$/.test(method)) return true;
    const message_thread_id = Number(params.message_thread_id) || undefined;
    const buttons = params.reply_markup?.inline_keyboard.flat();
    this.sent.push({ ...params, method, chat_id, message_thread_id, buttons, message_id: ++this.#lastId });
    return { message_id: this.#lastId, date: 1, chat: { id: chat_id } };
  }

  async #poll({ offset = 0, timeout, allowed_updates: kinds }, response) {
    this.#polls.emit("wake", "rival");
    this.updates = this.updates.filter(({ update_id }) => update_id >= offset);
    if (this.updates.length === 0 && timeout > 0) {
      const hangUp = new AbortController();
      response.on("close", () => hangUp.abort());
      const [cause] = await once(this.#polls, "wake", { signal: hangUp.signal }).catch(() => []);
      if (cause === "rival") throw refusal(409, "Conflict: terminated by other getUpdates request");
    }
    const wanted = (update) => kinds.length === 0 || kinds.some((kind) => kind in update);
    return this.updates.filter((update) => update.update_id >= offset && wanted(update)).slice(0, 100);
  }

  /** Ends the open long poll as its time-out would. */
  timeOutPoll() {
    this.#polls.emit("wake");
  }
}

function readParams(type = "", body) {
  const boundary = /boundary=(.+)/.exec(type)?.[1];
  if (!boundary) return JSON.parse(String(body) || "{}");
  const fields = {};
  for (const part of body.toString("latin1").split(`--${boundary}`).slice(1, -1)) {
    const [, key, name, value] = /name="([^"]+)"(?:;filename="?([^"\r]+))?.*?\r\n\r\n(.*)\r\n$/s.exec(part);
    fields[key] = name ? { name, bytes: Buffer.from(value, "latin1") } : value;
  }
  const attached = Object.values(fields).flatMap((value) => /^attach:\/\/(.+)/.exec(value)?.[1] ?? []);
  const resolve = (value) => fields[String(value).replace("attach://", "")] ?? value;
  return Object.fromEntries(
    Object.entries(fields).flatMap(([key, value]) => (attached.includes(key) ? [] : [[key, resolve(value)]])),
  );
}
