import type { Channel } from "@hooman/channel-protocol/server";
import * as z from "zod";
import { markdownToAdf } from "../adf/from-markdown.ts";
import type { JiraApi } from "../api.ts";
import { compactIssue, getIssue, issueKey, searchIssues } from "../issue.ts";
import { ACCESS_FIELDS, type AccessOf, CUSTOMER_FIELDS } from "./access.ts";
import { limit } from "./paging.ts";

const LISTED = ["summary", "status", "issuetype", "priority", "assignee", "updated"];
const DETAILED = [
  ...[...LISTED, "description", "reporter", "labels", "components", "duedate", "resolution", "created"],
  ...["parent", "subtasks", "issuelinks", "attachment"],
];

const moreFields = z
  .array(z.string().regex(/^(?!comment$)\w+$/, "expected a field's id. For comments, use list_comments"))
  .default([])
  .describe("The ids of more fields to show, from list_fields");

export const rawFields = z
  .record(z.string(), z.unknown())
  .default({})
  .describe('Other fields by id, as Jira\'s API takes them. Give rich text as {"markdown": "..."}.');

const editable = {
  description: z.string().optional().describe("Markdown"),
  labels: z.array(z.string()).optional(),
  priority: z.string().optional().describe("Its name"),
  parent: issueKey.optional(),
  fields: rawFields,
};
const summary = z.string().min(1).max(255);

/** Converts the rich text among fields that are otherwise in Jira's own shapes. */
export function withRichText(fields: Record<string, unknown>): Record<string, unknown> {
  const convert = (value: unknown): unknown => {
    const markdown = z.strictObject({ markdown: z.string() }).safeParse(value).data?.markdown;
    return markdown === undefined ? value : markdownToAdf(markdown);
  };
  return Object.fromEntries(Object.entries(fields).map(([id, value]) => [id, convert(value)]));
}

function fieldsOf(input: z.output<z.ZodObject<typeof editable>>): Record<string, unknown> {
  const { description, priority, parent, fields, ...plain } = input;
  return withRichText({
    ...fields,
    ...plain,
    ...(description !== undefined && { description: { markdown: description } }),
    ...(priority && { priority: { name: priority } }),
    ...(parent && { parent: { key: parent } }),
  });
}

export function addIssueTools(channel: Channel, api: JiraApi, accessOf: AccessOf): void {
  channel.tool({
    name: "search_issues",
    description:
      "Finds issues by JQL, which must have a condition. The latest changes can take a while to show.",
    input: {
      jql: z.string().min(1).max(10_000),
      fields: moreFields,
      limit,
      cursor: z.string().optional().describe("The previous result's next"),
    },
    effect: "reads",
    async call({ jql, fields, limit, cursor }, context) {
      const access = accessOf(context);
      access.checkFields(fields);
      const shown = [...LISTED, ...fields];
      const search = {
        jql: access.narrow(jql),
        fields: [...shown, ...ACCESS_FIELDS],
        maxResults: limit,
        nextPageToken: cursor,
      };
      const { issues, next } = await searchIssues(api, search);
      return {
        issues: issues
          .filter((issue) => access.allowsIssue(issue))
          .map((issue) => compactIssue(issue, shown)),
        next,
      };
    },
  });

  channel.tool({
    name: "get_issue",
    description: "Reads an issue, with its links and the list of its attachments.",
    input: { issue: issueKey, fields: moreFields },
    effect: "reads",
    async call({ issue, fields }, context) {
      const access = accessOf(context);
      access.checkFields(fields);
      await access.checkIssue(issue);
      return compactIssue(
        await getIssue(api, issue, access.customer ? CUSTOMER_FIELDS : [...DETAILED, ...fields]),
      );
    },
  });

  channel.tool({
    name: "create_issue",
    description: "Creates an issue.",
    input: {
      project: z.string().describe("Its key"),
      type: z.string().default("Task"),
      summary,
      ...editable,
    },
    effect: "adds",
    async call({ project, type, ...input }, context) {
      const access = accessOf(context);
      const given = fieldsOf(input);
      access.checkStaff();
      // Work on an issue may need another beside it.
      if (!access.ownIssue?.startsWith(`${project}-`)) access.checkProject(project);
      await access.checkChanges(given);
      const fields = { ...given, project: { key: project }, issuetype: { name: type } };
      return z.object({ key: z.string() }).parse(await api.send("POST", "issue", { fields }));
    },
  });

  channel.tool({
    name: "update_issue",
    description: "Replaces the given fields of an issue, and leaves the others.",
    input: { issue: issueKey, summary: summary.optional(), ...editable },
    effect: "changes",
    idempotent: true,
    async call({ issue, ...input }, context) {
      const access = accessOf(context);
      const fields = fieldsOf(input);
      await access.checkIssue(issue);
      await access.checkChanges(fields);
      await api.send("PUT", `issue/${issue}`, { fields });
    },
  });
}
