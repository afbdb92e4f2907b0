import { fileURLToPath } from "node:url";
import { excerpt, messageOf } from "@hooman/core";
import { IMAGE_TYPES, mediaTypeOf, PDF, readPdf } from "@hooman/toolbox";
import { type FilePart, type TextPart, textPart } from "../models/messages.ts";
import type { FileLimits } from "../providers/file-limits.ts";

/** Providers read each page as text and as an image. Anthropic takes 100 pages at most. */
const TOKENS_PER_PAGE = 2000;
const MAX_PAGES = 100;

/** What there is room for in the model's context. */
export interface Room {
  readonly files: FileLimits;
  /** Text is measured in bytes, because tokens follow them more closely than they follow characters. */
  readonly textBytes: number;
  readonly tokens: number;
  readonly signal: AbortSignal;
}

/** The path of a `file:` URI, which is what the file tools take. */
export function pathOf(uri: unknown): string | undefined {
  try {
    return fileURLToPath(String(uri));
  } catch {
    // It is some other kind of address.
    return undefined;
  }
}

export function textAttachment(text: string, uri: unknown, { textBytes }: Room): TextPart {
  const path = pathOf(uri);
  const rest = path ? ". file_read and file_search reach the whole file" : "";
  const shown = excerpt(text, textBytes, (missing) => `[${missing} characters left out${rest}]`);
  return textPart(`The contents of ${path ?? uri}:\n${shown}`);
}

/** A file in base64 as the model can take it: as it is, as its text, or else as a note that names it. */
export async function fileAttachment(base64: string, uri: unknown, room: Room): Promise<TextPart | FilePart> {
  const bytes = Buffer.from(base64, "base64");
  // The stated type is ignored, since providers refuse a file whose type is wrong.
  const mediaType = (await mediaTypeOf(bytes)) ?? "unknown";
  const name = pathOf(uri) ?? (typeof uri === "string" && !uri.startsWith("data:") ? uri : "An attachment");
  const file = { type: "file", data: bytes.toString("base64"), mediaType } as const;
  if (mediaType === PDF) return pdfAttachment(file, bytes, name, room);
  const note = (why: string): string => `[${name} (${mediaType}) is not shown, because ${why}]`;
  if (!IMAGE_TYPES.includes(mediaType) || !room.files.types.includes(mediaType)) {
    return textPart(note("this model cannot take that kind of file"));
  }
  if (file.data.length > room.files.imageSize)
    return textPart(note("it is too large for this model. Scale it down"));
  return { ...file, fallback: note("it is old, there were too many files, or the provider refused it") };
}

async function pdfAttachment(
  file: FilePart,
  bytes: Buffer,
  name: string,
  room: Room,
): Promise<TextPart | FilePart> {
  const { files, signal } = room;
  const fits = files.types.includes(PDF) && file.data.length <= files.totalSize;
  try {
    const { pages, text } = await readPdf(bytes, signal);
    const fallback = `The text of ${name}:\n${firstLines(text, room.textBytes)}`;
    const tokens = pages * TOKENS_PER_PAGE;
    return fits && pages <= MAX_PAGES && tokens <= room.tokens
      ? { ...file, fallback, tokens }
      : textPart(fallback);
  } catch (error) {
    signal.throwIfAborted();
    // The provider may still manage to read it.
    const fallback = `[${name} is not shown. ${messageOf(error)}]`;
    return fits ? { ...file, fallback } : textPart(fallback);
  }
}

/** As many whole lines as fit, numbered as `file_read` numbers them. */
function firstLines(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const start = Buffer.from(text).toString("utf8", 0, maxBytes);
  const shown = start.slice(0, start.lastIndexOf("\n") + 1);
  const next = Math.max(2, shown.split("\n").length);
  return `${shown}[The rest is left out. file_read goes on from here with offset ${next}]`;
}
