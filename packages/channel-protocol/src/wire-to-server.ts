// What a host sends. Unknown fields are dropped. Every schema is lazy, so that a program pays only for
// those it parses with.
import * as z from "zod";

/** The origin of the event that is being answered. */
export const metaSchema = z.lazy(() =>
  z.object({
    source: z.string().optional(),
    user: z.string().optional(),
    session: z.string().optional(),
    thread: z.string().optional(),
  }),
);
export type Meta = z.output<typeof metaSchema>;

export const ackSchema = z.lazy(() => z.object({ ids: z.array(z.string()) }));
export type AckParams = z.output<typeof ackSchema>;

export const rejectSchema = z.lazy(() =>
  z.object({ id: z.string(), reason: z.string(), retry: z.boolean() }),
);
export type RejectParams = z.output<typeof rejectSchema>;

export const replySchema = z.lazy(() =>
  z.object({
    reply_id: z.string(),
    /** Markdown. */
    text: z.string(),
    attachments: z.array(z.string()).optional(),
    kind: z.enum(["answer", "notice"]),
    meta: metaSchema,
  }),
);
export type ReplyParams = z.output<typeof replySchema>;

export const progressSchema = z.lazy(() =>
  z.object({
    reply_id: z.string(),
    state: z.enum(["queued", "working", "done"]),
    /** The whole answer so far. */
    text: z.string().optional(),
    activity: z.string().optional(),
    /** The agent's whole plan, in plain text. */
    plan: z
      .array(z.object({ text: z.string(), status: z.enum(["pending", "in_progress", "completed"]) }))
      .optional(),
    /** No person is waiting: it answers a schedule, a webhook or a ticket. */
    automated: z.boolean().optional(),
    /** With `done`: the turn failed. */
    failed: z.boolean().optional(),
    /** With `done`: the turn's last reply, which may still be on its way. Absent if it has none. */
    last_reply_id: z.string().optional(),
    meta: metaSchema,
  }),
);
export type ProgressParams = z.output<typeof progressSchema>;

const requestSchema = z.lazy(() =>
  z.object({
    request_id: z.string(),
    options: z.array(z.object({ id: z.string(), label: z.string() })).default([]),
    /** The users who may answer. Absent means anyone the server admits. */
    approvers: z.array(z.string()).optional(),
    /** Milliseconds since 1970. */
    expires_at: z.number().optional(),
    meta: metaSchema,
  }),
);

/** Each option's id is a `behavior` to answer with. The three texts are plain text, not Markdown. */
export const permissionRequestSchema = z.lazy(() =>
  requestSchema.unwrap().extend({
    tool_name: z.string(),
    description: z.string(),
    input_preview: z.string(),
    /** Opens the message that led to it, if that is in another chat. */
    link: z.string().optional(),
    /** The whole of an `input_preview` that had to be cut, to post as a file. */
    attachment: z.object({ name: z.string(), text: z.string() }).optional(),
  }),
);
export type PermissionRequestParams = z.output<typeof permissionRequestSchema>;

export const askRequestSchema = z.lazy(() => requestSchema.unwrap().extend({ question: z.string() }));
export type AskRequestParams = z.output<typeof askRequestSchema>;

/** `outcome` is an `Outcome`, but any text is taken, so that later hosts may add to them. `user` is who decided. */
export const resolvedSchema = z.lazy(() =>
  z.object({ request_id: z.string(), outcome: z.string(), user: z.string().optional() }),
);
export type ResolvedParams = z.output<typeof resolvedSchema>;

export const pairSchema = z.lazy(() =>
  z.discriminatedUnion("action", [
    z.object({ action: z.literal("list") }),
    z.object({ action: z.literal("approve"), code: z.string() }),
    z.object({ action: z.literal("revoke"), user: z.string() }),
  ]),
);
export type PairParams = z.output<typeof pairSchema>;

/** Who makes a tool call, under `_meta["hooman/caller"]`. `id` is `server:user`. */
export const callerSchema = z.lazy(() =>
  z.object({
    id: z.string(),
    person: z.string().optional(),
    ids: z.array(z.string()).optional(),
    groups: z.array(z.string()).optional(),
    operator: z.boolean(),
    guest: z.boolean().optional(),
    automated: z.boolean().optional(),
    private: z.boolean().optional(),
    origin: z.object({ user: z.string(), session: z.string(), thread: z.string() }).partial().optional(),
  }),
);

export const stateGetResultSchema = z.lazy(() => z.object({ value: z.unknown().optional() }));
/** `next` is the `after` of the next page. A result without it is the last. */
export const stateListResultSchema = z.lazy(() =>
  z.object({ records: z.array(z.tuple([z.string(), z.unknown()])), next: z.string().optional() }),
);
