import { type HttpRequest, type HttpResponse, parseBody } from "@hooman/channel-protocol/server";
import * as z from "zod";
import { absent } from "../api/refusals.ts";
import {
  commentSchema,
  type Issue,
  isLogin,
  issueSchema,
  reviewCommentSchema,
  reviewSchema,
  userSchema,
} from "../api/resources.ts";
import { listedRepo } from "../issue.ts";
import {
  fromComment,
  fromDescription,
  fromReview,
  fromReviewComment,
  type Request,
  type Writing,
} from "./activity.ts";
import { requestsSince } from "./history.ts";
import { SAME_REQUEST_MS } from "./intake.ts";
import type { Watcher } from "./poll.ts";

/** The inbox remembers for longer than this, so a replayed webhook is dropped either here or there. */
const OLDEST_MS = 24 * 60 * 60 * 1000;

const commonSchema = z.object({
  action: z.string(),
  repository: z.object({ full_name: z.string() }),
  sender: userSchema,
  issue: issueSchema.optional(),
  pull_request: issueSchema.optional(),
  assignee: userSchema.nullish(),
  requested_reviewer: userSchema.nullish(),
});
type Payload = z.output<typeof commonSchema> & { readonly writing?: Writing };

const SCHEMAS = new Map<unknown, z.ZodType<Payload>>([
  ["issues", commonSchema],
  ["pull_request", commonSchema],
  [
    "issue_comment",
    commonSchema
      .extend({ comment: commentSchema })
      .transform((payload) => ({ ...payload, writing: fromComment(payload.comment) })),
  ],
  [
    "pull_request_review",
    commonSchema
      .extend({ review: reviewSchema })
      .transform((payload) => ({ ...payload, writing: fromReview(payload.review) })),
  ],
  [
    "pull_request_review_comment",
    commonSchema
      .extend({ comment: reviewCommentSchema })
      .transform((payload) => ({ ...payload, writing: fromReviewComment(payload.comment) })),
  ],
]);

/** Answers GitHub with 200 once the event is on disk. GitHub never tries again, so polling finds what fails. */
export async function answerWebhook(
  request: HttpRequest,
  watch: Watcher,
  secret: string,
): Promise<HttpResponse> {
  const advice = "GITHUB_WEBHOOK_SECRET must be the secret that the webhook has on GitHub.";
  if (!watch.health.checkSignature(request, "x-hub-signature-256", secret, advice))
    return { status: 401, body: `Bad signature. ${advice}` };
  const schema = SCHEMAS.get(request.headers["x-github-event"]);
  if (!schema) return { status: 200 };
  const payload = parseBody({ body: jsonOf(request) }, schema);
  const issue = payload?.pull_request ?? payload?.issue;
  if (!payload || !issue) return { status: 400, body: "This is not a GitHub webhook." };
  const repo = listedRepo(watch.repos, payload.repository.full_name);
  if (!repo) return { status: 200, body: "This repository is not in GITHUB_REPOS." };
  await take(watch, repo, issue, payload);
  return { status: 200 };
}

/** A new webhook's content type is a form, unless its maker changes that. */
function jsonOf({ headers, body }: HttpRequest): Buffer {
  if (!headers["content-type"]?.startsWith("application/x-www-form-urlencoded")) return body;
  return Buffer.from(new URLSearchParams(body.toString()).get("payload") ?? "");
}

async function take(watch: Watcher, repo: string, issue: Issue, payload: Payload): Promise<void> {
  const { api, intake } = watch;
  const { action, sender, writing = fromDescription(repo, issue) } = payload;
  const since = api.clock.now() - OLDEST_MS;
  if (["opened", "created", "submitted"].includes(action))
    return intake.receive(repo, issue, [{ ...writing, unedited: true }], since);
  if (action === "edited" && isLogin(writing.author, sender.login))
    return intake.receive(repo, issue, [{ ...writing, unedited: false }], since);
  if (action === "deleted" && payload.writing) return intake.withdraw(repo, issue, writing);

  if (action !== "assigned" && action !== "review_requested") return;
  const asked = action === "assigned" ? payload.assignee : payload.requested_reviewer;
  if (!isLogin(asked, await api.self()) || issue.updated_at < since) return;
  // The API's copy has the id under which a poll finds it too.
  const sent: Request = { kind: action, author: sender, at: issue.updated_at };
  const listed = (await requestsSince(api, repo, issue, sent.at - SAME_REQUEST_MS).catch(absent)) ?? [];
  const same = listed.findLast(({ kind, author }) => kind === action && isLogin(author, sender.login));
  await intake.receive(repo, issue, [same ?? sent], since);
}
