// The parts of GitHub's objects that we use. The API and the webhooks give them in the same form.
import * as z from "zod";

export const timeSchema = z.iso.datetime({ offset: true }).transform(Date.parse);

const textSchema = z
  .string()
  .nullish()
  .transform((text) => text?.replaceAll("\r\n", "\n") ?? "");

export const userSchema = z.object({ login: z.string(), type: z.string().optional() });
export type User = z.output<typeof userSchema>;

/** A webhook's list can also hold teams and deleted accounts. */
const usersSchema = z
  .array(z.unknown())
  .nullish()
  .transform((all) => (all ?? []).flatMap((each) => userSchema.safeParse(each).data ?? []));

/** What a description, a comment and a review have in common. A deleted account leaves no `user`. */
const writingSchema = z.object({
  id: z.number(),
  node_id: z.string(),
  html_url: z.string(),
  user: userSchema.nullish(),
  body: textSchema,
});

export const commentSchema = writingSchema.extend({ created_at: timeSchema, updated_at: timeSchema });
export type Comment = z.output<typeof commentSchema>;

export const reviewCommentSchema = commentSchema.extend({
  pull_request_review_id: z.number().nullish(),
  in_reply_to_id: z.number().nullish(),
  path: z.string().nullish(),
  line: z.number().nullish(),
  original_line: z.number().nullish(),
  diff_hunk: textSchema,
});
export type ReviewComment = z.output<typeof reviewCommentSchema>;

/** One that is still a draft has no `submitted_at`. */
export const reviewSchema = writingSchema.extend({ state: z.string(), submitted_at: timeSchema.nullish() });
export type Review = z.output<typeof reviewSchema>;

const branchSchema = z.object({
  ref: z.string(),
  sha: z.string(),
  /** Absent once a fork has been deleted. */
  repo: z.object({ full_name: z.string() }).nullish(),
});

/** An issue or a pull request. As an issue, a pull request has `pull_request` and no branches. */
export const issueSchema = commentSchema.extend({
  number: z.number(),
  title: z.string(),
  state: z.string().optional(),
  labels: z.array(z.object({ name: z.string() })).catch([]),
  assignees: usersSchema,
  /** The list of pull requests leaves this count out. */
  comments: z.number().optional(),
  pull_request: z.object({}).nullish(),
  head: branchSchema.optional(),
  base: branchSchema.optional(),
  draft: z.boolean().optional(),
  merged: z.boolean().optional(),
  requested_reviewers: usersSchema,
});
export type Issue = z.output<typeof issueSchema>;

export const issueEventSchema = z.object({
  id: z.number(),
  event: z.string(),
  created_at: timeSchema,
  actor: userSchema.nullish(),
  assignee: userSchema.nullish(),
  assigner: userSchema.nullish(),
  requested_reviewer: userSchema.nullish(),
  review_requester: userSchema.nullish(),
});

export const repositorySchema = z.object({ private: z.boolean(), default_branch: z.string() });

export const linkSchema = z.object({ id: z.number(), html_url: z.string() });

export function isLogin(user: Pick<User, "login"> | null | undefined, login: string): boolean {
  return user?.login.toLowerCase() === login.toLowerCase();
}
