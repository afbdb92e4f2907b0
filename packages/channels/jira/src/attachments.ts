import type { Channel } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { JiraApi } from "./api.ts";
import { accountSchema, type Issue } from "./issue.ts";
import { MAX_FILE_BYTES } from "./outbound/chat.ts";

export const attachmentSchema = z.object({
  id: z.coerce.string(),
  filename: z.string(),
  mimeType: z.string().default(""),
  size: z.number(),
});
export type Attachment = z.output<typeof attachmentSchema>;

const listedSchema = z.array(attachmentSchema.extend({ author: accountSchema.optional() })).catch([]);

/** `issue` must have the field `attachment`. */
export function attachmentsOf({ fields }: Issue): z.output<typeof listedSchema> {
  return listedSchema.parse(fields.attachment);
}

/** Saves an attachment where the host may read it, and returns the path. */
export async function downloadAttachment(
  channel: Channel,
  api: JiraApi,
  { id, filename }: Pick<Attachment, "id" | "filename">,
): Promise<string> {
  return channel.download(await api.download(id), { name: filename, maxBytes: MAX_FILE_BYTES });
}
