// What people do on an issue, in one form whether a poll or a webhook finds it.
import type { Comment, Issue, Review, ReviewComment, User } from "../api/resources.ts";
import { type Address, sessionOf, threadOf } from "../issue.ts";

/** Text that may mention us. */
export interface Writing {
  readonly kind: "description" | "comment" | "review" | "review_comment";
  readonly id: string;
  /** Its id in the GraphQL API. */
  readonly node: string;
  readonly author: User | null | undefined;
  readonly body: string;
  /** When others could first read it. */
  readonly at: number;
  /** `body` is known to be the text as its author first wrote it. */
  readonly unedited: boolean;
  readonly link: string;
  readonly thread?: string;
  readonly review?: number;
}

/** Somebody has assigned us, or asked for our review. */
export interface Request {
  readonly kind: "assigned" | "review_requested";
  /** A webhook does not have it. */
  readonly event?: number;
  readonly author: User | null | undefined;
  readonly at: number;
}

export type Activity = Writing | Request;

export function openingId(address: Address): string {
  return `opened:${sessionOf(address).toLowerCase()}`;
}

export function fromComment({ id, node_id, user, body, created_at, updated_at, html_url }: Comment): Writing {
  const known = { node: node_id, author: user, body, link: html_url };
  return {
    kind: "comment",
    id: `comment:${id}`,
    ...known,
    at: created_at,
    unedited: updated_at - created_at < 1000,
  };
}

export function fromDescription(repo: string, issue: Issue): Writing {
  return { ...fromComment(issue), kind: "description", id: openingId({ repo, number: issue.number }) };
}

/** A comment is dated from when it was drafted, but nobody sees it until its review is submitted. */
export function fromReviewComment(comment: ReviewComment, submittedAt = 0): Writing {
  return {
    ...fromComment(comment),
    kind: "review_comment",
    id: `review-comment:${comment.id}`,
    at: Math.max(comment.created_at, submittedAt),
    thread: threadOf(comment),
  };
}

/** A review does not say whether it was edited. */
export function fromReview({ id, node_id, user, body, submitted_at, html_url }: Review): Writing {
  const known = { node: node_id, author: user, body, link: html_url, review: id };
  return { kind: "review", id: `review:${id}`, ...known, at: submitted_at ?? 0, unedited: false };
}
