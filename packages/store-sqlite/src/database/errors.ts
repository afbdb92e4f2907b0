import { HoomanError } from "@hooman/core";

/** Why the store's file cannot be used. The message names the file and the fix. */
export class StoreError extends HoomanError<
  | "store_damaged"
  | "store_foreign"
  | "store_too_new"
  | "store_in_use"
  | "store_replaced"
  | "store_unavailable"
> {}

const BUSY = 5;
/** SQLITE_BUSY, NOMEM, READONLY, IOERR, FULL and CANTOPEN, which no single call in a batch causes. */
const SHARED = new Set([BUSY, 7, 8, 10, 13, 14]);
/** SQLITE_CORRUPT and NOTADB. */
const DAMAGE = new Set([11, 26]);

export const REPAIR_ADVICE = "Restore it from a backup, or move it away to start empty.";

export function isShared(error: unknown): boolean {
  return SHARED.has(resultCode(error));
}

export function isBusy(error: unknown): boolean {
  return resultCode(error) === BUSY;
}

export function isDamage(error: unknown): boolean {
  return DAMAGE.has(resultCode(error));
}

/** SQLite names neither the file nor the fix. */
export function withFileName(error: unknown, path: string | null): unknown {
  if (path === null) return error;
  const { message } = error as Error;
  if (isDamage(error))
    return new StoreError("store_damaged", `${path} is damaged (${message}). Stop Hooman. ${REPAIR_ADVICE}`, {
      cause: error,
    });
  return isShared(error)
    ? new StoreError("store_unavailable", `${path}: ${message}`, { cause: error })
    : error;
}

/** SQLite's primary result code, or 0 if the error is not SQLite's. */
function resultCode(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}
