import { hash } from "node:crypto";
import {
  type Channel,
  DELETION_NOTE,
  describeError,
  KeyedMutex,
  noteRecent,
  readRecent,
} from "@hooman/channel-protocol/server";
import type { GitHubApi } from "../api/api.ts";
import { type Issue, isLogin } from "../api/resources.ts";
import { isPull, sessionOf } from "../issue.ts";
import { type Activity, openingId, type Request, type Writing } from "./activity.ts";
import { eventOf, type Item } from "./event.ts";
import { mentions } from "./mentions.ts";
import type { Admits, People } from "./people.ts";
import { saidBy } from "./revisions.ts";

/** The assignees and reviewers of the form that opens an issue are added within this time. */
const OPENING_MS = 10_000;
/** A webhook's time and that of its event in the API are no further apart. */
export const SAME_REQUEST_MS = 60_000;

/** The version of a writing that the agent got last. */
interface Heard {
  readonly digest: string;
  readonly at: number;
}

/** Decides which activities start a turn, and stores those. Whatever was taken before is dropped. */
export class Intake {
  readonly #channel: Channel;
  readonly #api: GitHubApi;
  readonly #people: People;
  readonly #inbox: { add(entry: { id: string; session: string; item: Item }): Promise<void> };
  /** A poll and a webhook may bring two versions of one thing at once. */
  readonly #issues = new KeyedMutex();

  constructor(channel: Channel, api: GitHubApi, people: People) {
    this.#channel = channel;
    this.#api = api;
    this.#people = people;
    this.#inbox = channel.inbox<Item>({
      async handle([item]) {
        await channel.emit(await api.awaitingAccess(item.repo, () => eventOf(api, item)));
      },
    });
  }

  /** Resolves once the events are on disk. A mention from before `since` starts nothing. */
  receive(repo: string, issue: Issue, activities: readonly Activity[], since: number): Promise<void> {
    const admits = this.#people.judge(repo);
    return this.#issues.run(sessionOf({ repo, ...issue }), async () => {
      for (const activity of activities) {
        if ("body" in activity) await this.#takeWriting(repo, issue, activity, { admits, since });
        else if (await admits(activity))
          await this.#add(repo, issue, activity, { id: await this.#idOf(repo, issue, activity) });
      }
    });
  }

  /** Tells the agent of a comment that it has heard and that is now deleted. */
  withdraw(repo: string, issue: Issue, writing: Writing): Promise<void> {
    return this.#issues.run(sessionOf({ repo, ...issue }), async () => {
      const { id } = writing;
      if (!(await readRecent(this.#channel.records, `heard/${id}`))) return;
      await this.#add(repo, issue, writing, { id: `${id}:deleted`, replaces: id, text: DELETION_NOTE });
    });
  }

  async #takeWriting(
    repo: string,
    issue: Issue,
    writing: Writing,
    { admits, since }: { admits: Admits; since: number },
  ): Promise<void> {
    const { records } = this.#channel;
    const { id, body, unedited } = writing;
    const isAddressed = mentions(body, await this.#api.self());
    if (unedited && (!isAddressed || writing.at < since)) return;
    const heard = (await readRecent(records, `heard/${id}`)) as Heard | undefined;
    const isNews = heard ? !unedited && digestOf(body) !== heard.digest : isAddressed;
    if (!isNews || !(await admits(writing))) return;
    const said = await saidBy(this.#api, repo, writing).catch(async (error) => {
      await this.#api.absentFrom(repo, error);
      this.#channel.log(`${writing.link} is left out, as its edits cannot be read. ${describeError(error)}`);
    });
    if (!said) return;

    const { text, at, editedAt } = said;
    const digest = digestOf(text);
    // The id of an opening may be spent on an assignment, so a mention that is edited in later has its own.
    const first = writing.kind === "description" && at - writing.at > OPENING_MS ? `${id}:${at}` : id;
    if (heard) {
      if (editedAt === undefined || editedAt < heard.at || digest === heard.digest) return;
      await this.#add(repo, issue, writing, { id: `${id}:${editedAt}:${digest}`, replaces: first, text });
    } else if (at >= since) await this.#add(repo, issue, writing, { id: first, text, at });
    else return;
    await records.write(noteRecent(`heard/${id}`, { digest, at: editedAt ?? 0 } satisfies Heard));
  }

  async #idOf(repo: string, issue: Issue, { kind, event, author, at }: Request): Promise<string> {
    const { records } = this.#channel;
    const address = { repo, number: issue.number };
    // Opening an issue with a mention and an assignee is one action.
    if (author && isLogin(issue.user, author.login) && at - issue.created_at <= OPENING_MS)
      return openingId(address);
    // A webhook that was ahead of the API leaves its time, by which a poll knows the same request.
    const key = `${kind}:${sessionOf(address)}:${author?.login}`;
    const early = (await readRecent(records, key)) as number | undefined;
    if (early !== undefined && Math.abs(early - at) <= SAME_REQUEST_MS) return `${key}:${early}`;
    if (event !== undefined) return `event:${event}`;
    await records.write(noteRecent(key, at));
    return `${key}:${at}`;
  }

  #add(repo: string, issue: Issue, activity: Activity, own: Pick<Item, "id"> & Partial<Item>): Promise<void> {
    const { kind, at, author } = activity;
    const { link = issue.html_url, thread, review }: Partial<Writing> = "body" in activity ? activity : {};
    const place = { repo, number: issue.number, pull: isPull(issue), link, thread, review };
    const item = { ...place, kind, at, user: author?.login ?? "", ...own };
    return this.#inbox.add({ id: item.id, session: sessionOf(item), item });
  }
}

function digestOf(text: string): string {
  return hash("sha256", text).slice(0, 12);
}
