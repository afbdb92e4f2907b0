import { createHash } from "node:crypto";
import { type Channel, noteRecent, PermanentError, readRecent } from "@hooman/channel-protocol/server";
import type { Records } from "@hooman/core";
import type { Body, MailFile } from "../content/body.ts";
import { REMEMBERED_MS } from "../threads.ts";

const MAX_FILE_BYTES = 25 * 2 ** 20;
const MAX_FILES = 50;

/**
 * Leaves out the embedded pictures that the conversation has had before, since each reply repeats those of its
 * history and signature. `changes` note the new ones, and are to be written once the event is stored.
 */
export async function unseenFiles(
  records: Records,
  session: string,
  body: Body,
): Promise<{ body: Body; changes: Record<string, unknown> }> {
  const repeated = new Set<MailFile>();
  const changes = {};
  for (const file of body.files.filter(({ embedded }) => embedded).slice(0, MAX_FILES)) {
    const key = `picture/${session}/${createHash("sha256").update(file.bytes).digest("hex")}`;
    if (await readRecent(records, key)) repeated.add(file);
    else Object.assign(changes, noteRecent(key, true, REMEMBERED_MS));
  }
  return { body: { ...body, files: body.files.filter((file) => !repeated.has(file)) }, changes };
}

/** Saves files where the host may read them. `notes` name those that are left out. */
export async function saveFiles(
  channel: Channel,
  files: readonly MailFile[],
): Promise<{ paths: string[]; notes: string[] }> {
  const [paths, notes]: [string[], string[]] = [[], []];
  for (const { name, bytes } of files.slice(0, MAX_FILES)) {
    try {
      paths.push(await channel.download(new Response(bytes), { name, maxBytes: MAX_FILE_BYTES }));
    } catch (error) {
      if (!(error instanceof PermanentError)) throw error;
      notes.push(`[${JSON.stringify(name)} is left out. ${error.message}]`);
    }
  }
  if (files.length > MAX_FILES) notes.push(`[${files.length - MAX_FILES} more files are left out.]`);
  return { paths, notes };
}
