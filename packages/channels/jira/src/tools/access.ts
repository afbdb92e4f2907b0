import { isOperator, PermanentError } from "@hooman/channel-protocol/server";
import type { Caller } from "@hooman/core";
import * as z from "zod";
import type { JiraApi } from "../api.ts";
import { type Audience, addressOf, audienceOf, covers } from "../audience.ts";
import { getIssue, type Issue } from "../issue.ts";
import { splitOrder } from "../jql.ts";

/** What decides who may see an issue. */
export const ACCESS_FIELDS = ["project", "security"];
/** All that a service desk's portal is sure to show its customer. */
export const CUSTOMER_FIELDS = ["summary", "description", "reporter", "created"];
/** Parts of these can be restricted, and a search in them would tell what they say. */
const RESTRICTED_FIELD = /^(comment|worklog\w*|text|textfields)$/i;
const ADVICE = "An operator can open a project to all members and automated events with JIRA_SHARED.";

const projectSchema = z.object({ key: z.string() });

/**
 * What one tool call may touch. Jira would show it all that our account sees, which says nothing of the caller.
 * So a call that is not an operator's keeps to the issue that it answers, and to the shared projects.
 */
export class Access {
  readonly operator: boolean;
  /** The issue that the caller's turn answers. */
  readonly ownIssue: string | undefined;
  /** The answer goes to a service desk's customer. */
  readonly customer: boolean;
  readonly #api: JiraApi;
  readonly #shared: readonly string[];
  readonly #audience: Audience;

  constructor(api: JiraApi, shared: readonly string[], caller: Caller | undefined) {
    const { issue, customer = false } = caller?.origin?.session ? addressOf(caller.origin.session) : {};
    this.operator = isOperator(caller);
    this.ownIssue = issue;
    this.customer = customer;
    this.#api = api;
    this.#shared = caller?.guest || customer ? [] : shared;
    this.#audience = audienceOf(caller?.origin?.thread) ?? { internal: !customer };
  }

  async checkIssue(key: string): Promise<void> {
    if (this.operator || this.#isOwn(key)) return;
    // A missing issue gets the same refusal as a closed one.
    const issue = this.#shared.length > 0 && (await getIssue(this.#api, key, ACCESS_FIELDS).catch(absent));
    if (!issue || !this.allowsIssue(issue))
      throw new PermanentError(`${key} is out of reach from here. ${ADVICE}`);
  }

  /** `issue` must have the `ACCESS_FIELDS`. One with a security level is not for all of its project. */
  allowsIssue({ key, fields }: Issue): boolean {
    const project = projectSchema.safeParse(fields.project).data?.key ?? "";
    return this.operator || this.#isOwn(key) || (this.allowsProject(project) && !fields.security);
  }

  allowsProject(key: string): boolean {
    return this.operator || this.#shared.includes("*") || this.#shared.includes(key.toUpperCase());
  }

  checkProject(key: string | undefined): void {
    if (!this.allowsProject(key ?? ""))
      throw new PermanentError(`Name a project that is within reach. ${ADVICE}`);
  }

  /** A comment is shown only to an audience that could read it in Jira. */
  allowsComment(issue: string, audience: Audience): boolean {
    // A role or a group is the caller's only on the issue that they wrote on.
    return this.operator || covers(this.#isOwn(issue) ? this.#audience : { internal: true }, audience);
  }

  /** For what Jira shows to anyone who works in it: people, fields, transitions and the like. */
  checkStaff(): void {
    if (this.operator || (!this.customer && (this.ownIssue || this.#shared.length > 0))) return;
    throw new PermanentError(
      this.customer
        ? "The answer goes to a customer, who cannot see that."
        : `Jira is out of reach from here. ${ADVICE}`,
    );
  }

  checkFields(fields: readonly string[]): void {
    if (this.operator) return;
    const closed = fields.find((field) => this.customer || RESTRICTED_FIELD.test(field));
    if (closed)
      throw new PermanentError(
        `Only an operator can use the field ${closed}. Use summary, description or list_comments.`,
      );
  }

  /** A write may neither open an issue to others nor attach it to one that is out of reach. */
  async checkChanges(fields: Readonly<Record<string, unknown>>): Promise<void> {
    if (this.operator) return;
    const closed = Object.keys(fields).find((field) =>
      /^(security|project|reporter|issuelinks)$/i.test(field),
    );
    if (closed) throw new PermanentError(`Only an operator can set the field ${closed}.`);
    if (fields.parent) await this.checkIssue(projectSchema.parse(fields.parent).key);
  }

  /** Narrows a search to the shared projects, so that not even the number of its results tells of others. */
  narrow(jql: string): string {
    if (this.operator) return jql;
    if (this.#shared.length === 0)
      throw new PermanentError(`No project can be searched from here. ${ADVICE}`);
    const { condition, order, fields } = splitOrder(jql);
    this.checkFields(fields);
    const projects = this.#shared.includes("*")
      ? ""
      : ` AND project in (${this.#shared.map((key) => `"${key}"`).join(", ")})`;
    return `(${condition})${projects} ${order}`.trim();
  }

  #isOwn(key: string): boolean {
    return key.toUpperCase() === this.ownIssue?.toUpperCase();
  }
}

export type AccessOf = (context: { readonly caller?: Caller }) => Access;

function absent(error: unknown): undefined {
  if (!(error instanceof PermanentError)) throw error;
}
