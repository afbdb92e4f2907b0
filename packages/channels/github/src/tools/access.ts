import { isOperator, PermanentError, type ToolContext } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { GitHubApi } from "../api/api.ts";
import { type Address, addressOf, requireRepo } from "../issue.ts";

type Use = "read" | "write";
type Caller = ToolContext["caller"];

export const issueInput = z.string().describe("An issue or pull request, such as acme/app#12");

/**
 * What a tool call may touch. What it reads ends up in the conversation that asked, and what it writes comes from
 * there. So nothing private is read for a public repository, and nothing is written to one from anywhere else.
 */
export class Access {
  readonly #api: GitHubApi;
  readonly #repos: readonly string[];
  readonly #shared: readonly string[];

  constructor(api: GitHubApi, repos: readonly string[], shared: readonly string[]) {
    this.#api = api;
    this.#repos = repos;
    this.#shared = shared;
  }

  /** Reads `acme/app#12`, and throws unless the caller may use its repository so. */
  async issue(caller: Caller, use: Use, name: string): Promise<Address> {
    const address = addressOf(this.#repos, name);
    await this.repo(caller, use, address.repo);
    return address;
  }

  async repo(caller: Caller, use: Use, name: string): Promise<string> {
    const repo = requireRepo(this.#repos, name);
    const refusal = await this.#refusal(caller, use, repo);
    if (refusal) throw new PermanentError(`${repo} is out of reach from here. ${refusal}`);
    return repo;
  }

  async #refusal(caller: Caller, use: Use, repo: string): Promise<string | undefined> {
    const session = caller?.origin?.session;
    const own = session === undefined ? undefined : addressOf(this.#repos, session).repo;
    if (own === undefined ? isOperator(caller) : own === repo) return undefined;
    if (caller?.guest) return "A guest cannot use GitHub.";
    if (!(await this.#api.isPrivate(repo)))
      return use === "write"
        ? "It is public, so only its own conversations and operators write to it."
        : undefined;
    if (own !== undefined && !(await this.#api.isPrivate(own))) return "This conversation is public.";
    return this.#shared.includes(repo)
      ? undefined
      : "An operator can open it to all members and automated events with GITHUB_SHARED.";
  }
}
