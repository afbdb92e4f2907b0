/// <reference lib="esnext.array" />
import * as z from "zod";
import { ignoreErrors, type SlackApi } from "./api.ts";

const REMEMBERED_USERS = 5000;
const MEMBERS_PAGE = 1000;

export const CONVERSATION_TYPES = "im,mpim,public_channel,private_channel";

const flag = z.boolean().optional();
const text = z.string().nullish();
export const userSchema = z.object({
  id: z.string(),
  name: text,
  real_name: text,
  is_bot: flag,
  deleted: flag,
  tz: text,
});
export const conversationSchema = z.object({
  id: z.string(),
  name: text,
  user: text,
  is_im: flag,
  is_mpim: flag,
  is_private: flag,
});
const accountSchema = userSchema.extend({
  team_id: text,
  is_restricted: flag,
  is_stranger: flag,
  enterprise_user: z.object({ id: text, enterprise_id: text }).optional(),
});
type Account = z.output<typeof accountSchema>;

const selfSchema = z.object({
  user_id: z.string(),
  bot_id: text,
  user: text,
  team: text,
  team_id: text,
  enterprise_id: text,
  is_enterprise_install: flag,
});
/** Our bot, and where it is installed. */
export type Self = z.output<typeof selfSchema>;

/** Who is who in the workspace, or in the organisation on Enterprise Grid. */
export class Directory {
  readonly #api: SlackApi;
  readonly #accounts = new Map<string, Promise<Account | undefined>>();
  #self: Self | undefined;

  constructor(api: SlackApi) {
    this.#api = api;
  }

  async self(): Promise<Self> {
    this.#self ??= await this.#api.call("auth.test", {}, selfSchema.shape);
    return this.#self;
  }

  async nameOf(user: string): Promise<string | undefined> {
    const account = await this.#remembered(user);
    return account?.real_name ?? account?.name ?? undefined;
  }

  /** Someone whose workspace moved to Enterprise Grid has a global id beside the one that events may carry. */
  async aliasesOf(user: string): Promise<string[]> {
    if (!(await this.self()).enterprise_id) return [];
    // A passing failure is thrown, since it would turn a listed person into a stranger.
    const account = (await this.#remembered(user)) ?? (await this.#account(user).catch(ignoreErrors(/./)));
    return [account?.id, account?.enterprise_user?.id].filter(
      (id): id is string => Boolean(id) && id !== user,
    );
  }

  /** Whether Slack lets them browse the list of people, which its guests and people from outside cannot. */
  async isFullMember(user: string): Promise<boolean> {
    const [self, account] = await Promise.all([this.self(), this.#account(user)]);
    const sameOrganisation =
      Boolean(self.enterprise_id) && account.enterprise_user?.enterprise_id === self.enterprise_id;
    return (
      (sameOrganisation || account.team_id === self.team_id) && !account.is_restricted && !account.is_stranger
    );
  }

  /** Asks Slack each time, so that someone who was removed from a channel loses it at once. */
  async isMember(user: string, chat: string): Promise<boolean> {
    const ids = [user, ...(await this.aliasesOf(user))];
    if (/^[DUW]/.test(chat)) return ids.includes(chat);
    const find = async (): Promise<boolean> => {
      const args = { channel: chat, limit: MEMBERS_PAGE };
      for await (const member of this.#api.all("conversations.members", args, "members", z.string()))
        if (ids.includes(member)) return true;
      return false;
    };
    return (await find().catch(ignoreErrors(/channel_not_found/))) ?? false;
  }

  async isConfidential(chat: string): Promise<boolean> {
    if (/^[DUW]/.test(chat)) return true;
    const { channel } = await this.#api.call(
      "conversations.info",
      { channel: chat },
      { channel: conversationSchema },
    );
    return Boolean(channel.is_private || channel.is_mpim);
  }

  /** Lists need a workspace's id if the app is installed for a whole organisation, and none otherwise. */
  async workspaces(): Promise<(string | undefined)[]> {
    if (!(await this.self()).is_enterprise_install) return [undefined];
    const teams = this.#api.all("auth.teams.list", {}, "teams", z.object({ id: z.string() }));
    return Array.fromAsync(teams, ({ id }) => id);
  }

  async #account(user: string): Promise<Account> {
    return (await this.#api.call("users.info", { user }, { user: accountSchema })).user;
  }

  #remembered(user: string): Promise<Account | undefined> {
    if (this.#accounts.size >= REMEMBERED_USERS) this.#accounts.clear();
    // An id serves in place of a name, and the next message asks again.
    const account =
      this.#accounts.get(user) ?? this.#account(user).catch(() => void this.#accounts.delete(user));
    this.#accounts.set(user, account);
    return account;
  }
}
