// Discord does not say which permission is missing, nor what a person may do. Both follow from roles and overwrites.
import type { APIGuild, APIGuildMember, APIOverwrite, APITextChannel } from "discord-api-types/v10";
import { PERMISSIONS, type Permission } from "../invitation.ts";
import { chatOf, type Place } from "../session.ts";
import type { Directory } from "./directory.ts";
import { FORBIDDEN, ignoreRefusal, type Rest, UNKNOWN } from "./rest.ts";

const EVERYTHING = -1n;
const ADMINISTRATOR = 1n << 3n;
const MANAGE_THREADS = 1n << 34n;
const WHILE_TIMED_OUT = PERMISSIONS["View Channel"] | PERMISSIONS["Read Message History"];

export const TO_READ: readonly Permission[] = ["View Channel", "Read Message History"];

export function toPost({ thread }: Place): Permission[] {
  return ["View Channel", thread ? "Send Messages in Threads" : "Send Messages"];
}

/** What people and the bot may do in a server's channels, as of now. */
export class Permissions {
  readonly #rest: Rest;
  readonly #directory: Directory;

  constructor(rest: Rest, directory: Directory) {
    this.#rest = rest;
    this.#directory = directory;
  }

  /** Those of `wanted` that `user` lacks there. Without a user, those that a member with no role lacks. */
  async missing(place: Place, wanted: readonly Permission[], user?: string): Promise<Permission[]> {
    const held = await this.#held(place, user);
    return wanted.filter((name) => (held & PERMISSIONS[name]) === 0n);
  }

  async has(place: Place, wanted: readonly Permission[], user?: string): Promise<boolean> {
    return (await this.missing(place, wanted, user)).length === 0;
  }

  async #held(place: Place, user: string | undefined): Promise<bigint> {
    if (!place.guild) return user === place.session ? EVERYTHING : 0n;
    // A thread has the permissions of its channel.
    const [channel, guild, member] = await Promise.all([
      this.#rest.get<APITextChannel>(`/channels/${chatOf(place.session)}`).catch(ignoreRefusal(...FORBIDDEN)),
      this.#directory.guild(place.guild),
      user ? this.#directory.member(place.guild, user) : { roles: [] },
    ]);
    if (!channel || !member) return 0n;
    const held = permissionsOf(
      guild,
      channel.permission_overwrites ?? [],
      user,
      member,
      this.#rest.clock.now(),
    );
    if (place.thread !== "private" || (held & MANAGE_THREADS) !== 0n) return held;
    const isInvited =
      user &&
      (await this.#rest
        .get(`/channels/${place.id}/thread-members/${user}`)
        .catch(ignoreRefusal(UNKNOWN.member)));
    return isInvited ? held : 0n;
  }
}

function permissionsOf(
  guild: APIGuild,
  overwrites: readonly APIOverwrite[],
  user: string | undefined,
  member: Pick<APIGuildMember, "roles" | "communication_disabled_until">,
  now: number,
): bigint {
  const union = (values: string[]): bigint => values.reduce((all, each) => all | BigInt(each), 0n);
  // The role that everybody has goes by the server's id.
  const roles = guild.roles.filter(({ id }) => id === guild.id || member.roles.includes(id));
  let held = union(roles.map(({ permissions }) => permissions));
  if (user === guild.owner_id || (held & ADMINISTRATOR) !== 0n) return EVERYTHING;
  for (const ids of [[guild.id], member.roles, [user]] as (string | undefined)[][]) {
    const step = overwrites.filter(({ id }) => ids.includes(id));
    held = (held & ~union(step.map(({ deny }) => deny))) | union(step.map(({ allow }) => allow));
  }
  return Date.parse(member.communication_disabled_until ?? "") > now ? held & WHILE_TIMED_OUT : held;
}
