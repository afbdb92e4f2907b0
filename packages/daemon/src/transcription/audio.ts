import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { fileTypeFromBuffer } from "file-type";

/** The limit of OpenAI and Groq. */
const MAX_MB = 25;
const HEAD_BYTES = 4100;
/** Slack and browsers record speech in these. Only their tracks tell it from a video. */
const CONTAINERS = ["video/mp4", "video/webm", "video/3gpp"];

/**
 * The file under a plain name that fits its contents, if those are audio.
 * @throws if it is audio, and too large.
 */
export async function readAudio(path: string): Promise<File | undefined> {
  // An agent may have removed the file, or put a link or a pipe in its place. None of those is audio.
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const file = await open(path, flags).catch(() => undefined);
  if (!file) return undefined;
  try {
    const stats = await file.stat();
    if (!stats.isFile()) return undefined;
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES), { position: 0 });
    // It throws for some files that end too early, and those have no type.
    const { mime = "", ext } =
      (await fileTypeFromBuffer(buffer.subarray(0, bytesRead)).catch(() => {})) ?? {};
    const isAudio = mime.startsWith("audio/") && mime !== "audio/midi";
    if (!isAudio && !CONTAINERS.includes(mime)) return undefined;
    if (stats.size > MAX_MB * 1e6) {
      if (isAudio) throw new Error(`It is larger than ${MAX_MB} MB.`);
      return undefined;
    }
    const bytes = await file.readFile();
    if (!isAudio && !(await hasOnlySound(bytes))) return undefined;
    // OpenAI goes by the extension, and knows Ogg only as `ogg`.
    const extension = mime.startsWith("audio/ogg") ? "ogg" : ext;
    return new File([bytes], `audio.${extension}`, {
      type: mime.replace(/;.*/, "").replace("video", "audio"),
    });
  } finally {
    await file.close();
  }
}

async function hasOnlySound(bytes: Uint8Array): Promise<boolean> {
  const { parseBuffer } = await import("music-metadata");
  // What cannot be parsed stays an ordinary attachment.
  const parsed = await parseBuffer(bytes, undefined, { skipCovers: true }).catch(() => undefined);
  return parsed?.format.hasAudio === true && !parsed.format.hasVideo;
}
