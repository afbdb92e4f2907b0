import { PermanentError } from "@hooman/channel-protocol/server";
import type { APIAttachment, APIMessage } from "discord-api-types/v10";
import type { Services } from "../services.ts";
import { filesOf } from "./content.ts";

const MAX_BYTES = 100 * 2 ** 20;
const DOWNLOAD_WITHIN_MS = 300_000;
const EXPIRED = [403, 404];

/** A file's address is signed, so it needs no token. It expires, and then the message has a new one. */
export async function downloadFile(
  { channel, rest }: Services,
  { id, channel_id }: APIMessage,
  file: APIAttachment,
): Promise<string> {
  const { filename: name, size } = file;
  if (size > MAX_BYTES) throw new PermanentError(`${name} is larger than ${MAX_BYTES / 2 ** 20} MB.`);
  const signal = AbortSignal.timeout(DOWNLOAD_WITHIN_MS);
  let response = await fetch(file.url, { signal });
  if (EXPIRED.includes(response.status)) {
    await response.body?.cancel();
    const message = await rest.get<APIMessage>(`/channels/${channel_id}/messages/${id}`);
    const renewed = filesOf(message).find((each) => each.id === file.id);
    if (!renewed) throw new PermanentError(`${name} has been removed from its message.`);
    response = await fetch(renewed.url, { signal });
  }
  return channel.download(response, { name, maxBytes: MAX_BYTES });
}
