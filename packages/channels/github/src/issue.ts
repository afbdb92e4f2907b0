import { PermanentError, shorten } from "@hooman/channel-protocol/server";
import type { GitHubApi } from "./api/api.ts";
import { absent } from "./api/refusals.ts";
import { type Comment, type Issue, issueSchema, type ReviewComment } from "./api/resources.ts";

const FENCED = /^ {0,3}(?<fence>`{3,}(?=[^`\n]*$)|~{3,}).*?(?:^ {0,3}\k<fence>|(?!.))/;
const ESCAPED = /\\[`\\<]/;
const SPAN = /(?<!`)(?<ticks>`+)(?!`)[^\n]*?(?<!`)\k<ticks>(?!`)/;
/** A comment of HTML. If it is never closed, it hides the rest only where it begins a line. */
const COMMENT = /(?<hidden>^ {0,3}<!--.*?(?:-->|(?!.)))|<!--.*?(?:(?<closed>-->)|(?!.))/;
/** A link's definition that leads nowhere, such as `[//]: # (words)`, which is Markdown's own way to comment. */
const DEFINITION = /(?<unused>^ {0,3}\[[^\]\n]+\]: *(?:#|<>) [^\n]*)/;
const CODE_OR_HIDDEN = new RegExp(
  [FENCED, ESCAPED, SPAN, COMMENT, DEFINITION].map(({ source }) => source).join("|"),
  "gms",
);

/** An issue or a pull request. `repo` is spelt as in `GITHUB_REPOS`. */
export interface Address {
  readonly repo: string;
  readonly number: number;
}

export function sessionOf({ repo, number }: Address): string {
  return `${repo}#${number}`;
}

/** The entry of `repos` that has this name. GitHub ignores case. */
export function listedRepo(repos: readonly string[], name: string): string | undefined {
  return repos.find((repo) => repo.toLowerCase() === name.toLowerCase());
}

export function requireRepo(repos: readonly string[], name: string): string {
  const repo = listedRepo(repos, name);
  if (!repo) throw new PermanentError(`${name} is not in GITHUB_REPOS.`);
  return repo;
}

/** Reads `acme/app#12`. Throws unless its repository is in `repos`. */
export function addressOf(repos: readonly string[], session = ""): Address {
  const [, name, number] = /^([^#\s]+)#([1-9]\d{0,9})$/.exec(session) ?? [];
  if (!name) throw new PermanentError("Name an issue or a pull request like this: acme/app#12");
  return { repo: requireRepo(repos, name), number: Number(number) };
}

export function isPull(issue: Issue): boolean {
  return Boolean(issue.head ?? issue.pull_request);
}

/** A pull request comes with its branches. If it is known to be one, that saves a request. */
export async function getIssue(api: GitHubApi, { repo, number }: Address, pull = false): Promise<Issue> {
  const asPull = (): Promise<Issue> => api.get(repo, `/pulls/${number}`, issueSchema);
  if (pull) return asPull();
  const issue = await api.get(repo, `/issues/${number}`, issueSchema).catch(async (error) => {
    // A repository can have pull requests, with its issues turned off.
    absent(error);
    return (await asPull().catch(absent)) ?? Promise.reject(error);
  });
  return issue.pull_request && !issue.head ? asPull() : issue;
}

/** Without the comments that GitHub does not show, where a stranger could leave the agent words that no reader sees. */
export function visibleText(markdown: string): string {
  const shown = markdown.replace(CODE_OR_HIDDEN, (found, ...rest) => {
    const { hidden, closed, unused } = rest.at(-1);
    if (hidden || closed || unused) return "";
    return found.startsWith("<!--") ? found.replace(/\n {0,3}<!--.*/s, "") : found;
  });
  return shown.trim();
}

/** What the agent is told of an issue. */
export function describeIssue(issue: Issue, longest: number): Record<string, unknown> {
  const { title, state, merged, draft, user, labels, assignees, head, base, comments, body } = issue;
  return {
    type: isPull(issue) ? "pull request" : "issue",
    title,
    state: merged ? "merged" : state,
    draft: draft || undefined,
    author: user?.login,
    labels: labels.length > 0 ? labels.map(({ name }) => name) : undefined,
    assignees: assignees.length > 0 ? assignees.map(({ login }) => login) : undefined,
    base: base?.ref,
    head: head && { repository: head.repo?.full_name, branch: head.ref, commit: head.sha },
    comments,
    description: shorten(visibleText(body), longest) || undefined,
  };
}

export function describeComment(comment: Comment | ReviewComment, longest: number): Record<string, unknown> {
  const place = "diff_hunk" in comment && {
    thread: threadOf(comment),
    path: comment.path,
    line: comment.line ?? comment.original_line,
  };
  const at = new Date(comment.created_at).toISOString();
  return { author: comment.user?.login, at, ...place, text: shorten(visibleText(comment.body), longest) };
}

/** A review thread goes by its first comment, the only one that GitHub takes replies to. */
export function threadOf({ id, in_reply_to_id }: ReviewComment): string {
  return String(in_reply_to_id ?? id);
}
