import {
  Bookmark,
  type Channel,
  describeError,
  type Health,
  KeyedMutex,
  pollForever,
  RetryLater,
} from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { GitHubApi } from "../api/api.ts";
import { NotFound } from "../api/refusals.ts";
import { type Issue, issueSchema, repositorySchema } from "../api/resources.ts";
import { activitiesSince } from "./history.ts";
import type { Intake } from "./intake.ts";
import type { People } from "./people.ts";

/** GitHub's lists can lag this far behind a write without anything being missed. */
const OVERLAP_MS = 10 * 60_000;
/** Times are to the second and replicas lag, so an issue is read again until it has been quiet for this long. */
const SETTLED_MS = 60_000;
const LATEST_FIRST = { state: "all", sort: "updated", direction: "desc", per_page: 30 };

export interface Watcher {
  readonly channel: Channel;
  readonly api: GitHubApi;
  readonly health: Health;
  readonly people: People;
  readonly intake: Intake;
  readonly repos: readonly string[];
}

/** Follows each repository until the host has gone. A fault in one does not hold up the others. */
export async function poll(watch: Watcher, everyMs: number): Promise<void> {
  const { channel, health, repos } = watch;
  const followers = repos.map((repo) => new Follower(watch, repo));
  // All are checked first, so that the status is not `ok` for a moment before a later one fails.
  for (const each of followers) await each.start().catch((error) => health.fail(each.repo, "down", error));
  // GitHub asks for one request at a time.
  const turns = new KeyedMutex();
  await Promise.all(
    followers.map((each) =>
      pollForever({ health, part: each.repo, everyMs, signal: channel.signal }, () =>
        turns.run("", () => each.poll()),
      ),
    ),
  );
}

class Follower {
  readonly repo: string;
  readonly #watch: Watcher;
  readonly #bookmark: Bookmark;
  /** By number, the `updated_at` of each recent issue that needs no further look. */
  #settled = new Map<number, number>();
  #started = false;

  constructor(watch: Watcher, repo: string) {
    this.repo = repo;
    this.#watch = watch;
    this.#bookmark = new Bookmark(watch.channel.records, OVERLAP_MS, watch.api.clock, repo.toLowerCase());
  }

  async start(): Promise<void> {
    await this.#bookmark.read();
    await this.#watch.api.get(this.repo, "", repositorySchema).catch((error) => this.#explain(error));
    await this.#watch.people.check(this.repo).catch((error) => this.#explain(error));
    this.#started = true;
  }

  async poll(): Promise<void> {
    if (!this.#started) await this.start();
    const now = this.#watch.api.clock.now();
    const from = await this.#bookmark.read();
    await this.#readSince(from - (from % 1000), now).catch((error) => this.#explain(error));
    await this.#bookmark.advance(now);
  }

  async #readSince(since: number, now: number): Promise<void> {
    const { api, intake } = this.#watch;
    const issues = await this.#changedSince(since, now);
    const faults: unknown[] = [];
    for (const issue of issues.values()) {
      const { number, updated_at } = issue;
      if (this.#settled.get(number) === updated_at) continue;
      try {
        const activities = await activitiesSince(api, this.repo, issue, since).catch((error) =>
          api.absentFrom(this.repo, error),
        );
        await intake.receive(this.repo, issue, activities ?? [], since);
        if (now - updated_at > SETTLED_MS) this.#settled.set(number, updated_at);
      } catch (error) {
        if (error instanceof RetryLater) throw error;
        faults.push(error);
      }
    }
    this.#settled = new Map([...this.#settled].filter(([number]) => issues.has(number)));
    if (faults.length > 0) throw faults[0];
  }

  async #changedSince(since: number, now: number): Promise<Map<number, Issue>> {
    const changed: Issue[] = [];
    for (const path of ["/issues", "/pulls"]) {
      const listed = await this.#list(path, since);
      // One that changed while we turned the pages has jumped to the first.
      if (listed.length >= LATEST_FIRST.per_page) listed.push(...(await this.#list(path, now - SETTLED_MS)));
      // Only the list of pull requests has their reviewers.
      for (const issue of listed) if (!issue.pull_request) changed.push(issue);
    }
    return new Map(changed.sort((a, b) => a.updated_at - b.updated_at).map((issue) => [issue.number, issue]));
  }

  /** The query has no `since`, which would change with each poll and so never get a 304. */
  async #list(path: string, since: number): Promise<Issue[]> {
    const { api } = this.#watch;
    const found: Issue[] = [];
    try {
      for await (const page of api.pages(this.repo, path, z.array(issueSchema), LATEST_FIRST)) {
        found.push(...page.filter(({ updated_at }) => updated_at >= since));
        if (page.some(({ updated_at }) => updated_at < since)) break;
      }
    } catch (error) {
      // A repository can have its issues or its pull requests turned off.
      await api.absentFrom(this.repo, error);
    }
    return found;
  }

  #explain(error: unknown): never {
    if (error instanceof RetryLater) throw error;
    const advice = error instanceof NotFound ? " Check GITHUB_REPOS, and that the account can see it." : "";
    throw new Error(`${this.repo}: ${describeError(error)}${advice}`);
  }
}
