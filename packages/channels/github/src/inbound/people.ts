import { describeError, PermanentError } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { GitHubApi } from "../api/api.ts";
import { isLogin, type User } from "../api/resources.ts";
import type { Activity } from "./activity.ts";

const ROLES = ["triage", "write", "maintain", "admin"];
/** An app's comments could answer ours without end. */
const OPEN_TO_APPS: readonly Activity["kind"][] = ["description", "assigned", "review_requested"];

/** Whether an activity's author may start a turn with it. */
export type Admits = (activity: Activity) => Promise<boolean>;

/** `role_name` may be an organisation's own role. `permission` is then the one that it builds on. */
const accessSchema = z.object({ permission: z.string(), role_name: z.string().optional() });

/** Who may start a turn. `author_association` would not do: a member of an organisation may have no access at all. */
export class People {
  readonly #api: GitHubApi;
  readonly #allow: readonly string[];
  /** The lowest role that is admitted, as an index of `ROLES`, or -1. */
  readonly #lowest: number;

  constructor(api: GitHubApi, allow: readonly string[]) {
    this.#api = api;
    this.#allow = allow;
    this.#lowest = ROLES.findIndex((role) => allow.includes(`role:${role}`));
  }

  /** It looks each person up only once, so take a new one for each batch of activities. */
  judge(repo: string): Admits {
    const ranks = new Map<string, number>();
    return async ({ kind, author }) => {
      const verdict = author ? await this.#byName(author, kind) : false;
      if (!author || verdict !== undefined) return verdict === true;
      const rank = ranks.get(author.login) ?? (await this.#rankOf(repo, author.login));
      ranks.set(author.login, rank);
      return rank >= this.#lowest;
    };
  }

  /** Undefined if their role decides. */
  async #byName(user: User, kind: Activity["kind"]): Promise<boolean | undefined> {
    if (isLogin(user, await this.#api.self())) return false;
    const login = user.login.toLowerCase();
    if (user.type === "Bot" || login.endsWith("[bot]"))
      return OPEN_TO_APPS.includes(kind) && this.#allow.includes(`app/${login.replace("[bot]", "")}`);
    if (this.#allow.includes("*") || this.#allow.includes(login)) return true;
    return this.#lowest < 0 ? false : undefined;
  }

  /** Throws if roles decide who is admitted, and our account may not look them up. */
  async check(repo: string): Promise<void> {
    if (this.#lowest >= 0) await this.#rankOf(repo, await this.#api.self());
  }

  async #rankOf(repo: string, login: string): Promise<number> {
    const access = await this.#api
      .get(repo, `/collaborators/${encodeURIComponent(login)}/permission`, accessSchema)
      .catch((error) => this.#api.absentFrom(repo, error))
      .catch((error) => {
        if (!(error instanceof PermanentError)) throw error;
        const advice = "Give the account write access, or list logins in GITHUB_ALLOW.";
        throw new Error(`Who may write to it cannot be looked up. ${describeError(error)} ${advice}`);
      });
    return Math.max(ROLES.indexOf(access?.permission ?? ""), ROLES.indexOf(access?.role_name ?? ""));
  }
}
