import { shorten } from "@hooman/channel-protocol/server";
import type { Directory } from "../directory.ts";
import { millisecondsOf } from "../session.ts";
import { contentOf, filesOf } from "./content.ts";
import { nameOf } from "./files.ts";
import type { Message } from "./schema.ts";

const LONGEST_QUOTED = 4000;
const ENTITIES: Readonly<Record<string, string>> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const MARKUP = /<([^<>|]+)(?:\|([^<>]*))?>/g;

/** Makes Slack's messages readable: names in place of ids, and links and escapes as they were typed. */
export class Reader {
  readonly #directory: Directory;

  constructor(directory: Directory) {
    this.#directory = directory;
  }

  async authorOf({ user, username, bot_profile }: Message): Promise<string | undefined> {
    return username ?? bot_profile?.name ?? (user && (await this.#directory.nameOf(user)));
  }

  async readable(mrkdwn: string): Promise<string> {
    const names = new Map<string, string | undefined>();
    for (const [, user = ""] of mrkdwn.matchAll(/<@(\w+)/g)) {
      if (!names.has(user)) names.set(user, await this.#directory.nameOf(user));
    }
    return mrkdwn
      .replace(MARKUP, (_, target: string, label?: string) =>
        readable(target, label || names.get(target.slice(1))),
      )
      .replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity);
  }

  /** A message for a model to read among many. */
  async #summary(message: Message): Promise<object> {
    const { ts, user, bot_id, thread_ts, reply_count } = message;
    const files = filesOf(message).map((file) => ({ id: file.id, name: nameOf(file) }));
    return {
      ts,
      time: new Date(millisecondsOf(ts)).toISOString(),
      user,
      name: await this.authorOf(message),
      bot_id,
      text: shorten(await this.readable(contentOf(message)), LONGEST_QUOTED),
      thread_ts,
      reply_count,
      files: files.length > 0 ? files : undefined,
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
