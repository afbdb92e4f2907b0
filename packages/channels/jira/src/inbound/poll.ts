import {
  Bookmark,
  type Channel,
  type Health,
  PermanentError,
  pollForever,
} from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { JiraApi } from "../api.ts";
import { type Issue, searchIssues } from "../issue.ts";
import { errorsIn } from "../jql.ts";
import { activitiesSince, WATCHED_FIELDS } from "./activity.ts";
import type { Receive } from "./intake.ts";

/** Search can lag this far behind a write without anything being missed. */
const OVERLAP_MS = 10 * 60_000;
/** A project can be renamed, or closed to our account, at any time. */
const CHECK_FILTER_EVERY_MS = 60 * 60_000;

export interface Watcher {
  readonly channel: Channel;
  readonly api: JiraApi;
  readonly health: Health;
  readonly receive: Receive;
  readonly jql?: string;
}

/** Looks for activity on the issues that match `jql`, until the host has gone. */
export async function poll(watch: Watcher, everyMs: number): Promise<void> {
  const { channel, api, health } = watch;
  const bookmark = new Bookmark(channel.records, OVERLAP_MS, api.clock);
  let checkedAt = Number.NEGATIVE_INFINITY;
  let versions = new Map<string, unknown>();
  await pollForever({ health, part: "poll", everyMs, signal: channel.signal }, async () => {
    if (health.failing("filter") || performance.now() - checkedAt > CHECK_FILTER_EVERY_MS) {
      await checkFilter(watch);
      checkedAt = performance.now();
    }
    const now = api.clock.now();
    versions = await pollOnce(watch, await bookmark.read(), versions);
    await bookmark.advance(now);
  });
}

/** Polling goes on with a faulty filter, since the rest of it may still match issues. */
async function checkFilter({ channel, api, health, jql = "" }: Watcher): Promise<void> {
  const errors = await errorsIn(api, jql).catch((error) => {
    // A token may lack the scope for this call alone.
    if (!(error instanceof PermanentError)) throw error;
    channel.log(error);
    return [];
  });
  const advice = "Check its names, and that the account may browse the project.";
  if (errors.length > 0)
    health.fail("filter", "down", `Jira refuses JIRA_JQL: ${errors.join(" ")} ${advice}`);
  else if (health.failing("filter")) health.recover("filter");
}

/**
 * `versions` maps an issue's id to its `updated` field when we last read it. Unchanged issues are skipped, also
 * after a poll that failed halfway. Returns the entries of the issues that the search still finds.
 */
async function pollOnce(
  { channel, api, receive, jql }: Watcher,
  since: number,
  versions: Map<string, unknown>,
): Promise<Map<string, unknown>> {
  // JQL reads a date in the account's time zone, but a span of minutes means the same everywhere.
  const minutes = Math.ceil(Math.max(api.clock.now() - since, 0) / 60_000) + 1;
  const search = { jql: `(${jql}) AND updated >= -${minutes}m ORDER BY created ASC`, fields: WATCHED_FIELDS };
  const receiveActivities = async (issue: Issue): Promise<void> =>
    receive(issue, await activitiesSince(api, issue, since));
  const seen = new Map<string, unknown>();
  let nextPageToken: string | undefined;
  do {
    const page = await searchIssues(api, { ...search, nextPageToken }).catch((error) => {
      throw error instanceof PermanentError ? new Error(`${error.message} Check JIRA_JQL.`) : error;
    });
    for (const issue of page.issues) {
      if (versions.get(issue.id) !== issue.fields.updated) {
        await receiveActivities(issue).catch((error) => {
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
