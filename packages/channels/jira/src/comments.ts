import * as z from "zod";
import type { JiraApi } from "./api.ts";
import { accountSchema, richTextSchema, timeSchema } from "./issue.ts";

export const commentSchema = z
  .object({
    id: z.string(),
    author: accountSchema.optional(),
    created: timeSchema,
    body: richTextSchema,
    jsdPublic: z.boolean().default(true),
    visibility: z
      .object({ type: z.string(), value: z.string().optional(), identifier: z.string().optional() })
      .nullish(),
  })
  .transform(({ jsdPublic, visibility, ...comment }) => {
    const restriction = visibility
      ? `${visibility.type}:${visibility.value ?? visibility.identifier}`
      : undefined;
    return { ...comment, audience: { internal: !jsdPublic, restriction } };
  });
export type Comment = z.output<typeof commentSchema>;

/** Newest first. */
export function commentsOf(api: JiraApi, issue: string): AsyncGenerator<Comment> {
  return api.all(`issue/${issue}/comment`, { orderBy: "-created" }, "comments", commentSchema);
}
