import type { PdfText } from "./pdf-worker.ts";

export const PDF = "application/pdf";
/** The formats that model APIs take. */
export const IMAGE_TYPES: readonly string[] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/** The media type that a binary file's contents show, whatever it is called. */
export async function mediaTypeOf(bytes: Uint8Array): Promise<string | undefined> {
  const { fileTypeFromBuffer } = await import("file-type");
  // It throws for some files that end too early, and those have no type.
  const type = await fileTypeFromBuffer(bytes.subarray(0, 65_536)).catch(() => undefined);
  return type?.mime === "image/apng" ? "image/png" : type?.mime;
}

/** The text of a PDF, with a heading for each page. Rejects with a sentence that says why it cannot be read. */
export async function readPdf(bytes: Uint8Array, signal: AbortSignal): Promise<PdfText> {
  return (await import("./pdf-worker.ts")).readInWorker(bytes, signal);
}
