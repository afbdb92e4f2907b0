import { FakeApi, type Json } from "../../../channel-protocol/test/fake-api.ts";

export const user = (login: string) => ({ login, type: login.endsWith("[bot]") ? "Bot" : "User" });

const repository = (isPrivate: boolean) => ({
  private: isPrivate,
  issues: [] as Json[],
  branches: ["main", "hooman/fix"],
  labels: ["bug", "good first issue"],
  roles: { ada: "admin", bob: "write", tom: "triage", hooman: "write" } as Record<string, string>,
});

/** GitHub's data, in the form of its REST API. Times are to the second, as there. */
export abstract class Repositories extends FakeApi {
  /** How far GitHub's clock is ahead of ours. */
  skewMs = 0;
  readonly repos: Record<string, Json> = {
    "acme/app": repository(false),
    "acme/site": repository(false),
    "acme/billing": repository(true),
    "acme/payroll": repository(true),
  };
  /** By `node_id`: a text, its issue, and its revisions, newest first. */
  readonly nodes = new Map<string, Json>();
  readonly #data = new WeakMap<object, Json>();
  #serial = 100;

  now() {
    return Date.now() + this.skewMs;
  }

  time(at = this.now()) {
    return new Date(at).toISOString().replace(/\.\d+/, "");
  }

  /** What belongs to an issue: its `comments`, `events`, `reviews`, `reviewComments` and `files`. */
  dataOf(issue: Json) {
    return this.#data.get(issue);
  }

  touch(issue: Json) {
    issue.updated_at = this.time();
  }

  asPull(issue: Json) {
    const { pull_request: _, ...common } = issue;
    return { ...common, ...this.dataOf(issue).pull };
  }

  protected addIssue(repo: string, by: Json, title: string, body: string) {
    const { issues } = this.repos[repo];
    const number = issues.length + 1;
    const issue = this.#writing(undefined, by, body, `https://github.test/${repo}/issues/${number}`);
    Object.assign(issue, this.#dates(), {
      number,
      title,
      state: "open",
      labels: [],
      assignees: [],
      comments: 0,
    });
    this.#data.set(issue, { repo, comments: [], events: [], reviews: [], reviewComments: [], files: [] });
    issues.push(issue);
    return issue;
  }

  protected addPull(
    repo: string,
    by: Json,
    { title, body, head, base, draft = false }: Json,
    sha: string,
    fork = repo,
  ) {
    const issue = Object.assign(this.addIssue(repo, by, title, body), { pull_request: {} });
    this.dataOf(issue).pull = {
      html_url: issue.html_url.replace("/issues/", "/pull/"),
      head: { ref: head, sha, repo: { full_name: fork } },
      base: { ref: base, sha: "b".repeat(40), repo: { full_name: repo } },
      draft,
      requested_reviewers: [],
    };
    return issue;
  }

  protected addComment(issue: Json, by: Json, body: string) {
    const comment = Object.assign(this.#writing(issue, by, body), this.#dates());
    issue.comments = this.dataOf(issue).comments.push(comment);
    this.touch(issue);
    return comment;
  }

  protected addReviewComment(pull: Json, by: Json, { body, ...place }: Json) {
    const diff_hunk = "@@ -1,2 +1,2 @@\n const a = 1;\n+const b = a / 0;";
    return Object.assign(this.#writing(pull, by, body), this.#dates(), { diff_hunk }, place);
  }

  protected addReview(pull: Json, by: Json, body: string, state: string, comments: Json[]) {
    const review = Object.assign(this.#writing(pull, by, body), { body, state, submitted_at: this.time() });
    this.dataOf(pull).reviews.push(review);
    for (const comment of comments)
      this.dataOf(pull).reviewComments.push(Object.assign(comment, { pull_request_review_id: review.id }));
    this.touch(pull);
    return review;
  }

  protected addEvent(issue: Json, event: Json) {
    this.dataOf(issue).events.push({ id: ++this.#serial, created_at: this.time(), ...event });
    this.touch(issue);
  }

  #dates() {
    return { created_at: this.time(), updated_at: this.time() };
  }

  #writing(issue: Json, by: Json, body: string, link?: string): Json {
    const id = ++this.#serial;
    const html_url = link ?? `${issue.html_url}#comment-${id}`;
    const writing = {
      id,
      node_id: `N_${id}`,
      html_url,
      user: by,
      body: body || null,
      author_association: "MEMBER",
    };
    this.nodes.set(writing.node_id, { writing, issue: issue ?? writing, edits: [] });
    return writing;
  }
}
