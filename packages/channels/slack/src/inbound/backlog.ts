// Socket Mode replays nothing after a few minutes of downtime, so what was missed is read from the history.
import { retry } from "@hooman/channel-protocol/server";
import * as z from "zod";
import { ignoreErrors, type SlackApi } from "../api.ts";
import { CONVERSATION_TYPES } from "../directory.ts";
import { type Message, messageSchema } from "../messages/schema.ts";
import { millisecondsOf } from "../session.ts";

/** A reply does not show in a channel's history. Only its thread's first message does, however old. */
const LOOK_BACK = 200;
/** Slack lists replies by when they were written, so the edit of an older one is not found. */
const EDITED_WITHIN_MS = 60 * 60_000;

/** The messages written since a given time. Calls are retried, since a busy workspace hits Slack's rate limits. */
export class Backlog {
  readonly #api: SlackApi;
  readonly #since: number;
  readonly #signal: AbortSignal;

  constructor(api: SlackApi, since: number, signal: AbortSignal) {
    this.#api = api;
    this.#since = since;
    this.#signal = signal;
  }

  /** The ids of the conversations that the bot is in. */
  async channels(workspaces: readonly (string | undefined)[]): Promise<Set<string>> {
    const ids = new Set<string>();
    for (const team_id of workspaces) {
      const args = { types: CONVERSATION_TYPES, exclude_archived: true, team_id };
      for await (const { id } of this.#all(
        "users.conversations",
        args,
        "channels",
        z.object({ id: z.string() }),
      ))
        ids.add(id);
    }
    return ids;
  }

  /** A channel's new and newly edited messages, oldest first. `joined` are threads to look into wherever they began. */
  async messages(channel: string, joined: readonly string[]): Promise<Message[]> {
    const found = new Map<string, Message>();
    const threads = new Set(joined);
    let read = 0;
    for await (const message of this.#all("conversations.history", { channel }, "messages", messageSchema)) {
      if (this.isNew(message.latest_reply)) threads.add(message.ts);
      else threads.delete(message.ts);
      if (this.isNew(message.edited?.ts ?? message.ts)) found.set(message.ts, message);
      if (!this.isNew(message.ts) && ++read >= LOOK_BACK) break;
    }
    for (const ts of threads) {
      const args = { channel, ts, oldest: ((this.#since - EDITED_WITHIN_MS) / 1000).toFixed(6) };
      for await (const reply of this.#all("conversations.replies", args, "messages", messageSchema)) {
        if (this.isNew(reply.edited?.ts ?? reply.ts)) found.set(reply.ts, reply);
      }
    }
    return [...found.values()].sort((a, b) => a.ts.localeCompare(b.ts));
  }

  isNew(ts: string | undefined): boolean {
    return ts !== undefined && millisecondsOf(ts) >= this.#since;
  }

  #all<Item>(method: string, args: object, key: string, item: z.ZodType<Item>): AsyncGenerator<Item> {
    return this.#api.all(method, args, key, item, (call) =>
      retry(call, this.#signal).catch(ignoreErrors(/thread_not_found/)),
    );
  }
}
