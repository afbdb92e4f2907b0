import { setTimeout as sleep } from "node:timers/promises";
import {
  Bookmark,
  type Channel,
  type Health,
  PermanentError,
  RetryLater,
} from "@hooman/channel-protocol/server";
import * as z from "zod";
import { activitiesSince, WATCHED_FIELDS } from "./activity.ts";
import type { JiraApi } from "./api.ts";
import type { Take } from "./intake.ts";
import { type Issue, searchIssues } from "./issue.ts";

/** Search can lag this far behind a write without anything being missed. */
const OVERLAP_MS = 10 * 60_000;

export interface Watch {
  readonly channel: Channel;
  readonly api: JiraApi;
  readonly health: Health;
  readonly take: Take;
  readonly jql?: string;
}

/** Looks for activity on the issues that match `jql`, until the host has gone. */
export async function poll(watch: Watch, everyMs: number): Promise<void> {
  const { channel, health } = watch;
  const bookmark = new Bookmark(channel.records, OVERLAP_MS);
  let versions = new Map<string, unknown>();
  for (;;) {
    let pauseMs = everyMs;
    try {
      const now = Date.now();
      versions = await lookOnce(watch, await bookmark.read(), versions);
      await bookmark.advance(now);
      health.recover("poll");
    } catch (error) {
      if (error instanceof RetryLater) pauseMs = Math.max(everyMs, error.afterMs);
      health.fail("poll", error instanceof RetryLater ? "degraded" : "down", error);
    }
    await sleep(pauseMs, undefined, { signal: channel.signal });
  }
}

/**
 * `versions` holds when each issue was updated as of its last reading, so that it is read once per change, and a
 * look that is cut short goes on where it stopped. Returns those that are still of use.
 */
async function lookOnce(
  { channel, api, take, jql }: Watch,
  since: number,
  versions: Map<string, unknown>,
): Promise<Map<string, unknown>> {
  // JQL reads a date in the account's time zone, but a span of minutes means the same everywhere.
  const minutes = Math.ceil((Date.now() - since) / 60_000) + 1;
  const search = { jql: `(${jql}) AND updated >= -${minutes}m ORDER BY created ASC`, fields: WATCHED_FIELDS };
  const takeNews = async (issue: Issue): Promise<void> =>
    take(issue, await activitiesSince(api, issue, since));
  const seen = new Map<string, unknown>();
  let nextPageToken: string | undefined;
  do {
    const page = await searchIssues(api, { ...search, nextPageToken }).catch((error) => {
      throw error instanceof PermanentError ? new Error(`${error.message} Check JIRA_JQL.`) : error;
    });
    for (const issue of page.issues) {
      if (versions.get(issue.id) !== issue.fields.updated) {
        await takeNews(issue).catch((error) => {
          // An issue that was deleted since the search, or that we cannot read, must not hold up the others.
          if (!(error instanceof PermanentError || error instanceof z.ZodError)) throw error;
          channel.log(`${issue.key}: ${error.message}`);
        });
      }
      for (const map of [versions, seen]) map.set(issue.id, issue.fields.updated);
    }
    nextPageToken = page.next;
  } while (nextPageToken);
  return seen;
}
