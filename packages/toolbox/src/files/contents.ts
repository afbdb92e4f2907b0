import { constants, fstatSync, readSync, writeFileSync } from "node:fs";
import { hasCode } from "@hooman/core";
import { type Target, withFile } from "./safe-open.ts";

const MAX_FILE_BYTES = 20 * 2 ** 20;

// All of these are synchronous, so that no other call of this process can come between an edit's read and its write.

/** The size of a regular file and up to `length` bytes from its start, or undefined if nothing is there. */
export function readStart(target: Target, length: number): { size: number; bytes: Buffer } | undefined {
  try {
    return withFile(target, constants.O_RDONLY, (file) => {
      const { size } = fstatSync(file);
      const bytes = Buffer.alloc(Math.min(size, length));
      let filled = 0;
      while (filled < bytes.length) {
        const count = readSync(file, bytes, { offset: filled });
        if (count === 0) break;
        filled += count;
      }
      return { size, bytes: bytes.subarray(0, filled) };
    });
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  }
}

export function readBytes(target: Target, maxBytes = MAX_FILE_BYTES): Buffer {
  const file = (readStart(target, 0)?.size ?? 0) > maxBytes ? "large" : readStart(target, maxBytes);
  if (!file) throw new Error(`${target.path} does not exist.`);
  if (file === "large" || file.size > maxBytes) {
    throw new Error(
      `${target.path} is over ${maxBytes / 2 ** 20} MiB. Use the shell: head, tail, grep or sed.`,
    );
  }
  return file.bytes;
}

export function writeText(target: Target, text: string, mode: "replace" | "append" = "replace"): void {
  const { O_WRONLY, O_CREAT, O_TRUNC, O_APPEND } = constants;
  const flags = O_WRONLY | O_CREAT | (mode === "append" ? O_APPEND : O_TRUNC);
  withFile(target, flags, (file) => writeFileSync(file, text));
}

export function isBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, 8192).includes(0);
}

/** A file's text without its byte-order mark, or undefined if it is binary. Windows marks its UTF-16. */
export function decode(bytes: Buffer): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return bytes.toString("utf16le", 2);
  return isBinary(bytes) ? undefined : new TextDecoder().decode(bytes);
}
