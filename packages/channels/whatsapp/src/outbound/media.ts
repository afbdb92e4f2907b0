import { extname } from "node:path";
import { PermanentError } from "@hooman/channel-protocol/server";
import type { WhatsAppApi } from "../api.ts";

const MB = 2 ** 20;
export const MAX_FILE_BYTES = 100 * MB;
const OFFICE = "application/vnd.openxmlformats-officedocument";

/** The types that WhatsApp takes, by extension. */
const TYPES: Readonly<Record<string, string>> = {
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".png": "image/png",
  ".webp": "image/webp",
  ".mp4": "video/mp4",
  ".3gp": "video/3gpp",
  ".aac": "audio/aac",
  ".amr": "audio/amr",
  ".m4a": "audio/mp4",
  ".mp3": "audio/mpeg",
  ".ogg": "audio/ogg",
  ".txt": "text/plain",
  ".pdf": "application/pdf",
  ".doc": "application/msword",
  ".xls": "application/vnd.ms-excel",
  ".ppt": "application/vnd.ms-powerpoint",
  ".docx": `${OFFICE}.wordprocessingml.document`,
  ".xlsx": `${OFFICE}.spreadsheetml.sheet`,
  ".pptx": `${OFFICE}.presentationml.presentation`,
};
/** What is shown in the chat rather than offered as a document, and how large it may be. */
const SHOWN: Readonly<Record<string, number>> = { image: 5 * MB, video: 16 * MB, audio: 16 * MB };

/** A name for a photo or a voice message, which arrive without one. */
export function nameFor(mimeType = ""): string {
  const extension = Object.keys(TYPES).find((each) => TYPES[each] === mimeType.split(";")[0]) ?? "";
  return `${mimeType.split("/")[0] || "file"}${extension}`;
}

/** Uploads a file and sends it. Source code, CSV and any other text go as plain text under their own names. */
export async function sendFile(
  api: WhatsAppApi,
  person: string,
  file: File,
  caption?: string,
): Promise<object> {
  // The name decides where the bytes do not: for text, and for the older Office formats, which share one type.
  const type =
    Object.values(TYPES).find((each) => each === file.type) ??
    TYPES[extname(file.name).toLowerCase()] ??
    (await plainText(file));
  const [family = ""] = type.split("/");
  const limit = type === "image/webp" ? undefined : SHOWN[family];
  if (limit && file.size > limit)
    throw new PermanentError(`WhatsApp takes no ${family} over ${limit / MB} MB.`);
  const id = await api.upload(file, type);
  return sendMedia(api, person, limit ? family : "document", { id, caption, filename: file.name });
}

export function sendMedia(
  api: WhatsAppApi,
  person: string,
  kind: string,
  { filename, ...media }: { id?: string; link?: string; caption?: string; filename?: string },
): Promise<object> {
  if (kind === "audio" && media.caption) throw new PermanentError("WhatsApp shows no caption with audio.");
  return api.send(person, kind, kind === "document" ? { ...media, filename } : media);
}

async function plainText(file: File): Promise<string> {
  if (!(await file.slice(0, 8192).bytes()).includes(0)) return "text/plain";
  throw new PermanentError(`WhatsApp takes only text and these files: ${Object.keys(TYPES).join(" ")}`);
}
