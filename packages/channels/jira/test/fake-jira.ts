import assert from "node:assert";
import { createHmac } from "node:crypto";
import { FakeApi, freePort, type Json } from "../../../channel-protocol/test/fake-api.ts";
import { isValidAdf } from "./adf-schema.ts";

const person = (accountId: string, displayName: string, accountType = "atlassian") => ({
  accountId,
  displayName,
  accountType,
  active: true,
});
export const ADA = person("557058:ada", "Ada");
export const EVE = person("557058:eve", "Eve");
export const AUTOMATION = person("557058:automation", "Automation for Jira", "app");
export const CUSTOMER = person("qm:1234:cy", "Cy", "customer");
export const HOOMAN = person("557058:hooman", "Hooman");

const CREDENTIALS = [`Basic ${btoa("hooman@example.com:dummy-api-token")}`, "Bearer dummy-access-token"];
const SECRET = "dummy-webhook-secret";
const TRANSITIONS = [
  { id: "21", name: "Start work", to: { name: "In Progress" } },
  { id: "31", name: "Finish", to: { name: "Done" } },
];
const BLOCKS = { id: "1", name: "Blocks", inward: "is blocked by", outward: "blocks" };
const PROJECTS = ["OPS", "HELP", "WEB"];
/** The time at Jira, which a test's jump of `Date.now` leaves alone. */
const siteTime = Date.now;
const FIELDS = [
  { id: "summary", name: "Summary", schema: { type: "string" } },
  { id: "customfield_10016", name: "Story points", schema: { type: "number" } },
];
/** Jira may give fewer results than `maxResults` asks for, and this one always does. */
const PAGE = 2;

export interface FakeIssue {
  id: string;
  key: string;
  fields: Record<string, Json>;
  comments: Json[];
  changes: Json[];
}

const adf = (text: string) => ({
  version: 1,
  type: "doc",
  content: [{ type: "paragraph", content: [{ type: "text", text }] }],
});
const refuse = (status: number, message: string) => Response.json({ errorMessages: [message] }, { status });

/** Jira Cloud's REST API and admin webhooks, for a software project OPS and a service desk HELP. */
export class FakeJira extends FakeApi {
  readonly issues: FakeIssue[] = [];
  /** Issues that search does not know of yet, as happens just after a write. */
  readonly unindexed = new Set<FakeIssue>();
  webhookPort = 0;
  #ids = 10_000;
  #clock = 0;

  override async start(): Promise<this> {
    this.webhookPort = await freePort();
    return super.start();
  }

  /** A tool server. Add `polling` or `webhooks` for events. */
  get env(): Record<string, string> {
    return { JIRA_HOST: this.url, JIRA_EMAIL: "hooman@example.com", JIRA_API_TOKEN: "dummy-api-token" };
  }

  get polling(): Record<string, string> {
    return { ...this.env, JIRA_ALLOW: ADA.accountId, JIRA_JQL: "project = OPS", JIRA_POLL_SECONDS: "0.05" };
  }

  get webhooks(): Record<string, string> {
    const listener = { JIRA_WEBHOOK_SECRET: SECRET, JIRA_WEBHOOK_PORT: String(this.webhookPort) };
    return { ...this.env, JIRA_ALLOW: ADA.accountId, ...listener };
  }

  create(
    summary: string,
    { project = "OPS", creator = ADA, ...fields }: Record<string, Json> = {},
  ): FakeIssue {
    const now = this.#now();
    const issue = {
      id: String(this.#ids++),
      key: `${project}-${this.issues.length + 1}`,
      fields: {
        summary,
        description: adf(`About ${summary}`),
        project: { key: project, projectTypeKey: project === "HELP" ? "service_desk" : "software" },
        status: { name: "To Do" },
        issuetype: { name: "Task" },
        ...{ assignee: null, creator, created: now, updated: now, attachment: [], issuelinks: [] },
        ...fields,
      },
      comments: [],
      changes: [],
    };
    this.issues.push(issue);
    return issue;
  }

  comment(issue: FakeIssue, text: string, fields: object = {}): object {
    return this.#log(issue, issue.comments, { author: ADA, body: adf(text), jsdPublic: true, ...fields });
  }

  change(issue: FakeIssue, field: string, toString_: string, author = ADA): void {
    this.#log(issue, issue.changes, { author, items: [{ field, fromString: null, toString: toString_ }] });
  }

  ourComments(issue: FakeIssue): Json[] {
    return issue.comments.filter((comment) => comment.author === HOOMAN);
  }

  /** Posts a signed webhook and returns the status of the answer. */
  async notify(
    webhookEvent: string,
    issue: FakeIssue,
    fields: object = {},
    secret = SECRET,
  ): Promise<number> {
    const body = JSON.stringify({ webhookEvent, timestamp: siteTime(), issue: view(issue), ...fields });
    const headers = {
      "x-hub-signature": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
    };
    return (await fetch(`http://127.0.0.1:${this.webhookPort}/`, { method: "POST", headers, body })).status;
  }

  /** Jira writes times in the account's zone, with no colon in the offset. */
  #now(): string {
    this.#clock = Math.max(this.#clock + 1, siteTime());
    return new Date(this.#clock - 5 * 3_600_000).toISOString().replace("Z", "-0500");
  }

  #log(issue: FakeIssue, list: object[], fields: object): object {
    issue.fields.updated = this.#now();
    const entry = { id: String(this.#ids++), created: issue.fields.updated, ...fields };
    list.push(entry);
    return entry;
  }

  protected async answer(request: Request): Promise<Response> {
    if (!CREDENTIALS.includes(request.headers.get("authorization") ?? "")) return refuse(401, "Unauthorized");
    const url = new URL(request.url);
    const query = Object.fromEntries(url.searchParams);
    const json = request.headers.get("content-type") === "application/json";
    const body: Json = json ? await request.json() : request.body && (await request.formData());
    const path = url.pathname.replace(/^\/rest\/api\/3\/|^\/rest\/(?=agile\/1\.0)/, "");
    const [, key, edge = ""] = /^issue\/([A-Z]+-\d+|\d+)(.*)/.exec(path) ?? [];
    const issue = this.issues.find((each) => each.key === key || each.id === key);
    if (key && !issue) return refuse(404, "Issue does not exist or you do not have permission to see it.");
    if (edge === "/attachments") assert.equal(request.headers.get("x-atlassian-token"), "no-check");
    for (const rich of [body?.body, body?.fields?.description]) {
      assert(!rich || (isValidAdf(rich) && JSON.stringify(rich).length <= 32_767), "invalid or too long ADF");
    }
    const result = await (issue
      ? this.#onIssue(`${request.method} ${edge}`, issue, query, body)
      : this.#onSite(`${request.method} ${path}`, query, body));
    if (result instanceof Response) return result;
    return result ? Response.json(result) : new Response(null, { status: 204 });
  }

  async #onIssue(route: string, issue: FakeIssue, query: Json, body: Json): Promise<object | undefined> {
    switch (route.replace(/\d+$/, "N")) {
      case "GET ":
        return view(issue, query.fields?.split(","));
      case "PUT ":
        Object.assign(issue.fields, body.fields);
        return undefined;
      case "PUT /assignee":
        issue.fields.assignee = [ADA, EVE, HOOMAN].find((each) => each.accountId === body.accountId) ?? null;
        return undefined;
      case "GET /comment": {
        const all = query.orderBy === "-created" ? issue.comments.toReversed() : issue.comments;
        const expand = query.expand === "properties";
        return page(
          "comments",
          all.map((each) => (expand ? each : { ...each, properties: undefined })),
          query,
        );
      }
      case "GET /comment/N": {
        const comment = issue.comments.find(({ id }) => route.endsWith(`/${id}`));
        if (!comment) return refuse(404, "No such comment.");
        return query.expand === "properties" ? comment : { ...comment, properties: undefined };
      }
      case "POST /comment": {
        const internal = body.properties?.find((each: Json) => each.key === "sd.public.comment")?.value
          .internal;
        return this.#log(issue, issue.comments, { ...body, author: HOOMAN, jsdPublic: !internal });
      }
      case "GET /changelog":
        return page("values", issue.changes, query);
      case "GET /transitions":
        return { transitions: TRANSITIONS };
      case "POST /transitions":
        issue.fields.status = TRANSITIONS.find(({ id }) => id === body.transition.id)?.to;
        this.change(issue, "status", issue.fields.status.name, HOOMAN);
        return undefined;
      case "POST /attachments": {
        const file: File = body.get("file");
        const fields = {
          filename: file.name,
          size: file.size,
          mimeType: "text/plain",
          text: await file.text(),
        };
        return [this.#log(issue, issue.fields.attachment, fields)];
      }
      default:
        throw new Error(`Jira has no ${route} on an issue`);
    }
  }

  #onSite(route: string, query: Json, body: Json): object | undefined {
    const attachment = this.issues
      .flatMap((issue) => issue.fields.attachment)
      .find(({ id }) => route.endsWith(`/${id}`));
    const byKey = ({ key }: { key: string }) => this.issues.find((issue) => issue.key === key) as FakeIssue;
    switch (route.replace(/\/\d+(?=\/|$)/, "/N")) {
      case "GET myself":
        return HOOMAN;
      case "POST search/jql":
        return this.#search(body);
      case "POST jql/parse":
        assert.equal(query.validation, "strict");
        return { queries: body.queries.map((jql: string) => ({ query: jql, errors: jqlErrors(jql) })) };
      case "GET agile/1.0/board/N":
        return { id: 7, location: { projectKey: "OPS" } };
      case "POST issue":
        return view(
          this.create("", { ...body.fields, project: body.fields.project.key, creator: HOOMAN }),
          [],
        );
      case "GET issueLinkType":
        return { issueLinkTypes: [BLOCKS] };
      case "POST issueLink": {
        const [inward, outward] = [byKey(body.inwardIssue), byKey(body.outwardIssue)];
        inward.fields.issuelinks.push({ type: BLOCKS, outwardIssue: { key: outward.key } });
        outward.fields.issuelinks.push({ type: BLOCKS, inwardIssue: { key: inward.key } });
        return new Response(null, { status: 201 });
      }
      case "GET attachment/N":
        return attachment;
      case "GET attachment/content/N":
        assert.equal(query.redirect, "false", "Jira would redirect to another host");
        return new Response(attachment.text);
      case "GET project/search":
        return page(
          "values",
          PROJECTS.map((key) => ({ key, name: key, avatarUrls: {} })),
          query,
        );
      case "GET user/search":
        return [ADA, EVE].filter((each) => each.displayName.includes(query.query)).slice(query.startAt);
      case "GET field/search":
        return page(
          "values",
          FIELDS.filter(({ name }) => name.includes(query.query ?? "")),
          query,
        );
      case "GET agile/1.0/board":
        return page("values", [{ id: 7, name: "OPS board", type: "scrum" }], query);
      case "GET agile/1.0/board/N/sprint":
        return page("values", [{ id: 70, name: "Sprint 1", state: "active" }], query);
      case "POST agile/1.0/sprint/N/issue":
        assert(body.issues.length <= 50);
        for (const key of body.issues) byKey({ key }).fields.sprint = route.split("/")[3];
        return undefined;
      default:
        throw new Error(`Jira has no ${route}`);
    }
  }

  /** Understands only the JQL that the tests use. Like Jira, it takes an unknown project for an empty one. */
  #search({ jql, fields = [], nextPageToken = "0", maxResults, reconcileIssues = [] }: Json): object {
    const [, project, minutes, id, within] =
      /^\(?project = (\w+)\)?(?: AND updated >= -(\d+)m| AND id = (\d+)| AND project in \((.*)\))?(?: ORDER BY \w+ ASC)?$/.exec(
        jql,
      ) ?? [];
    if (!project) return refuse(400, `Error in the JQL Query: ${jql}`);
    const found = this.issues.filter(
      (issue) =>
        (!this.unindexed.has(issue) || reconcileIssues.includes(Number(issue.id))) &&
        issue.fields.project.key === project &&
        (!within || within.includes(`"${project}"`)) &&
        (!id || issue.id === id) &&
        (!minutes || Date.parse(issue.fields.updated) >= siteTime() - Number(minutes) * 60_000),
    );
    const end = Number(nextPageToken) + Math.min(maxResults ?? PAGE, PAGE);
    const issues = found.slice(Number(nextPageToken), end).map((issue) => view(issue, fields));
    return { issues, isLast: end >= found.length, ...(end < found.length && { nextPageToken: String(end) }) };
  }
}

function jqlErrors(jql: string): string[] | undefined {
  const project = /^project = (\w+)$/.exec(jql)?.[1];
  if (!project) return [`Error in the JQL Query: ${jql}`];
  return PROJECTS.includes(project)
    ? undefined
    : [`The value '${project}' does not exist for the field 'project'.`];
}

function view({ id, key, fields }: FakeIssue, names = Object.keys(fields)): object {
  return { id, key, fields: Object.fromEntries(names.map((name) => [name, fields[name] ?? null])) };
}

function page(key: string, items: unknown[], query: Record<string, string>): object {
  const startAt = Number(query.startAt ?? 0);
  const maxResults = Math.min(Number(query.maxResults ?? PAGE), PAGE);
  const isLast = key === "values" ? startAt + maxResults >= items.length : undefined;
  return {
    [key]: items.slice(startAt, startAt + maxResults),
    startAt,
    maxResults,
    total: items.length,
    isLast,
  };
}
