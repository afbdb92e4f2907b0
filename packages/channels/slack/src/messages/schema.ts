import * as z from "zod";

/** A field in a shape that we do not expect costs only itself, not its message. */
const text = z.string().optional().catch(undefined);

export const fileSchema = z.object({
  id: z.string(),
  name: text,
  title: text,
  mimetype: text,
  size: z.number().optional().catch(undefined),
  mode: text,
  url_private: text,
  url_private_download: text,
});
export type SharedFile = z.output<typeof fileSchema>;
const files = z.array(fileSchema).optional().catch(undefined);

/** A message as events and the history both give it. */
export const messageSchema = z.object({
  ts: z.string(),
  text: z.string().catch(""),
  user: text,
  bot_id: text,
  app_id: text,
  workflow_id: text,
  username: text,
  bot_profile: z.object({ name: text, app_id: text }).optional().catch(undefined),
  subtype: text,
  hidden: z.boolean().optional(),
  thread_ts: text,
  parent_user_id: text,
  reply_count: z.number().optional(),
  latest_reply: text,
  edited: z.object({ ts: z.string() }).optional().catch(undefined),
  files,
  blocks: z.array(z.unknown()).optional().catch(undefined),
  attachments: z.array(z.looseObject({ files })).optional().catch(undefined),
});
export type Message = z.output<typeof messageSchema>;

/** An edit or a deletion has a `ts` of its own, and holds the message. */
export const messageEventSchema = messageSchema.extend({
  type: z.enum(["message", "app_mention"]),
  channel: z.string(),
  message: messageSchema.optional().catch(undefined),
  previous_message: messageSchema.optional().catch(undefined),
});
export type MessageEvent = z.output<typeof messageEventSchema>;
