import { isUtf8 } from "node:buffer";
import { constants } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { fileTypeFromBuffer } from "file-type";

/** Enough for `file-type`, and for an excerpt. */
const END_BYTES = 8192;

/** What a file is by its contents, whatever it is called. */
export interface InspectedFile {
  readonly size: number;
  /** `text/plain` for any UTF-8 text. */
  readonly mimeType: string | undefined;
  readonly head: Buffer;
  readonly tail: Buffer;
  /** All of it, unless it is larger than was asked for. */
  readonly bytes: Buffer | undefined;
}

/** Resolves with nothing for a file that is empty or cannot be read. */
export async function inspectFile(path: string, maxBytes: number): Promise<InspectedFile | undefined> {
  let file: FileHandle | undefined;
  try {
    file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const { size } = await file.stat();
    if (size === 0) return undefined;
    const bytes = size <= maxBytes ? await readAt(file, 0, size) : undefined;
    const head = await readAt(file, 0, END_BYTES);
    const tail = await readAt(file, Math.max(0, size - END_BYTES), END_BYTES);
    return { size, mimeType: await typeOf(bytes ?? head, bytes !== undefined), head, tail, bytes };
  } catch {
    return undefined; // It stays a link, and the agent can say that the file is missing.
  } finally {
    await file?.close();
  }
}

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

async function typeOf(bytes: Buffer, whole: boolean): Promise<string | undefined> {
  // It throws for some files that end too early, and those have no type.
  const { mime } = (await fileTypeFromBuffer(bytes).catch(() => undefined)) ?? {};
  // A text can begin like a binary format, as "BMW" does like a bitmap. Only a PDF can be all text and still be one.
  if (mime !== "application/pdf" && isText(bytes, whole)) return "text/plain";
  return mime === "image/apng" ? "image/png" : mime?.replace(/;.*/, "").replace("audio/x-m4a", "audio/mp4");
}

function isText(bytes: Buffer, whole: boolean): boolean {
  // The start of a file may end inside a character, which has up to four bytes.
  const cuts = whole ? [0] : [0, 1, 2, 3];
  return !bytes.includes(0) && cuts.some((cut) => isUtf8(bytes.subarray(0, bytes.length - cut)));
}
