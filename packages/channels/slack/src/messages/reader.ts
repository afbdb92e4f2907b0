import { shorten } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { SlackApi } from "../api.ts";
import { millisecondsOf } from "../session.ts";
import type { Message } from "./schema.ts";

const REMEMBERED_NAMES = 5000;
const LONGEST_QUOTED = 4000;
const ENTITIES: Readonly<Record<string, string>> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const MARKUP = /<([^<>|]+)(?:\|([^<>]*))?>/g;

export const userSchema = z.object({
  id: z.string(),
  name: z.string().optional(),
  real_name: z.string().optional(),
  is_bot: z.boolean().optional(),
  deleted: z.boolean().optional(),
  tz: z.string().nullish(),
});

/** Makes Slack's messages readable: names in place of ids, and links and escapes as they were typed. */
export class Reader {
  readonly #api: SlackApi;
  readonly #names = new Map<string, Promise<string | undefined>>();

  constructor(api: SlackApi) {
    this.#api = api;
  }

  name(user: string): Promise<string | undefined> {
    if (this.#names.size >= REMEMBERED_NAMES) this.#names.clear();
    const name =
      this.#names.get(user) ??
      this.#api.call("users.info", { user }, { user: userSchema }).then(
        (result) => result.user.real_name ?? result.user.name,
        // An id serves in place of a name, and the next message asks again.
        () => void this.#names.delete(user),
      );
    this.#names.set(user, name);
    return name;
  }

  async text({ text, attachments = [] }: Pick<Message, "text" | "attachments">): Promise<string> {
    const quotes = attachments.flatMap((each) => (each.text ?? each.fallback)?.replace(/^/gm, "&gt; ") ?? []);
    const whole = [text, ...quotes].join("\n").trim();
    const names = new Map<string, string | undefined>();
    for (const [, user = ""] of whole.matchAll(/<@(\w+)/g)) {
      if (!names.has(user)) names.set(user, await this.name(user));
    }
    return whole
      .replace(MARKUP, (_, target: string, label?: string) =>
        readable(target, label || names.get(target.slice(1))),
      )
      .replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity);
  }

  /** A message for a model to read among many. */
  async #summary(message: Message): Promise<object> {
    const { ts, user, bot_id, thread_ts, reply_count, files } = message;
    return {
      ts,
      time: new Date(millisecondsOf(ts)).toISOString(),
      user,
      name: user && (await this.name(user)),
      bot: bot_id ? true : undefined,
      text: shorten(await this.text(message), LONGEST_QUOTED),
      thread_ts,
      reply_count,
      files: files?.map(({ name }) => name),
    };
  }

  summaries(messages: readonly Message[]): Promise<object[]> {
    return Promise.all(messages.map((message) => this.#summary(message)));
  }
}

function readable(target: string, label: string | undefined): string {
  const id = target.slice(1);
  if (/^[@#]/.test(target)) return label ? `${target[0]}${label} (${id})` : target;
  if (target.startsWith("!")) return label ?? `@${id}`;
  // Slack makes a link of whatever looks like an address, and keeps what was typed as its label.
  const typed = label !== undefined && target.replace(/^(?:https?:\/\/|mailto:|tel:)/, "") === label;
  if (typed || label === target) return label;
  return label ? `[${label}](${target})` : target;
}
