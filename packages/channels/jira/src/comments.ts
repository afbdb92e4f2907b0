import * as z from "zod";
import type { JiraApi } from "./api.ts";
import { accountSchema, richTextSchema, timeSchema } from "./issue.ts";

const internalSchema = z.object({
  key: z.literal("sd.public.comment"),
  value: z.object({ internal: z.literal([true, "true"]) }),
});

/** Ask for it with `expand=properties`: a note that was made internal by its property can have `jsdPublic` true. */
export const commentSchema = z
  .object({
    id: z.string(),
    author: accountSchema.optional(),
    created: timeSchema,
    updated: timeSchema.optional(),
    updateAuthor: accountSchema.optional(),
    body: richTextSchema,
    jsdPublic: z.boolean().default(true),
    properties: z.array(z.unknown()).default([]),
    visibility: z
      .object({ type: z.string(), value: z.string().optional(), identifier: z.string().optional() })
      .nullish(),
  })
  .transform(({ jsdPublic, properties, visibility, ...comment }) => {
    const restriction = visibility
      ? `${visibility.type}:${visibility.value ?? visibility.identifier}`
      : undefined;
    const internal = !jsdPublic || properties.some((each) => internalSchema.safeParse(each).success);
    return { ...comment, audience: { internal, restriction } };
  });
export type Comment = z.output<typeof commentSchema>;

export const NEWEST_FIRST = { orderBy: "-created", expand: "properties" };

/** Newest first. */
export function commentsOf(api: JiraApi, issue: string): AsyncGenerator<Comment> {
  return api.all(`issue/${issue}/comment`, NEWEST_FIRST, "comments", commentSchema);
}
