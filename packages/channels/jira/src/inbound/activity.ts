import { PermanentError, shorten } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { JiraApi } from "../api.ts";
import { type Audience, inServiceDesk } from "../audience.ts";
import { type Comment, commentsOf } from "../comments.ts";
import { type Account, accountSchema, type Issue, richTextSchema, timeSchema } from "../issue.ts";

/** What an activity needs of an issue, and what an event says about it. */
export const WATCHED_FIELDS = [
  ...["summary", "status", "issuetype", "priority", "assignee", "reporter", "labels", "project"],
  ...["description", "attachment", "creator", "created", "updated"],
];
/** These change when somebody drags a card or logs time, which asks nothing of the agent. */
const NOISE =
  /^(Rank|Comment|WorklogId|WorklogTimeSpent|timespent|timeestimate|RemoteIssueLink|RemoteWorkItemLink)$/;
const LONGEST_VALUE = 4000;

/** One thing that somebody did on an issue. */
export interface Activity {
  /** The same whether a poll or a webhook finds it, as in `comment:10023`. */
  readonly id: string;
  /** For the edit of a comment: the id of its first version. */
  readonly replaces?: string;
  readonly kind: "created" | "comment" | "change";
  readonly at: number;
  readonly author?: Account;
  /** Markdown, to follow the author's name. */
  readonly text: string;
  readonly audience: Audience;
}

const creationSchema = z.object({
  description: richTextSchema,
  creator: accountSchema.nullish(),
  created: timeSchema.optional(),
});
// Read as a record, because an item without a `toString` of its own would show the one that every object has.
const itemSchema = z.record(z.string(), z.unknown()).transform((item) => new Map(Object.entries(item)));
export const changeSchema = z.object({
  id: z.coerce.string(),
  author: accountSchema.optional(),
  created: timeSchema,
  items: z.array(itemSchema),
});
type Change = z.output<typeof changeSchema>;

/** What has happened on an issue from `since` on, oldest first. A long history before that is not read. */
export async function activitiesSince(api: JiraApi, issue: Issue, since: number): Promise<Activity[]> {
  const isOld = ({ created }: Comment | Change): boolean => created < since;
  const comments: Comment[] = [];
  for await (const comment of commentsOf(api, issue.key)) {
    if (isOld(comment)) break;
    comments.push(comment);
  }
  const changes = await api
    .latest(`issue/${issue.key}/changelog`, "values", changeSchema, isOld)
    .catch((error) => {
      // A history that is withheld must not cost the comments, which were just read.
      if (error instanceof PermanentError) return [];
      throw error;
    });
  return [
    fromCreation(issue),
    ...comments.flatMap((comment) => [fromComment(issue, comment), ...fromEdit(issue, comment)]),
    ...changes
      .filter((change) => !comments.some((comment) => attachesTo(change, comment)))
      .flatMap((change) => fromChange(issue, change)),
  ]
    .filter(({ at }) => at >= since)
    .sort((a, b) => a.at - b.at);
}

export function fromCreation(issue: Issue): Activity {
  const { description, creator, created: at = 0 } = creationSchema.parse(issue.fields);
  const text = `created ${titleOf(issue)}\n\n${description}`;
  const author = creator ?? undefined;
  return { id: `created:${issue.id}`, kind: "created", at, author, text, audience: staffOf(issue) };
}

export function fromComment(issue: Issue, { id, author, created: at, body, audience }: Comment): Activity {
  const text = `commented on ${titleOf(issue)}\n\n${body}`;
  return { id: `comment:${id}`, kind: "comment", at, author, text, audience };
}

/** Only an author's edit of their own words counts. */
export function fromEdit(issue: Issue, comment: Comment): Activity[] {
  const { author, updateAuthor, created, updated = created, body } = comment;
  if (updated - created < 1000 || updateAuthor?.accountId !== author?.accountId) return [];
  const original = fromComment(issue, comment);
  const text = `edited their comment on ${titleOf(issue)}\n\n${body}`;
  return [{ ...original, id: `${original.id}:${updated}`, replaces: original.id, at: updated, text }];
}

/** Jira logs the files of a comment as a change of their own. The comment's event brings them. */
function attachesTo({ author, items }: Change, comment: Comment): boolean {
  const isNamed = (item: Map<string, unknown>): boolean =>
    item.get("field") === "Attachment" && comment.body.includes(`[attachment: ${item.get("toString")}]`);
  return author?.accountId === comment.author?.accountId && items.every(isNamed);
}

/** A change that is only noise is no activity. */
export function fromChange(issue: Issue, { id, author, created: at, items }: Change): Activity[] {
  const lines = items.filter((item) => !NOISE.test(`${item.get("field")}`)).map(describeChange);
  const text = `changed ${titleOf(issue)}\n\n${lines.join("\n")}`;
  return lines.length > 0
    ? [{ id: `change:${id}`, kind: "change", at, author, text, audience: staffOf(issue) }]
    : [];
}

function titleOf({ key, fields }: Issue): string {
  return `${key} (${fields.summary})`;
}

/** Customers see only public comments, so only those are answered in front of them. */
function staffOf({ fields }: Issue): Audience {
  return { internal: inServiceDesk(fields) };
}

function describeChange(item: Map<string, unknown>): string {
  const value = (key: string): string => shorten(String(item.get(key) || "(none)"), LONGEST_VALUE);
  return `- ${value("field")}: ${value("fromString")} → ${value("toString")}`;
}
