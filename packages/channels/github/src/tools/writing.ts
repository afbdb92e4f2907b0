import { parseMarkdown } from "@hooman/channel-protocol/markdown";
import { type Channel, isOperator, PermanentError } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { GitHubApi } from "../api/api.ts";
import { absent } from "../api/refusals.ts";
import { issueSchema, linkSchema, repositorySchema } from "../api/resources.ts";
import { sessionOf } from "../issue.ts";
import { LONGEST_BODY } from "../outbound/chat.ts";
import { toGitHubMarkdown, toTitle } from "../outbound/markdown.ts";
import { type Access, issueInput } from "./access.ts";

const markdown = z.string().trim().min(1).describe("Markdown");
const labels = z.array(z.string().trim().min(1)).max(100).default([]);
const labelSchema = z.object({ name: z.string() });
/** With a colon it would be a branch of another repository. */
const branch = z.string().regex(/^[^\s:]+$/, "expected a branch of this repository");

export function addWritingTools(channel: Channel, api: GitHubApi, access: Access): void {
  const create = (repo: string, path: string, body: object) =>
    channel.paced({}, () => api.post(repo, path, body, linkSchema));

  channel.tool({
    name: "add_comment",
    description:
      "Comments on an issue or a pull request. Your answer to a GitHub event becomes a comment without this tool.",
    input: {
      issue: issueInput,
      text: markdown,
      thread: z.string().regex(/^\d+$/).optional().describe("A review thread to reply in"),
    },
    effect: "adds",
    posts: { text: "text", args: { issue: "session", thread: "thread" } },
    async call({ issue, text, thread }, { caller }) {
      const session = sessionOf(await access.issue(caller, "write", issue));
      // The host counts a comment on the conversation's own issue as its answer, so it goes where that would.
      const own = caller?.origin?.session === session ? caller.origin.thread : undefined;
      return { posted: await channel.say({ session, thread: thread ?? own }, text) };
    },
  });

  channel.tool({
    name: "submit_review",
    description: "Reviews a pull request, with comments on lines of its diff.",
    input: {
      issue: issueInput,
      commit: z
        .string()
        .regex(/^[\da-f]{40,64}$/)
        .optional()
        .describe("The head that you have read"),
      verdict: z.enum(["comment", "request_changes", "approve"]).default("comment"),
      text: markdown,
      comments: z
        .array(
          z.strictObject({
            path: z.string(),
            line: z.int().positive(),
            start_line: z.int().positive().optional().describe("For a range of lines"),
            side: z.enum(["RIGHT", "LEFT"]).default("RIGHT").describe("LEFT for a deleted line"),
            text: markdown,
          }),
        )
        .max(100)
        .default([]),
    },
    effect: "adds",
    async call({ issue, commit, verdict, text, comments }, { caller }) {
      const { repo, number } = await access.issue(caller, "write", issue);
      // An approval can let a pull request be merged, and its author has written what the agent read.
      if (verdict === "approve" && !isOperator(caller))
        throw new PermanentError(
          "Only an operator can have a pull request approved. Use the verdict comment.",
        );
      const onLines = comments.map(({ text, ...place }) => ({
        ...place,
        start_side: place.start_line && place.side,
        body: bodyOf(text),
      }));
      const review = {
        commit_id: commit,
        event: verdict.toUpperCase(),
        body: bodyOf(text),
        comments: onLines,
      };
      return { link: (await create(repo, `/pulls/${number}/reviews`, review)).html_url };
    },
  });

  channel.tool({
    name: "change_labels",
    description: "Adds and removes labels of an issue or a pull request.",
    input: { issue: issueInput, add: labels, remove: labels },
    effect: "changes",
    idempotent: true,
    async call({ issue, add, remove }, { caller }) {
      const { repo, number } = await access.issue(caller, "write", issue);
      // GitHub would create a label that is misspelt.
      const known = (await api.all(repo, "/labels", labelSchema)).map(({ name }) => name);
      const [added = [], removed = []] = [add, remove].map((names) =>
        names.map((name) => labelIn(known, name)),
      );
      const path = `/issues/${number}/labels`;
      if (added.length > 0)
        await channel.paced({}, () => api.post(repo, path, { labels: added }, z.unknown()));
      for (const name of removed)
        await channel.paced({}, () => api.delete(repo, `${path}/${encodeURIComponent(name)}`).catch(absent));
      return { labels: (await api.all(repo, path, labelSchema)).map(({ name }) => name) };
    },
  });

  channel.tool({
    name: "open_pull_request",
    description: "Opens a pull request for a branch that has been pushed, as with publish_branch.",
    input: {
      repository: z.string().describe("Such as acme/app"),
      branch,
      base: branch.optional().describe("The default is the repository's default branch"),
      title: z.string().trim().min(1).max(250),
      text: markdown,
      closes: z.array(z.int().positive()).max(10).default([]).describe("The issues that merging it closes"),
      draft: z.boolean().optional(),
    },
    effect: "adds",
    idempotent: true,
    async call({ repository, branch: head, base: named, title, text, closes, draft }, { caller }) {
      const repo = await access.repo(caller, "write", repository);
      const base = named ?? (await api.get(repo, "", repositorySchema)).default_branch;
      // A turn that was cut off runs again.
      const query = { state: "open", head: `${repo.split("/")[0]}:${head}`, base };
      const [open] = await api.get(repo, "/pulls", z.array(issueSchema), query);
      if (open) return { link: open.html_url, note: "This one was open already, and is unchanged." };
      const body = bodyOf(text, closes.map((number) => `\n\nCloses #${number}`).join(""));
      return {
        link: (await create(repo, "/pulls", { head, base, title: toTitle(title), body, draft })).html_url,
      };
    },
  });
}

function bodyOf(text: string, ending = ""): string {
  const body = toGitHubMarkdown(parseMarkdown(text)) + ending;
  if (body.length > LONGEST_BODY)
    throw new PermanentError(
      `A text has ${body.length} characters, and GitHub takes ${LONGEST_BODY}. Shorten it.`,
    );
  return body;
}

function labelIn(known: readonly string[], name: string): string {
  const label = known.find((each) => each.toLowerCase() === name.toLowerCase());
  if (!label)
    throw new PermanentError(`There is no label "${name}". The repository has: ${known.join(", ")}`);
  return label;
}
