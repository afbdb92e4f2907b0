import { createHash } from "node:crypto";
import type { Meta } from "@hooman/channel-protocol";
import { noteRecent, type ReplyPart, readRecent } from "@hooman/channel-protocol/server";
import type { APIMessage } from "discord-api-types/v10";
import { toPost } from "../api/permissions.ts";
import { FORBIDDEN, ignoreRefusal, Refusal, UNKNOWN } from "../api/rest.ts";
import type { Services } from "../services.ts";
import type { Place } from "../session.ts";
import { hiddenAdvice } from "../setup-check.ts";
import { idBefore, isAfter } from "../snowflake.ts";
import { QUIET } from "./content.ts";

const LONGEST_NONCE = 25;
/** How far our reading of Discord's clock may be off. */
const CLOCK_SLACK_MS = 6000;

export interface Post {
  readonly content?: string;
  readonly components?: readonly object[];
  readonly file?: File;
  readonly flags?: number;
  /** A second post with this key is not made. For a part of a reply, that holds after any length of time. */
  readonly once?: string | ReplyPart;
}

/** What finds a part in the history, which does not show a message's nonce. */
interface Attempt {
  readonly after: string;
  readonly digest: string;
}

/** Posts, edits and deletes the bot's messages. */
export class Poster {
  readonly #services: () => Services;
  /** The latest message that we posted in each channel, for as long as a clock could mistake it for the next. */
  readonly #latest = new Map<string, string>();

  constructor(services: () => Services) {
    this.#services = services;
  }

  /** Resolves to the message's id. */
  async post({ session }: Meta, { once, file, flags = 0, ...message }: Post): Promise<string> {
    const { rest, setup } = this.#services();
    const place = await this.#open(session);
    // For a few minutes, Discord answers a repeated nonce with the message that it made the first time.
    const nonce = once && nonceOf(once);
    if (typeof once === "object") await this.#noteAttempt(place, once, digestOf(message.content, file?.size));
    const body = {
      ...message,
      ...QUIET,
      flags: QUIET.flags | flags,
      ...(nonce && { nonce, enforce_nonce: true }),
    };
    const files = file && [
      { name: file.name, contentType: file.type || undefined, data: await file.bytes() },
    ];
    const { id } = await rest
      .call<APIMessage>("POST", `/channels/${place.id}/messages`, { body, files })
      // Text waits until the permission is given. A file is named in the chat instead, and holds nothing up.
      .catch(
        file
          ? setup.explain(place, [...toPost(place), "Attach Files"])
          : setup.explain(place, toPost(place), Error),
      );
    this.#latest.set(place.id, id);
    setTimeout(
      () => this.#latest.get(place.id) === id && this.#latest.delete(place.id),
      2 * CLOCK_SLACK_MS,
    ).unref();
    return id;
  }

  /** Whether an earlier attempt posted this part. Where the history cannot be read, only the nonce helps. */
  async holds({ session }: Meta, part: ReplyPart): Promise<boolean> {
    const { channel, rest, directory } = this.#services();
    const attempt = (await readRecent(channel.records, `post/${nonceOf(part)}`)) as Attempt | undefined;
    if (!attempt) return false;
    const [place, me] = await Promise.all([this.#open(session), directory.self()]);
    const page = await rest
      .get<APIMessage[]>(`/channels/${place.id}/messages`, { after: attempt.after, limit: 100 })
      .catch(ignoreRefusal());
    const isIt = ({ author, content, attachments }: APIMessage): boolean =>
      author.id === me.id && digestOf(content, attachments[0]?.size) === attempt.digest;
    return page?.some(isIt) ?? false;
  }

  /** An edit takes the message's buttons away. */
  async edit({ session }: Meta, id: unknown, content: string): Promise<void> {
    const place = await this.#open(session);
    const body = { ...QUIET, content, components: [] };
    await this.#services().rest.call("PATCH", `/channels/${place.id}/messages/${id}`, { body });
  }

  async delete({ session }: Meta, id: unknown): Promise<void> {
    const place = await this.#open(session);
    await this.#services()
      .rest.call("DELETE", `/channels/${place.id}/messages/${id}`)
      .catch(ignoreRefusal(UNKNOWN.message));
  }

  async #open(session: string | undefined): Promise<Place> {
    const { directory } = this.#services();
    try {
      return await directory.open(session);
    } catch (error) {
      if (!(error instanceof Refusal && FORBIDDEN.includes(error.code))) throw error;
      // Not permanent, so that a reply waits until the bot may see the channel again.
      throw new Error(hiddenAdvice(session ?? ""));
    }
  }

  #noteAttempt({ id }: Place, part: ReplyPart, digest: string): Promise<void> {
    const { channel, rest } = this.#services();
    // An earlier message with the same words must not pass for this one.
    const [latest, now] = [this.#latest.get(id), idBefore(rest.clock.now() - CLOCK_SLACK_MS)];
    const attempt: Attempt = { after: latest && isAfter(latest, now) ? latest : now, digest };
    return channel.records.write(noteRecent(`post/${nonceOf(part)}`, attempt));
  }
}

function nonceOf(key: string | ReplyPart): string {
  return hash(typeof key === "string" ? key : `${key.replyId}/${key.index}`).slice(0, LONGEST_NONCE);
}

function digestOf(content = "", fileSize = 0): string {
  return hash(`${fileSize}/${content}`);
}

function hash(text: string): string {
  return createHash("sha256").update(text).digest("base64url");
}
