import {
  type Channel,
  downloadAll,
  type OutgoingEvent,
  PermanentError,
  shorten,
} from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { JiraApi } from "../api.ts";
import { attachmentsOf, downloadAttachment } from "../attachments.ts";
import { type Audience, covers, inServiceDesk, sessionOf, threadOf } from "../audience.ts";
import { commentsOf } from "../comments.ts";
import { type Account, accountSchema, compactIssue, type Issue } from "../issue.ts";
import { CUSTOMER_FIELDS } from "../tools/access.ts";
import type { Activity } from "./activity.ts";
import { openAdmission } from "./admitted-issues.ts";

const LONGEST_REMINDER = 1000;
const MOST_FILES = 10;
const LARGEST_FILE = 20 * 2 ** 20;
const COMMENTS_LOOKED_AT = 20;
const MOST_EARLIER = 5;

interface Item extends OutgoingEvent {
  readonly files?: readonly { readonly id: string; readonly filename: string }[];
  /** Set if the conversation is for fewer people than the issue's other comments, which it therefore lacks. */
  readonly narrowed?: { readonly issue: string; readonly audience: Audience };
}

/**
 * Makes events of those of an issue's activities that are by admitted accounts, and resolves once they are on
 * disk. Whatever was taken before is dropped.
 */
export type Receive = (issue: Issue, activities: readonly Activity[]) => Promise<void>;

export function openIntake(channel: Channel, api: JiraApi, allow: readonly string[]): Receive {
  const inbox = channel.inbox<Item>({
    async handle([{ files = [], narrowed, ...event }], failures) {
      const { paths, notes } = await downloadAll(files, failures, (file) =>
        downloadAttachment(channel, api, file),
      );
      const earlier_comments = narrowed && (await widerComments(api, narrowed.issue, narrowed.audience));
      const content = [event.content, ...notes].join("\n");
      await channel.emit({
        ...event,
        content,
        attachments: paths,
        event: { ...event.event, earlier_comments },
      });
    },
  });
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
        await inbox.add({
          id,
          session: issue.key,
          item: { ...itemOf(issue, activity, author), link: api.linkTo(issue.key) },
        });
      }
    }
  };
}

function itemOf(issue: Issue, { id, replaces, kind, at, text, audience }: Activity, author: Account): Item {
  const customer = inServiceDesk(issue.fields) && !audience.internal && !audience.restriction;
  const {
    description,
    creator: _creator,
    updated: _updated,
    ...facts
  } = compactIssue(issue, customer ? CUSTOMER_FIELDS : undefined);
  // A conversation can begin with a comment, long after the issue was created.
  const reminder =
    kind === "created" || !description ? undefined : shorten(`${description}`, LONGEST_REMINDER);
  // Rich text names a file, but not by its id. Only the author's own count, or a guessed name would fetch another's.
  const files = attachmentsOf(issue)
    .filter((file) => file.author?.accountId === author.accountId && file.size <= LARGEST_FILE)
    .filter(({ filename }) => kind === "created" || text.includes(filename));
  const thread = threadOf(audience);
  return {
    id,
    replaces,
    content: `${author.displayName ?? author.accountId} ${text}`.trim(),
    meta: { user: author.accountId, session: sessionOf(issue.key, audience, customer), thread },
    automated: true,
    sentAt: at,
    event: {
      kind,
      user_name: author.displayName,
      answer_visible_to: thread,
      issue: { ...facts, description: reminder },
    },
    files: files.slice(-MOST_FILES).map(({ id, filename }) => ({ id, filename })),
    narrowed: kind === "comment" && thread !== "everyone" ? { issue: issue.key, audience } : undefined,
  };
}

/** The latest comments that this audience can read and that are for more people than it, oldest first. */
async function widerComments(api: JiraApi, issue: string, audience: Audience): Promise<object[] | undefined> {
  const found: object[] = [];
  let read = 0;
  try {
    for await (const { author, body, audience: other } of commentsOf(api, issue)) {
      if (covers(audience, other) && !covers(other, audience))
        found.unshift({
          author: author?.displayName,
          visible_to: threadOf(other),
          text: shorten(body, LONGEST_REMINDER),
        });
      if (++read >= COMMENTS_LOOKED_AT || found.length >= MOST_EARLIER) break;
    }
  } catch (error) {
    // The event goes on without them if the issue has been deleted or a comment cannot be parsed.
    if (!(error instanceof PermanentError || error instanceof z.ZodError)) throw error;
  }
  return found.length > 0 ? found : undefined;
}
