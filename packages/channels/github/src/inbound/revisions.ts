// Anyone with write access, an app included, can edit another's words. Only the GraphQL API says who did.
import * as z from "zod";
import type { GitHubApi } from "../api/api.ts";
import { timeSchema } from "../api/resources.ts";
import type { Writing } from "./activity.ts";
import { mentions } from "./mentions.ts";

/** GitHub keeps a hundred revisions, and always the first. Despite its name, `diff` is a revision's whole text. */
const QUERY = `query ($id: ID!) {
  node(id: $id) {
    ... on Comment {
      body
      author { login }
      userContentEdits(first: 100) { nodes { editedAt editor { login } diff } }
    }
  }
}`;

const actorSchema = z.object({ login: z.string() }).nullish();
const editSchema = z.object({ editedAt: timeSchema, editor: actorSchema, diff: z.string().nullish() });
const historySchema = z.object({
  node: z.object({
    body: z.string(),
    author: actorSchema,
    userContentEdits: z.object({ nodes: z.array(editSchema) }).nullish(),
  }),
});

interface Revision {
  readonly text: string;
  readonly at: number;
  readonly byAuthor: boolean;
}

/** What an author has said to us in their own words. */
export interface Said {
  readonly text: string;
  /** When they first mentioned us. */
  readonly at: number;
  /** When they last changed it after that. */
  readonly editedAt?: number;
}

/**
 * The text from the revision in which its author mentioned us, with their later edits up to the first by anyone
 * else. Nothing, if the mention is somebody else's.
 */
export async function saidBy(api: GitHubApi, repo: string, writing: Writing): Promise<Said | undefined> {
  const self = await api.self();
  const revisions = writing.unedited
    ? [{ text: writing.body, at: writing.at, byAuthor: true }]
    : await revisionsOf(api, repo, writing);
  const start = revisions.findIndex(({ text }) => mentions(text, self));
  const first = revisions[start];
  if (!first?.byAuthor) return undefined;
  const end = revisions.findIndex(({ byAuthor }, index) => index > start && !byAuthor);
  const edit = revisions.slice(start + 1, end < 0 ? undefined : end).at(-1);
  return { text: (edit ?? first).text, at: Math.max(first.at, writing.at), editedAt: edit?.at };
}

/** Oldest first. */
async function revisionsOf(api: GitHubApi, repo: string, { node: id, at }: Writing): Promise<Revision[]> {
  const { node } = await api.graphql(repo, QUERY, { id }, historySchema);
  const edits = (node.userContentEdits?.nodes ?? []).toReversed().sort((a, b) => a.editedAt - b.editedAt);
  if (edits.length === 0) edits.push({ editedAt: at, editor: node.author });
  return edits.map(({ editedAt, editor, diff }, index) => ({
    // A revision that was deleted from the history has no text.
    text: (index === edits.length - 1 ? node.body : (diff ?? "")).replaceAll("\r\n", "\n"),
    at: editedAt,
    byAuthor: Boolean(editor) && editor?.login === node.author?.login,
  }));
}
