import { type Attachment, type ChannelEvent, messageOf } from "@hooman/core";
import { discardCopy, findFile, keepCopy } from "@hooman/files";

/** Copies the event's files that lie inside `roots` to `directory`. Any other path stays an unread link. */
export async function copyAttachments(
  event: ChannelEvent,
  roots: readonly string[],
  directory: string,
): Promise<ChannelEvent> {
  const attachments: Attachment[] = [];
  try {
    for (const link of event.attachments ?? []) {
      const file = await findFile(link.path, roots);
      attachments.push(file ? { path: await keepCopy(file, directory), copied: true } : link);
    }
  } catch (error) {
    await discardCopies(attachments);
    throw new Error(`An attachment could not be stored: ${messageOf(error)}`);
  }
  return { ...event, attachments };
}

export async function discardCopies(attachments: readonly Attachment[]): Promise<void> {
  await Promise.all(attachments.filter(({ copied }) => copied).map(({ path }) => discardCopy(path)));
}
