import { ChatAccess, type ChatUse, isOperator, PermanentError } from "@hooman/channel-protocol/server";
import type { Caller } from "@hooman/core";
import * as z from "zod";
import { TO_READ, toPost } from "../api/permissions.ts";
import { ignoreRefusal } from "../api/rest.ts";
import type { Services } from "../services.ts";
import { chatOf, type Place } from "../session.ts";

// Ids are strings, since a JSON number cannot hold one.
export const id: z.ZodString = z.string().regex(/^[1-9]\d{0,18}$/, "expected a numeric id, as a string");
export const chat_id: z.ZodString = z
  .string()
  .regex(/^([1-9]\d{0,18}:)?[1-9]\d{0,18}$/, "expected a numeric id, as a string")
  .describe("The id of a channel, a thread or a person, or an event's chat_id");

/** The kit's rules for tools, and Discord's own: a person may see a channel, but not its past or its private threads. */
export class Reach {
  readonly #services: Services;
  readonly #shared: readonly string[];

  constructor(services: Services, shared: readonly string[]) {
    this.#services = services;
    this.#shared = shared;
  }

  /** The place that a model named, if `caller` may use it so. With `changing`, that message must be theirs to change. */
  async open(caller: Caller | undefined, use: ChatUse, chatId: string, changing?: string): Promise<Place> {
    const { directory } = this.#services;
    // Only Discord says which channel a thread is in. A model could put its own before another's thread.
    const last = chatId.slice(chatId.indexOf(":") + 1);
    const place = await directory.find(last).catch(ignoreRefusal());
    const session = place?.session ?? last;
    const access = this.#access(caller, use, place);
    await (changing ? access.checkChange(caller, session, changing) : access.check(caller, use, session));
    if (
      place?.guild &&
      caller &&
      !(await this.#isVisible(caller, use, place, access.isShared(caller, session)))
    ) {
      throw new PermanentError(
        "That chat is out of reach. Discord does not let the person who asks, or everyone here, use it like that.",
      );
    }
    return place ?? directory.open(session);
  }

  notePosts(caller: Caller | undefined, { session }: Place, ids: readonly unknown[]): Promise<void> {
    return this.#access(caller, "post").notePosts(caller, session, ids);
  }

  #access(caller: Caller | undefined, use: ChatUse, place?: Place): ChatAccess {
    const { channel, directory, permissions } = this.#services;
    return new ChatAccess(channel, {
      chatOf,
      shared: { chats: this.#shared, variable: "DISCORD_SHARED" },
      isMember: (user, chat) => (place?.guild ? this.#may(user, use, place) : user === chat),
      async isConfidential() {
        const here = await directory.open(caller?.origin?.session);
        return !place?.guild || here.guild !== place.guild || !(await permissions.has(place, TO_READ));
      },
    });
  }

  /** The kit takes a channel and its threads for one chat. */
  async #isVisible(caller: Caller, use: ChatUse, place: Place, isShared: boolean): Promise<boolean> {
    const { user, session } = caller.origin ?? {};
    const isHere = session === place.session;
    if (isHere && use === "post") return true;
    if (place.thread === "private" && !isHere) {
      if (use === "read" && !caller.private && caller.origin) return false;
      return isOperator(caller) || (user !== undefined && this.#may(user, use, place));
    }
    if (isOperator(caller) || isShared || caller.automated || user === undefined) return true;
    return this.#may(user, use, place);
  }

  #may(user: string, use: ChatUse, place: Place): Promise<boolean> {
    return this.#services.permissions.has(place, use === "read" ? TO_READ : toPost(place), user);
  }
}
