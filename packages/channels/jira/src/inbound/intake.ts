import { type Channel, type OutgoingEvent, shorten } from "@hooman/channel-protocol/server";
import type { JiraApi } from "../api.ts";
import { threadOf } from "../audience.ts";
import { type Account, accountSchema, compactIssue, type Issue } from "../issue.ts";
import type { Activity } from "./activity.ts";
import { openAdmission } from "./admitted-issues.ts";

const LONGEST_REMINDER = 1000;

/**
 * Makes events of those of an issue's activities that are by admitted accounts, and resolves once they are on
 * disk. Whatever was taken before is dropped.
 */
export type Receive = (issue: Issue, activities: readonly Activity[]) => Promise<void>;

export function openIntake(channel: Channel, api: JiraApi, allow: readonly string[]): Receive {
  const inbox = channel.inbox<OutgoingEvent>({ handle: ([event]) => channel.emit(event) });
  const admit = openAdmission(channel);
  let self: Account | undefined;

  return async (issue, activities) => {
    self ??= await api.get("myself", {}, accountSchema);
    for (const activity of activities) {
      const { id, kind, author } = activity;
      if (!author || author.accountId === self.accountId) continue;
      // An app that is listed by id may file and change issues. Its comments could answer ours without end.
      if (author.accountType === "app" && (kind === "comment" || !allow.includes(author.accountId))) continue;
      if (await admit(author.accountId, issue.key)) {
        await inbox.add({ id, session: issue.key, item: eventOf(issue, activity, author) });
      }
    }
  };
}

function eventOf(issue: Issue, { id, kind, text, audience }: Activity, author: Account): OutgoingEvent {
  const { description, creator: _creator, updated: _updated, ...facts } = compactIssue(issue);
  // A conversation can begin with a comment, long after the issue was created.
  const reminder =
    kind === "created" || !description ? undefined : shorten(`${description}`, LONGEST_REMINDER);
  const thread = threadOf(audience);
  return {
    id,
    content: `${author.displayName ?? author.accountId} ${text}`.trim(),
    meta: { user: author.accountId, session: issue.key, thread },
    automated: true,
    event: { kind, answer_visible_to: thread, issue: { ...facts, description: reminder } },
  };
}
