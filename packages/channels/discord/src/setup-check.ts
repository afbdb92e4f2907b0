import { type Health, PermanentError } from "@hooman/channel-protocol/server";
import type { APIApplication } from "discord-api-types/v10";
import type { Directory } from "./api/directory.ts";
import { type Permissions, TO_READ, toPost } from "./api/permissions.ts";
import { FORBIDDEN, ignoreRefusal, Refusal, type Rest } from "./api/rest.ts";
import type { Permission } from "./invitation.ts";
import type { Place } from "./session.ts";

/** One is for bots that Discord has reviewed, and one for the others. */
const MESSAGE_CONTENT_FLAGS = (1 << 18) | (1 << 19);
const PORTAL = "https://discord.com/developers/applications";
const PERMISSION_FIX =
  "Allow that for the bot's role, under Edit Channel, Permissions, or under Server Settings, Roles.";

export const INTENT_ADVICE: string = `The bot lacks the Message Content intent, without which it can read only direct messages and mentions. Turn on Message Content Intent on its Bot page, at ${PORTAL}.`;
const ENDPOINT_ADVICE = `Discord sends the bot's buttons and slash commands to another program. Empty the Interactions Endpoint URL on its General Information page, at ${PORTAL}.`;

export function hiddenAdvice(channel: string): string {
  return `The bot lacks View Channel in the channel ${channel}, or is not in its server. ${PERMISSION_FIX}`;
}

/** Finds what is wrong with the bot's settings on Discord, and keeps the fix in the status until it is made. */
export class SetupCheck {
  readonly #rest: Rest;
  readonly #directory: Directory;
  readonly #permissions: Permissions;
  readonly #health: Health;
  /** For each fault in the status, how to look at it again. */
  readonly #rechecks = new Map<string, () => Promise<unknown>>();
  readonly #checked = new Set<string>();

  constructor(rest: Rest, directory: Directory, permissions: Permissions, health: Health) {
    this.#rest = rest;
    this.#directory = directory;
    this.#permissions = permissions;
    this.#health = health;
  }

  async application(): Promise<{ id: string; readsContent: boolean }> {
    const {
      id,
      flags,
      interactions_endpoint_url: endpoint,
    } = await this.#rest.get<APIApplication>("/applications/@me");
    const readsContent = (flags & MESSAGE_CONTENT_FLAGS) !== 0;
    this.#report("endpoint", endpoint ? ENDPOINT_ADVICE : undefined, () => this.application());
    this.#report("intent", readsContent ? undefined : INTENT_ADVICE, () => this.application());
    return { id, readsContent };
  }

  /** Checks an id from the settings, if it is a channel's. */
  async listed(id: string): Promise<void> {
    const place = await this.#directory
      .find(id)
      .catch((error) => ignoreRefusal(...FORBIDDEN)(error) ?? ("hidden" as const));
    this.#report(`listed/${id}`, place === "hidden" ? hiddenAdvice(id) : undefined, () => this.listed(id));
    if (place && place !== "hidden") await this.once(place);
  }

  /** Checks a channel the first time that it is used. */
  async once(place: Place): Promise<void> {
    if (!place.guild || this.#checked.has(place.id)) return;
    await this.#check(place, [...new Set([...toPost(place), ...TO_READ, "Attach Files" as const])]);
    this.#checked.add(place.id);
  }

  async recheck(): Promise<void> {
    for (const check of [...this.#rechecks.values()]) await check();
  }

  async require(place: Place, wanted: readonly Permission[]): Promise<void> {
    const advice = place.guild && (await this.#check(place, wanted));
    if (advice) throw new PermanentError(advice);
  }

  /** For `catch`: throws again, but in place of Discord's bare refusal an error that names what is missing. */
  explain(
    place: Place,
    wanted: readonly Permission[],
    Failure: new (message: string) => Error = PermanentError,
  ): (error: unknown) => Promise<never> {
    return async (error) => {
      const isForbidden = error instanceof Refusal && FORBIDDEN.includes(error.code) && place.guild;
      const advice = isForbidden && (await this.#check(place, wanted));
      throw advice ? new Failure(advice) : error;
    };
  }

  async #check(place: Place, wanted: readonly Permission[]): Promise<string | undefined> {
    const { id: me } = await this.#directory.self();
    // Once the channel is deleted or the bot has left its server, there is nothing left to fix.
    const missing = (await this.#permissions.missing(place, wanted, me).catch(ignoreRefusal())) ?? [];
    // Of a channel that it cannot see, the bot learns nothing else.
    const names = missing.includes("View Channel")
      ? "View Channel"
      : new Intl.ListFormat("en").format(missing);
    const advice = names
      ? `The bot lacks ${names} in #${place.name} (${place.session}). ${PERMISSION_FIX}`
      : undefined;
    this.#report(`${place.id}/${wanted}`, advice, () => this.#check(place, wanted));
    return advice;
  }

  #report(part: string, advice: string | undefined, recheck: () => Promise<unknown>): void {
    if (advice) {
      this.#rechecks.set(part, recheck);
      this.#health.fail(part, "degraded", advice);
    } else if (this.#rechecks.delete(part)) this.#health.recover(part);
  }
}
