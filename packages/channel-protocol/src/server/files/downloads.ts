import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { findFile } from "@hooman/files";
import type { Environment } from "../environment.ts";
import { PermanentError } from "../errors.ts";
import { steadyNow } from "../host/recent.ts";
import { stateDirectory } from "../host/state.ts";

const PREFIX = "download-";
/** A download is needed only until the host has copied it, which happens before the event is acknowledged. */
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

export interface Download {
  /** The sender's name for the file. Whatever could make it a path is taken out. */
  readonly name: string;
  readonly maxBytes: number;
}

function downloadDirectory(env: Environment): string {
  return env.HOOMAN_ATTACHMENTS || join(stateDirectory(env), "attachments");
}

export async function saveDownload(
  env: Environment,
  response: Response,
  { name, maxBytes }: Download,
): Promise<string> {
  const tooLarge = new PermanentError(`The file is larger than ${Math.round(maxBytes / 2 ** 20)} MB.`);
  const { ok, status, body, headers } = response;
  if (!ok || !body || Number(headers.get("content-length")) > maxBytes) {
    await body?.cancel();
    if (ok && body) throw tooLarge;
    const Failure = status >= 500 || status === 429 || status === 408 ? Error : PermanentError;
    throw new Failure(`The download failed with HTTP status ${status}.`);
  }
  const directory = join(downloadDirectory(env), PREFIX + randomUUID());
  // Of a long name the end is kept, for its extension.
  const safeName = [...name.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "_")].slice(-60).join("");
  const path = join(directory, safeName.replace(/^[.-]+/, "") || "file");
  await mkdir(directory, { recursive: true, mode: 0o700 });
  try {
    await pipeline(upTo(maxBytes, body, tooLarge), createWriteStream(path, { mode: 0o600, flush: true }));
    return path;
  } catch (error) {
    await rm(directory, { recursive: true, force: true });
    throw error;
  }
}

/** Passes chunks on, and throws `tooLarge` as soon as they come to more than `maxBytes`. */
export async function* upTo(
  maxBytes: number,
  chunks: AsyncIterable<Uint8Array>,
  tooLarge: Error,
): AsyncIterable<Uint8Array> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge;
    yield chunk;
  }
}

export async function removeOldDownloads(env: Environment): Promise<void> {
  const directory = downloadDirectory(env);
  // There is no directory until the first download.
  for (const name of await readdir(directory).catch(() => [])) {
    const path = join(directory, name);
    const old = name.startsWith(PREFIX) && (await stat(path)).mtimeMs < steadyNow() - KEPT_MS;
    if (old) await rm(path, { recursive: true, force: true });
  }
}

export async function sendableFile(env: Environment, path: string): Promise<string> {
  const roots = [downloadDirectory(env), ...(env.HOOMAN_FILE_ROOTS?.split(delimiter) ?? [])].filter(Boolean);
  const file = await findFile(path, roots);
  if (file) return file.path;
  throw new PermanentError(
    `${path} is not a file that this channel may send. It sends only its own downloads and files in the ` +
      "directories that HOOMAN_FILE_ROOTS lists. If you have the send_file tool, use that.",
  );
}
