import * as z from "zod";
import { adfNodeSchema } from "./adf/node.ts";
import { adfToMarkdown } from "./adf/to-markdown.ts";
import type { JiraApi } from "./api.ts";

/** Keys go into paths, so nothing else may pass for one. */
export const issueKey = z
  .string()
  .regex(/^[A-Za-z][A-Za-z0-9_]*-\d+$/, "expected an issue key such as OPS-12");

export const accountSchema = z.object({
  accountId: z.string(),
  displayName: z.string().optional(),
  accountType: z.string().optional(),
});
export type Account = z.output<typeof accountSchema>;

export const timeSchema = z.string().transform((time) => Date.parse(time));
/** Rich text, as Markdown. A webhook gives it as wiki markup, which a model reads as it is. */
export const richTextSchema = z.union([
  z.string(),
  adfNodeSchema.nullish().transform((node) => (node ? adfToMarkdown(node) : "")),
]);

const issueSchema = z.object({
  id: z.string(),
  key: z.string(),
  fields: z.record(z.string(), z.unknown()).default({}),
});
export type Issue = z.output<typeof issueSchema>;

const resultsSchema = z.object({ issues: z.array(issueSchema), nextPageToken: z.string().nullish() });

export interface Search {
  readonly jql: string;
  readonly fields: readonly string[];
  readonly maxResults?: number;
  readonly nextPageToken?: string;
  /** Search lags behind writes, except for these issue ids. */
  readonly reconcileIssues?: readonly number[];
}

export async function searchIssues(api: JiraApi, search: Search) {
  const { issues, nextPageToken } = resultsSchema.parse(await api.send("POST", "search/jql", search));
  return { issues, next: nextPageToken ?? undefined };
}

export function getIssue(api: JiraApi, key: string, fields: readonly string[]): Promise<Issue> {
  return api.get(`issue/${key}`, { fields: fields.join(",") }, issueSchema);
}

/** An issue's fields with nothing empty, and none of the addresses and icons that make up most of Jira's JSON. */
export function compactIssue({ key, fields }: Issue, only?: readonly string[]): Record<string, unknown> {
  const entries = Object.entries(fields)
    .filter(([name]) => only?.includes(name) ?? true)
    .map(([name, value]) => [name, compact(value)] as const);
  const filled = entries.filter(
    ([, value]) => value !== null && value !== "" && !(Array.isArray(value) && !value.length),
  );
  return { key, ...Object.fromEntries(filled) };
}

const linkSchema = z.object({
  type: z.object({ inward: z.string(), outward: z.string() }),
  inwardIssue: z.object({ key: z.string() }).optional(),
  outwardIssue: z.object({ key: z.string() }).optional(),
});

function compact(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(compact);
  if (typeof value !== "object" || value === null) return value;
  const object = value as Record<string, unknown>;
  if (object.type === "doc") return richTextSchema.parse(object);
  if (object.accountId) return `${object.displayName} (${object.accountId})`;
  if (object.filename) return { id: object.id, filename: object.filename, size: object.size };
  const link = linkSchema.safeParse(object).data;
  if (link?.outwardIssue) return `${link.type.outward} ${link.outwardIssue.key}`;
  if (link?.inwardIssue) return `${link.type.inward} ${link.inwardIssue.key}`;
  const kept = Object.entries(object).filter(([name]) => name !== "self");
  return (
    object.key ??
    object.name ??
    object.value ??
    Object.fromEntries(kept.map(([name, each]) => [name, compact(each)]))
  );
}
