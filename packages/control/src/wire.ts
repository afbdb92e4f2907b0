// A connection carries one request, as one line of JSON, so it needs no ids and closing it cancels.
import { mkdtempSync, rmdirSync, symlinkSync, unlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

export interface Request {
  readonly kind: "call" | "stream";
  readonly name: string;
  readonly params?: unknown;
}

/** A call gets one line. A stream gets its items, and among them a `result` once it is set up. */
export type Response =
  | { readonly kind: "result"; readonly value?: unknown }
  | { readonly kind: "item"; readonly value?: unknown }
  | { readonly kind: "error"; readonly message: string; readonly code?: string };

/** macOS allows 103 bytes in a socket's address and Linux 107. */
const LONGEST_ADDRESS = 103;

/**
 * Runs `use` with an address for the socket at `path`. If that is too long, the address goes through
 * a short-lived link to its directory, so the socket itself stays in the private place it belongs in.
 */
export async function withAddress<T>(path: string, use: (address: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(path) <= LONGEST_ADDRESS) return use(path);
  // Not the system's temporary directory, whose own path may be the long one.
  const directory = mkdtempSync("/tmp/hooman-");
  const link = join(directory, "state");
  symlinkSync(resolve(dirname(path)), link);
  try {
    return await use(join(link, basename(path)));
  } finally {
    unlinkSync(link);
    rmdirSync(directory);
  }
}
