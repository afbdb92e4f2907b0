// Reads from the API what has happened on one issue.
import type { GitHubApi } from "../api/api.ts";
import {
  commentSchema,
  type Issue,
  isLogin,
  issueEventSchema,
  reviewCommentSchema,
  reviewSchema,
} from "../api/resources.ts";
import { isPull } from "../issue.ts";
import {
  type Activity,
  fromComment,
  fromDescription,
  fromReview,
  fromReviewComment,
  type Request,
  type Writing,
} from "./activity.ts";

const HOUR_MS = 60 * 60_000;

/** All that may have changed from `since` on, oldest first. */
export async function activitiesSince(
  api: GitHubApi,
  repo: string,
  issue: Issue,
  since: number,
): Promise<Activity[]> {
  // Rounded, since only a request that stays the same can be answered with a 304.
  const query = { since: new Date(since - (since % HOUR_MS)).toISOString().replace(".000", "") };
  const comments =
    issue.comments === 0 ? [] : await api.all(repo, `/issues/${issue.number}/comments`, commentSchema, query);
  return [
    fromDescription(repo, issue),
    ...comments.filter(({ updated_at }) => updated_at >= since).map(fromComment),
    ...(isPull(issue) ? await reviewsSince(api, repo, issue, since) : []),
    ...(await requestsSince(api, repo, issue, since)),
  ].sort((a, b) => a.at - b.at);
}

/** Those that have been withdrawn do not count. */
export async function requestsSince(
  api: GitHubApi,
  repo: string,
  issue: Issue,
  since: number,
): Promise<Request[]> {
  const self = await api.self();
  const isAssigned = issue.assignees.some((user) => isLogin(user, self));
  const isReviewer = issue.requested_reviewers.some((user) => isLogin(user, self));
  if (!isAssigned && !isReviewer) return [];
  const events = await api.all(repo, `/issues/${issue.number}/events`, issueEventSchema);
  return events.flatMap(({ id, event: kind, created_at: at, actor, ...people }): Request | [] => {
    if (at < since) return [];
    // In this list GitHub gives the assignee as the `actor`.
    if (kind === "assigned" && isAssigned && isLogin(people.assignee, self))
      return { kind, event: id, at, author: people.assigner ?? actor };
    if (kind === "review_requested" && isReviewer && isLogin(people.requested_reviewer, self))
      return { kind, event: id, at, author: people.review_requester ?? actor };
    return [];
  });
}

async function reviewsSince(
  api: GitHubApi,
  repo: string,
  { number }: Issue,
  since: number,
): Promise<Writing[]> {
  const reviews = await api.all(repo, `/pulls/${number}/reviews`, reviewSchema);
  const submitted = new Map(reviews.map(({ id, submitted_at }) => [id, submitted_at ?? 0]));
  const comments = (await api.all(repo, `/pulls/${number}/comments`, reviewCommentSchema)).flatMap(
    (comment) => {
      const writing = fromReviewComment(comment, submitted.get(comment.pull_request_review_id ?? 0));
      return Math.max(writing.at, comment.updated_at) >= since ? writing : [];
    },
  );
  return [...reviews.map(fromReview).filter(({ at }) => at >= since), ...comments];
}
