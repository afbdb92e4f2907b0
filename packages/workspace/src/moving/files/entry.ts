import { hash } from "node:crypto";

/** A file is stored in parts of this size, so one that grows or changes in places is not stored again whole. */
export const PART_BYTES: number = 64 * 1024;

/** What is stored of a path. Pipes, sockets and devices are not. */
export type Entry =
  | { readonly kind: "directory" }
  | { readonly kind: "link"; readonly target: string }
  | (FileFacts & { readonly parts: readonly string[] });

interface FileFacts {
  readonly kind: "file";
  readonly mode: number;
  readonly mtime: number;
  readonly size: number;
}

/** A path as it is on this node. Its `stamp` changes whenever it does, and is absent if that cannot be relied on. */
export type Found = { readonly stamp?: string } & (
  | Exclude<Entry, FileFacts>
  | (FileFacts & { read(): Iterable<Buffer> })
);

/** What a path was when it was last saved or restored here. */
export type Known = readonly [stamp: string | undefined, digestOfEntry: string];

/** Why a path stays on its node. */
export type Reason = "size" | "keys" | "submodule" | "unreadable";

export function digestOf(data: Buffer | Entry): string {
  return hash("sha256", Buffer.isBuffer(data) ? data : JSON.stringify(data), "base64url").slice(0, 22);
}

export function isUnchanged({ stamp }: Found, known: Known | undefined): boolean {
  return stamp !== undefined && stamp === known?.[0];
}

export function* partsOf(bytes: Buffer): Iterable<Buffer> {
  for (let start = 0; start < bytes.length; start += PART_BYTES)
    yield bytes.subarray(start, start + PART_BYTES);
}

/** A file that is on no disk. */
export function inMemory(bytes: Buffer, stamp: string = digestOf(bytes)): Found {
  return { kind: "file", mode: 0o600, mtime: 0, size: bytes.length, stamp, read: () => partsOf(bytes) };
}
