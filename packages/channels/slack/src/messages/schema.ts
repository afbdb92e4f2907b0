import * as z from "zod";

const fileSchema = z.object({
  id: z.string(),
  name: z.string().nullish(),
  mimetype: z.string().optional(),
  url_private: z.string().optional(),
  url_private_download: z.string().optional(),
});
export type SharedFile = z.output<typeof fileSchema>;

/** A message as events and the history both give it. */
export const messageSchema = z.object({
  ts: z.string(),
  text: z.string().default(""),
  user: z.string().optional(),
  bot_id: z.string().nullish(),
  subtype: z.string().nullish(),
  thread_ts: z.string().optional(),
  parent_user_id: z.string().optional(),
  reply_count: z.number().optional(),
  latest_reply: z.string().optional(),
  files: z.array(fileSchema).optional(),
  /** Forwarded messages, and what many apps post in place of text. */
  attachments: z.array(z.object({ text: z.string().optional(), fallback: z.string().optional() })).optional(),
});
export type Message = z.output<typeof messageSchema>;
