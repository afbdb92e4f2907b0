import assert from "node:assert/strict";
import { generateKeyPairSync, hash, verify } from "node:crypto";
import type { Json } from "../../../channel-protocol/test/fake-api.ts";
import { Repositories, user } from "./repositories.ts";

export { user };
export const TOKEN = "ghp_a-dummy-token-for-tests";
export const APP = { id: 7, slug: "hooman-app" };
export const HOOMAN = user("hooman");

const BASE_ROLES = { admin: "admin", maintain: "write", write: "write", triage: "read" };
let keys: Json;

const refuse = (status: number, message: string, headers = {}) =>
  Response.json({ message }, { status, headers });
const missing = () => refuse(404, "Not Found");
const invalid = (message: string) =>
  Response.json({ message: "Validation Failed", errors: [{ code: "custom", message }] }, { status: 422 });
const created = (body: Json) => Response.json(body, { status: 201 });
const isTooLong = (body: string) => [...body].length > 65_536;

/** An enterprise server's API, with GitHub's limits. A request that its description does not allow fails the test. */
export abstract class RestApi extends Repositories {
  /** What is left of the hourly quota. A 304 costs none of it. Once spent, it is reset half a second later. */
  quota = 1_000_000;
  resetAt = 0;
  tokenLastsMs = 3_600_000;
  readonly checks = { runs: [] as Json[], statuses: [] as Json[], annotations: [] as Json[], log: "" };
  readonly #tokens = new Map<string, Json>();

  appKeys() {
    keys ??= generateKeyPairSync("rsa", { modulusLength: 2048 });
    return keys;
  }

  protected async answer(request: Request) {
    const response = await this.#serve(request);
    response.headers.set("date", new Date(this.now()).toUTCString());
    return response;
  }

  async #serve(request: Request): Promise<Response> {
    const { method, headers } = request;
    const url = new URL(request.url);
    if (url.pathname === "/blobs/log") {
      assert(!headers.has("authorization"), "The token must not go to the host of a log.");
      return new Response(this.checks.log);
    }
    assert(headers.get("user-agent") && headers.get("x-github-api-version") === "2022-11-28");
    const token = headers.get("authorization")?.replace("Bearer ", "");
    const body = method === "POST" ? await request.json() : undefined;
    const path = url.pathname.replace("/api/v3", "");
    if (path === url.pathname && path !== "/api/graphql") return missing();
    if (/^\/app\b|\/installation$/.test(path)) return this.#serveApp(path, token, body);

    const login = token === TOKEN ? { by: HOOMAN } : this.#tokens.get(token);
    if (!login || login.until < this.now()) return refuse(401, "Bad credentials");
    if (this.quota === 0 || this.now() < this.resetAt) {
      if (this.quota === 0) Object.assign(this, { quota: 5000, resetAt: this.now() + 500 });
      const limit = {
        "x-ratelimit-remaining": "0",
        "x-ratelimit-reset": `${Math.ceil(this.resetAt / 1000)}`,
      };
      return refuse(403, "API rate limit exceeded for user ID 1.", limit);
    }
    const [, name, rest] = /^\/repos\/([^/]+\/[^/]+)(.*)$/.exec(path) ?? [];
    const repo = name?.toLowerCase();
    let result: Json;
    if (path === "/user")
      result = login.repo ? refuse(403, "Resource not accessible by integration") : HOOMAN;
    else if (path === "/api/graphql") result = this.#history(body);
    else if (!this.repos[repo] || (login.repo ?? repo) !== repo) result = missing();
    else result = this.#serveRepo(`${method} ${rest}`, repo, url.searchParams, body, login.by);

    const response = result instanceof Response ? result : this.#tagged(result, url, headers);
    if (response.status !== 304) this.quota--;
    return response;
  }

  /** An ETag covers the body alone, and not the links to other pages. */
  #tagged(result: Json, url: URL, given: Headers) {
    const headers = new Headers();
    const key = ["check_runs", "statuses"].find((each) => result[each]);
    const list = key ? result[key] : result;
    if (Array.isArray(list)) {
      const [page, size] = [+(url.searchParams.get("page") ?? 1), +(url.searchParams.get("per_page") ?? 30)];
      assert(page >= 1 && size <= 100);
      url.searchParams.set("page", `${page + 1}`);
      if (page * size < list.length)
        headers.set("link", `<${this.url}/api/v3/repositories/1${url.search}>; rel="next"`);
      const items = list.slice((page - 1) * size, page * size);
      result = key ? { ...result, [key]: items } : items;
    }
    headers.set("etag", `W/"${hash("sha1", JSON.stringify(result))}"`);
    const isKnown = given.get("if-none-match") === headers.get("etag");
    return isKnown ? new Response(null, { status: 304 }) : Response.json(result, { headers });
  }

  #serveApp(path: string, jwt: string, body: Json) {
    const [head, claims = "", signature = ""] = jwt.split(".");
    const isSigned = verify(
      "sha256",
      Buffer.from(`${head}.${claims}`),
      this.appKeys().publicKey,
      Buffer.from(signature, "base64url"),
    );
    const { iat, exp, iss } = isSigned
      ? JSON.parse(Buffer.from(claims, "base64url").toString())
      : ({} as Json);
    const now = this.now() / 1000;
    if (!(`${iss}` === `${APP.id}` && iat <= now && exp > now && exp <= now + 600))
      return refuse(401, "A JSON web token could not be decoded");
    if (path === "/app") return Response.json(APP);
    if (path.endsWith("/installation"))
      return this.repos[path.slice(7, -13)] ? Response.json({ id: 1 }) : missing();
    assert.equal(path, "/app/installations/1/access_tokens");
    const [token, until] = [`ghs_${this.#tokens.size}`, this.now() + this.tokenLastsMs];
    this.#tokens.set(token, { by: user(`${APP.slug}[bot]`), repo: `acme/${body.repositories[0]}`, until });
    return created({ token, expires_at: this.time(until) });
  }

  #history({ query, variables }: Json) {
    assert.match(query, /on Comment.*userContentEdits\(first: 100\)/s);
    const { writing, edits } = this.nodes.get(variables.id) ?? {};
    if (!writing) return { data: { node: null }, errors: [{ type: "NOT_FOUND", message: "No such node." }] };
    const author = { login: writing.user.login };
    return { data: { node: { body: writing.body ?? "", author, userContentEdits: { nodes: edits } } } };
  }

  #serveRepo(line: string, name: string, query: URLSearchParams, body: Json, by: Json): Json {
    const repo = this.repos[name];
    const [, kind, number, rest] = /^\w+ \/(issues|pulls)\/(\d+)(.*)$/.exec(line) ?? [];
    if (number) {
      const issue = repo.issues[+number - 1];
      if (issue?.movedTo)
        return refuse(301, "Moved Permanently", { location: `${this.url}/api/v3${issue.movedTo}` });
      if (!issue || (kind === "pulls" && !issue.pull_request)) return missing();
      return this.#serveIssue(`${line.split(" ")[0]} ${kind}${rest}`, issue, query, body, by);
    }
    const latestFirst = (issues: Json[]) => {
      assert.deepEqual(
        [query.get("state"), query.get("sort"), query.get("direction")],
        ["all", "updated", "desc"],
      );
      return issues
        .filter(({ movedTo }) => !movedTo)
        .toSorted((a, b) => b.updated_at.localeCompare(a.updated_at) || b.number - a.number);
    };
    const pulls = () => repo.issues.filter(({ pull_request }) => pull_request);
    const listed = (issue: Json) => ({ ...this.asPull(issue), comments: undefined });
    const [, login] = /^GET \/collaborators\/(.+)\/permission$/.exec(line) ?? [];
    if (login) {
      if (by === HOOMAN && BASE_ROLES[repo.roles.hooman] !== "write")
        return refuse(403, "Must have push access to view collaborator permission.");
      const role = repo.roles[login] ?? (repo.private ? "none" : "read");
      return { permission: BASE_ROLES[role] ?? role, role_name: role };
    }
    switch (line.replace(/\/(\d+|[\da-f]{40})\//, "/ID/")) {
      case "GET ":
        return { private: repo.private, default_branch: "main" };
      case "GET /issues":
        return latestFirst(repo.issues);
      case "GET /pulls":
        if (!query.has("head")) return latestFirst(pulls()).map(listed);
        return pulls()
          .map(listed)
          .filter(({ head }) => `acme:${head.ref}` === query.get("head"));
      case "POST /pulls":
        assert(body.title && !isTooLong(body.body));
        if (![body.head, body.base].every((each) => repo.branches.includes(each)))
          return invalid("head is invalid");
        return created(this.asPull(this.addPull(name, by, body, "c".repeat(40))));
      case "GET /labels":
        return repo.labels.map((name) => ({ name }));
      case "GET /commits/ID/check-runs":
        return { check_runs: this.checks.runs };
      case "GET /commits/ID/status":
        return { statuses: this.checks.statuses };
      case "GET /check-runs/ID/annotations":
        return this.checks.annotations;
      case "GET /actions/jobs/ID/logs":
        return new Response(null, { status: 302, headers: { location: `${this.url}/blobs/log` } });
      default:
        throw new Error(`GitHub has no ${line}`);
    }
  }

  #serveIssue(line: string, issue: Json, query: URLSearchParams, body: Json, by: Json): Json {
    const data = this.dataOf(issue);
    const since = query.get("since") ?? "";
    assert.match(since, /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)?$/);
    const recent = (comments: Json[]) => comments.filter(({ updated_at }) => updated_at >= since);
    if (body?.body !== undefined && isTooLong(body.body))
      return invalid("Body is too long (maximum is 65536 characters)");
    const [, thread] = /^POST pulls\/comments\/(\d+)\/replies$/.exec(line) ?? [];
    if (thread) {
      const first = data.reviewComments.find(({ id }) => id === +thread);
      if (!first) return missing();
      assert(!first.in_reply_to_id, "Replies to replies are not supported.");
      const reply = this.addReviewComment(issue, by, { ...body, path: first.path, in_reply_to_id: first.id });
      this.addReview(issue, by, "", "COMMENTED", [reply]);
      return created(reply);
    }
    const [, label] = /^DELETE issues\/labels\/(.+)$/.exec(line) ?? [];
    if (label) {
      const at = issue.labels.findIndex(({ name }) => name === decodeURIComponent(label));
      return at >= 0 && issue.labels.splice(at, 1) ? issue.labels : refuse(404, "Label does not exist");
    }
    switch (line) {
      case "GET issues":
        return issue;
      case "GET pulls":
        return this.asPull(issue);
      case "GET issues/comments":
        return recent(data.comments);
      case "POST issues/comments":
        return body.body.trim()
          ? created(this.addComment(issue, by, body.body))
          : invalid("Body cannot be blank");
      case "GET issues/events":
        return data.events;
      case "GET issues/labels":
        return issue.labels;
      case "POST issues/labels":
        assert(body.labels.length > 0);
        issue.labels = [...new Set([...issue.labels.map(({ name }) => name), ...body.labels])].map(
          (name) => ({ name }),
        );
        return issue.labels;
      case "GET pulls/comments":
        return recent(data.reviewComments);
      case "GET pulls/reviews":
        return data.reviews;
      case "GET pulls/files":
        return data.files;
      case "POST pulls/reviews": {
        if (body.comments.some(({ path }) => !data.files.some(({ filename }) => filename === path)))
          return invalid("Path could not be resolved");
        const state = { COMMENT: "COMMENTED", APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED" }[
          body.event
        ];
        assert(state, "A review without an event would stay a draft.");
        const comments = body.comments.map((each) => this.addReviewComment(issue, by, each));
        return this.addReview(issue, by, body.body, state, comments);
      }
      default:
        throw new Error(`GitHub has no ${line}`);
    }
  }
}
