import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import * as z from "zod";
import type { Channel } from "../channel.ts";
import { describeError, isDiskFault, PermanentError } from "../errors.ts";

/** After this many tries a message goes on without its file, unless the fault is with our own disk. */
const DOWNLOAD_TRIES = 8;
const LONGEST_INLINE_BYTES = 50_000;

export interface Downloads {
  readonly paths: string[];
  /** A line for each file that could not be had, to go with the event's content. */
  readonly notes: string[];
}

/** Fetches a message's files in an inbox's `handle`, whose `failures` says how long they have been tried. */
export async function downloadAll<Item>(
  files: readonly Item[],
  failures: number,
  download: (file: Item) => Promise<string>,
): Promise<Downloads> {
  const result: Downloads = { paths: [], notes: [] };
  for (const file of files) {
    try {
      result.paths.push(await download(file));
    } catch (error) {
      if (isDiskFault(error) || (!(error instanceof PermanentError) && failures + 1 < DOWNLOAD_TRIES))
        throw error;
      result.notes.push(`[A file could not be downloaded. ${describeError(error)}]`);
    }
  }
  return result;
}

/** Reads a file for a platform that takes at most `maxBytes`, and nothing empty. Its `type` is by its bytes. */
export async function readUpload(path: string, maxBytes: number): Promise<File> {
  const { size } = await stat(path);
  if (size === 0) throw new PermanentError("The file is empty.");
  if (size > maxBytes)
    throw new PermanentError(`The file is larger than ${Math.round(maxBytes / 2 ** 20)} MB.`);
  const [bytes, { fileTypeFromBuffer }] = await Promise.all([readFile(path), import("file-type")]);
  // A damaged file has no type, and is sent all the same.
  const detected = await fileTypeFromBuffer(bytes).catch(() => undefined);
  return new File([bytes], basename(path), { type: detected?.mime });
}

/** A file's text, if it is short enough to go in a tool's result and is text at all. */
export async function readShortText(path: string): Promise<string | undefined> {
  if ((await stat(path)).size > LONGEST_INLINE_BYTES) return undefined;
  const bytes = await readFile(path);
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
}

/** The arguments by which a tool takes a file. Hand them to {@link uploadOf}. */
export function uploadInput(): Record<"path" | "content" | "filename", z.ZodOptional<z.ZodString>> {
  return {
    path: z.string().optional().describe("A file that this channel downloaded, or one in HOOMAN_FILE_ROOTS"),
    content: z.string().min(1).optional().describe("The text of a new file, in place of path"),
    filename: z.string().min(1).optional().describe("The name of the new file"),
  };
}

/** The file that a model named or wrote. It cannot name one outside the channel's own directories. */
export async function uploadOf(
  channel: Pick<Channel, "sendableFile">,
  { path, content, filename }: { path?: string; content?: string; filename?: string },
  maxBytes: number,
): Promise<File> {
  if (path && !content) return readUpload(await channel.sendableFile(path), maxBytes);
  if (content && filename && !path) return new File([content], basename(filename));
  throw new PermanentError("Give either path, or content and filename.");
}
