// What a server sends. Unknown fields are dropped. Every schema is lazy, so that a program pays only for
// those it parses with.
import * as z from "zod";

/** Platforms number their chats and people, and servers pass those numbers on. */
function identifier(): z.ZodType<string, string | number> {
  return z.union([z.string(), z.number().transform(String)], "expected text or a number");
}

/** Servers in many languages write `null` for a field that they mean to leave out. */
function omissible<T, Input>(
  schema: z.ZodType<T, Input>,
): z.ZodOptional<z.ZodType<T | undefined, Input | null>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

function jsonObject(): z.ZodType<Record<string, unknown>, Record<string, unknown>> {
  return z.record(z.string(), z.unknown(), "expected an object");
}

/** The value of the `hooman/user`, `hooman/session` and `hooman/thread` capabilities. */
export const pathCapabilitySchema = z.lazy(() => z.object({ path: z.string().min(1) }));

/** The value of `hooman/channel/reply`. `tool` is the server's own tool that posts to a chat, if it has one. */
export const replyCapabilitySchema = z.lazy(() => {
  const args = z.record(z.string(), z.enum(["source", "user", "session", "thread"]));
  return z.object({ tool: z.object({ name: z.string(), text: z.string(), args }).optional() });
});

export const eventSchema = z.lazy(() =>
  z.object({
    content: z.string(),
    attachments: omissible(z.array(z.string())),
    event: omissible(jsonObject()),
    /** Usually `source`, `user`, `session` and `thread`, but a server may declare other paths. */
    meta: omissible(jsonObject()),
    id: omissible(identifier().refine((id) => id !== "", "expected an id that is not empty")),
    return: omissible(z.string()),
    model: omissible(z.string()),
    fresh: omissible(z.boolean()),
    coalesce: omissible(z.string()),
    private: omissible(z.boolean()),
    automated: omissible(z.boolean()),
    guest: omissible(z.boolean()),
    /** An address that opens the message on its platform. */
    link: omissible(z.string()),
    /** The commit that it is about, such as a pull request's head. */
    head: omissible(
      z.object({
        repository: z.string().regex(/^[\w./-]{1,300}$/, "expected a path such as acme/app"),
        commit: z.string().regex(/^[\da-f]{40}(?:[\da-f]{24})?$/, "expected a commit's whole id"),
      }),
    ),
    replaces: omissible(identifier()),
    sent_at: omissible(z.number()),
  }),
);
export type EventParams = z.output<typeof eventSchema>;

export const permissionSchema = z.lazy(() =>
  z.object({
    request_id: z.string(),
    behavior: z.enum(["allow_once", "allow_turn", "allow_always", "deny"]),
    /** With `deny`: what the agent is told. */
    reason: omissible(z.string()),
    user: omissible(identifier()),
  }),
);
export type PermissionParams = z.output<typeof permissionSchema>;

/** Of `dismissed`, `option_id` and `answer`, the first that is present counts. */
export const askSchema = z.lazy(() =>
  z.object({
    request_id: z.string(),
    dismissed: omissible(z.boolean()),
    option_id: omissible(z.string()),
    answer: omissible(z.string()),
    user: omissible(identifier()),
  }),
);
export type AskParams = z.output<typeof askSchema>;

export const statusSchema = z.lazy(() =>
  z.object({ state: z.enum(["ok", "degraded", "down"]), detail: omissible(z.string()) }),
);
export type StatusParams = z.output<typeof statusSchema>;

export const claudeEventSchema = z.lazy(() =>
  z.object({ content: z.string(), meta: omissible(jsonObject()) }),
);

export const claudePermissionSchema = z.lazy(() =>
  z.object({ request_id: z.string(), behavior: z.enum(["allow", "deny"]) }),
);

/** The `data` of an error with which a server refuses a reply. */
export const replyErrorSchema = z.lazy(() =>
  z.object({
    retry_after_ms: z.number().nonnegative().optional().catch(undefined),
    permanent: z.boolean().optional().catch(undefined),
  }),
);
export type ReplyErrorData = z.output<typeof replyErrorSchema>;

export const stateGetSchema = z.lazy(() => z.object({ key: z.string() }));
/** With `limit` the result is one page, which starts after the key `after`. Without it, it has every record. */
export const stateListSchema = z.lazy(() =>
  z.object({ prefix: z.string(), limit: omissible(z.int().positive()), after: omissible(z.string()) }),
);
/** All of the changes are made or none. `null` deletes a record. */
export const stateWriteSchema = z.lazy(() => z.object({ changes: jsonObject() }));
