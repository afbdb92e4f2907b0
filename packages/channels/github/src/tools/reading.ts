import { type Channel, PermanentError } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { GitHubApi } from "../api/api.ts";
import { type Comment, commentSchema, reviewCommentSchema, reviewSchema } from "../api/resources.ts";
import { type Address, describeComment, describeIssue, getIssue, isPull } from "../issue.ts";
import { type Access, issueInput } from "./access.ts";

const PAGE_LENGTH = 40_000;
const WHOLE = Number.POSITIVE_INFINITY;
/** GitHub lists no more of a pull request's files. */
const MOST_FILES = 3000;

const fileSchema = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  status: z.string(),
  additions: z.number(),
  deletions: z.number(),
  patch: z.string().nullish(),
});
const start = z.int().min(0).default(0).describe("The previous result's next");

export function addReadingTools(channel: Channel, api: GitHubApi, access: Access): void {
  channel.tool({
    name: "get_issue",
    description: "Reads an issue or a pull request, with its comments and reviews, oldest first.",
    input: { issue: issueInput, start },
    effect: "reads",
    async call({ issue: name, start }, { caller }) {
      const address = await access.issue(caller, "read", name);
      const issue = await getIssue(api, address);
      const talk = await api.all(address.repo, `/issues/${address.number}/comments`, commentSchema);
      const all = [...talk, ...(isPull(issue) ? await reviewsOf(api, address) : [])]
        .sort((a, b) => a.created_at - b.created_at)
        .map((each) => ({
          ...describeComment(each, WHOLE),
          review: "state" in each ? each.state : undefined,
        }));
      const { items: comments, next } = pageOf(all, start);
      return { ...(start === 0 && { ...describeIssue(issue, WHOLE), link: issue.html_url }), comments, next };
    },
  });

  channel.tool({
    name: "get_diff",
    description: "Reads what a pull request changes, file by file.",
    input: { issue: issueInput, path: z.string().optional().describe("Only this file or folder"), start },
    effect: "reads",
    async call({ issue, path = "", start }, { caller }) {
      const { repo, number } = await access.issue(caller, "read", issue);
      const files = await api.all(repo, `/pulls/${number}/files`, fileSchema);
      const wanted = files.filter(({ filename }) => filename.startsWith(path));
      if (path && wanted.length === 0) throw new PermanentError(`${issue} changes nothing in ${path}.`);
      const { items, next } = pageOf(wanted.map(describeFile), start);
      const notes = [
        next !== undefined && `There are ${wanted.length - next} more files. Go on with start: ${next}.`,
        files.length >= MOST_FILES && `GitHub lists only the first ${MOST_FILES} files.`,
      ];
      return [...items, ...notes].filter(Boolean).join("\n\n") || "It changes no files.";
    },
  });
}

/** Reviews that say something, and the comments on code. */
async function reviewsOf(
  api: GitHubApi,
  { repo, number }: Address,
): Promise<(Comment & { state?: string })[]> {
  const reviews = (await api.all(repo, `/pulls/${number}/reviews`, reviewSchema)).flatMap((review) => {
    const { submitted_at: at, body, state } = review;
    return at && (body || state !== "COMMENTED") ? { ...review, created_at: at, updated_at: at } : [];
  });
  return [...reviews, ...(await api.all(repo, `/pulls/${number}/comments`, reviewCommentSchema))];
}

function describeFile(file: z.output<typeof fileSchema>): string {
  const { filename, previous_filename, status, additions, deletions, patch } = file;
  const name = previous_filename ? `${previous_filename} → ${filename}` : filename;
  const lines = patch ?? "[GitHub shows no lines for it: it is binary, too large or unchanged.]";
  return `=== ${name} (${status}, +${additions} -${deletions})\n${lines}`;
}

/** As many whole items as fit in a page, and at least one. */
function pageOf<Item>(all: readonly Item[], start: number): { items: Item[]; next?: number } {
  let end = start;
  for (let room = PAGE_LENGTH; end < all.length; end++) {
    room -= JSON.stringify(all[end]).length;
    if (room < 0 && end > start) break;
  }
  return { items: all.slice(start, end), next: end < all.length ? end : undefined };
}
