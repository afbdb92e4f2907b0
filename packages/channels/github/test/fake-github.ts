import { createHmac } from "node:crypto";
import { freePort, type Json } from "../../../channel-protocol/test/fake-api.ts";
import { APP, HOOMAN, RestApi, TOKEN, user } from "./rest-api.ts";

export { HOOMAN };
export const [ADA, BOB, TOM, EVE] = ["ada", "bob", "tom", "eve"].map(user);
export const RENOVATE = user("renovate[bot]");
const SECRET = "a-dummy-webhook-secret";

/** What people do on GitHub. Ada and Bob may write, Tom may triage, and Eve is in the organisation with no access. */
export class FakeGitHub extends RestApi {
  hookPort = 0;

  override async start() {
    this.hookPort = await freePort();
    return super.start();
  }

  get env() {
    return {
      GITHUB_API_URL: `${this.url}/api/v3`,
      GITHUB_TOKEN: TOKEN,
      GITHUB_REPOS: "acme/app",
      GITHUB_POLL_SECONDS: "0.05",
    };
  }

  get asApp() {
    const GITHUB_APP_PRIVATE_KEY = this.appKeys()
      .privateKey.export({ type: "pkcs1", format: "pem" })
      .toString();
    return { ...this.env, GITHUB_TOKEN: "", GITHUB_APP_ID: `${APP.id}`, GITHUB_APP_PRIVATE_KEY };
  }

  /** It polls only at its start. */
  get webhooks() {
    const hook = { GITHUB_WEBHOOK_SECRET: SECRET, GITHUB_WEBHOOK_PORT: `${this.hookPort}` };
    return { ...this.env, ...hook, GITHUB_POLL_SECONDS: "3600" };
  }

  open(body: string, { repo = "acme/app", by = ADA, title = "Disk full" } = {}) {
    return this.addIssue(repo, by, title, body);
  }

  openPull(body: string, { repo = "acme/app", by = ADA, sha = "a".repeat(40), fork = repo } = {}) {
    return this.addPull(repo, by, { title: "Free the disk", body, head: "fix", base: "main" }, sha, fork);
  }

  comment(issue: Json, body: string, by = ADA) {
    return this.addComment(issue, by, body);
  }

  /** A comment on code, which is a draft until its review is submitted. */
  draft(pull: Json, body: string, { by = ADA, replyTo = undefined } = {}) {
    return this.addReviewComment(pull, by, { body, path: "src/a.js", line: 2, in_reply_to_id: replyTo?.id });
  }

  review(pull: Json, body: string, drafts: Json[] = [], by = ADA) {
    return this.addReview(pull, by, body, "COMMENTED", drafts);
  }

  commentOnCode(pull: Json, body: string, options: { by?: Json; replyTo?: Json } = {}) {
    const comment = this.draft(pull, body, options);
    this.review(pull, "", [comment], options.by);
    return comment;
  }

  edit(writing: Json, body: string, by = writing.user) {
    this.skewMs += 1000;
    const { edits, issue } = this.nodes.get(writing.node_id);
    const revision = (editor, diff, editedAt) => ({ editor: { login: editor.login }, diff, editedAt });
    if (edits.length === 0)
      edits.push(revision(writing.user, writing.body, writing.created_at ?? writing.submitted_at));
    edits.unshift(revision(by, body, this.time()));
    Object.assign(writing, { body }, writing.updated_at && { updated_at: this.time() });
    this.touch(issue);
  }

  /** In an issue's own list of events, the `actor` of an assignment is its assignee. */
  assign(issue: Json, by = ADA, assignee = HOOMAN) {
    issue.assignees.push(assignee);
    this.addEvent(issue, { event: "assigned", actor: assignee, assigner: by, assignee });
  }

  requestReview(pull: Json, by = ADA, requested_reviewer = HOOMAN) {
    this.dataOf(pull).pull.requested_reviewers.push(requested_reviewer);
    this.addEvent(pull, { event: "review_requested", actor: by, review_requester: by, requested_reviewer });
  }

  /** What we have written below an issue, without the stamps. */
  answers(issue: Json, list = "comments"): string[] {
    return this.dataOf(issue)
      [list].filter(({ user }) => user.login.startsWith("hooman"))
      .map(({ body }) => body.replace(/\n\n<!-- hooman:\w+ -->$/, ""));
  }

  /** Sends a webhook, and returns its status, or 0 if nothing listens. */
  async notify(name: string, issue: Json, more: Json = {}, { secret = SECRET, form = false } = {}) {
    const [event, action] = name.split(".");
    const json = JSON.stringify({
      action,
      repository: { full_name: this.dataOf(issue).repo },
      ...(event.startsWith("pull_request")
        ? { pull_request: { ...this.asPull(issue), comments: undefined } }
        : { issue }),
      sender: (more.comment ?? more.review ?? issue).user,
      ...more,
    });
    const body = form ? `${new URLSearchParams({ payload: json })}` : json;
    const headers = {
      "content-type": form ? "application/x-www-form-urlencoded" : "application/json",
      "x-github-event": event,
      "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
    };
    const response = await fetch(`http://127.0.0.1:${this.hookPort}/`, {
      method: "POST",
      headers,
      body,
    }).catch(() => {});
    await response?.text();
    return response?.status ?? 0;
  }

  /** Comments, and sends the webhook. */
  say(issue: Json, body: string, by = ADA) {
    return this.notify("issue_comment.created", issue, { comment: this.comment(issue, body, by) });
  }
}
