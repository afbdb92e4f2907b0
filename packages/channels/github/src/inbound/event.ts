// Gives the agent what the person could see when they wrote.
import { type OutgoingEvent, shorten } from "@hooman/channel-protocol/server";
import type { GitHubApi } from "../api/api.ts";
import { type Comment, commentSchema, type Issue, isLogin, reviewCommentSchema } from "../api/resources.ts";
import { type Address, describeComment, describeIssue, getIssue, sessionOf, threadOf } from "../issue.ts";
import type { Activity } from "./activity.ts";

const MOST_EARLIER = 10;
const MOST_OF_REVIEW = 50;
const LONGEST_QUOTE = 2000;
const LONGEST_TASK = 20_000;
const HUNK_LINES = 20;

const DEEDS: Record<Activity["kind"], string> = {
  description: "mentioned you in the description of",
  comment: "commented on",
  review: "reviewed",
  review_comment: "commented on the code of",
  assigned: "assigned you to",
  review_requested: "asked you to review",
};

/** An event, as the inbox keeps it. */
export interface Item extends Address, Pick<OutgoingEvent, "id" | "replaces" | "link"> {
  readonly kind: Activity["kind"];
  readonly pull: boolean;
  readonly user: string;
  readonly at: number;
  readonly text?: string;
  readonly thread?: string;
  readonly review?: number;
}

export async function eventOf(api: GitHubApi, item: Item): Promise<OutgoingEvent> {
  const { id, replaces, link, kind, repo, user, at, text, thread } = item;
  const session = sessionOf(item);
  const issue = await getIssue(api, item, item.pull);
  const facts = describeIssue(issue, text === undefined ? LONGEST_TASK : LONGEST_QUOTE);
  return {
    id,
    replaces,
    link,
    content: `${user} ${DEEDS[kind]} ${session}\n\n${text ?? ""}`.trim(),
    meta: { user, session, thread },
    automated: true,
    sentAt: at,
    head: issue.head && { repository: repo, commit: issue.head.sha },
    event: {
      kind,
      user_name: user,
      issue: kind === "description" ? { ...facts, description: undefined } : facts,
      ...(await (thread ? aroundThread(api, item) : aroundIssue(api, item, issue))),
    },
  };
}

async function aroundIssue(api: GitHubApi, item: Item, { comments: count = 0 }: Issue): Promise<object> {
  const { repo, number, review } = item;
  const page = Math.max(Math.ceil((count - MOST_EARLIER) / 100), 1);
  const comments =
    count > 0 ? await api.all(repo, `/issues/${number}/comments`, commentSchema, { page }) : [];
  const onCode = review ? await api.all(repo, `/pulls/${number}/comments`, reviewCommentSchema) : [];
  const ofReview = onCode.filter(({ pull_request_review_id }) => pull_request_review_id === review);
  return {
    earlier_comments: quote(await unanswered(api, item, comments)),
    review_comments: quote(ofReview.slice(0, MOST_OF_REVIEW)),
  };
}

async function aroundThread(api: GitHubApi, item: Item): Promise<object> {
  const all = await api.all(item.repo, `/pulls/${item.number}/comments`, reviewCommentSchema);
  const comments = all.filter((comment) => threadOf(comment) === item.thread);
  const [first] = comments;
  // A hunk ends with the line that the thread is about.
  const diff = first && shorten(first.diff_hunk.split("\n").slice(-HUNK_LINES).join("\n"), LONGEST_TASK);
  return {
    code: first && { path: first.path, line: first.line ?? first.original_line, diff },
    earlier_comments: quote(await unanswered(api, item, comments)),
  };
}

/** The comments before the item, from our own last one on. */
async function unanswered(
  api: GitHubApi,
  { id, replaces = id, at }: Item,
  all: Comment[],
): Promise<Comment[]> {
  const self = await api.self();
  const own = all.findIndex((comment) => replaces.endsWith(`comment:${comment.id}`));
  const before = own < 0 ? all.filter(({ created_at }) => created_at <= at) : all.slice(0, own);
  const answered = before.findLastIndex(({ user }) => isLogin(user, self));
  return before.slice(Math.max(answered, 0)).slice(-MOST_EARLIER);
}

function quote(comments: readonly Comment[]): object[] | undefined {
  return comments.length > 0 ? comments.map((comment) => describeComment(comment, LONGEST_QUOTE)) : undefined;
}
