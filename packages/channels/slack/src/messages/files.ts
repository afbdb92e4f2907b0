import { type Channel, PermanentError } from "@hooman/channel-protocol/server";
import type { SlackApi } from "../api.ts";
import { MAX_FILE_BYTES } from "../outbound/chat.ts";
import { fileSchema, type SharedFile } from "./schema.ts";

/** Saves a message's file where the host may read it, and returns the path. */
export async function downloadFile(channel: Channel, api: SlackApi, shared: SharedFile): Promise<string> {
  if (shared.mode === "tombstone") throw new PermanentError("It has been deleted.");
  if (shared.mode === "hidden_by_limit")
    throw new PermanentError("The workspace's plan hides files of its age.");
  // In a Slack Connect channel, a message holds little more than the file's id.
  const file = addressOf(shared)
    ? shared
    : (await api.call("files.info", { file: shared.id }, { file: fileSchema })).file;
  const url = addressOf(file);
  if (!url) throw new PermanentError(`Slack gave no address for ${nameOf(file)}.`);
  const response = await api.download(url, file.mimetype);
  return channel.download(response, { name: nameOf(file), maxBytes: MAX_FILE_BYTES });
}

export const nameOf = ({ name, title, id }: SharedFile): string => name || title || id;
const addressOf = (file: SharedFile): string | undefined => file.url_private_download ?? file.url_private;
