import { eachRecord, type Records } from "@hooman/core";

const PREFIX = "recent/";
/** Twice as long as a host retries a reply. */
const KEPT_MS = 2 * 24 * 60 * 60 * 1000;
const DELETED_AT_ONCE = 500;

interface Note {
  readonly at: number;
  readonly value: unknown;
  readonly keptMs?: number;
}

/** The change that notes `value` under `key` for two days, or for `keptMs`, to be written alone or along with others. */
export function noteRecent(key: string, value: unknown = true, keptMs?: number): Record<string, Note> {
  return { [PREFIX + key]: { at: Date.now(), value, keptMs } };
}

/** The value that {@link noteRecent} put under `key`, if it has not been forgotten. */
export async function readRecent(records: Records, key: string): Promise<unknown> {
  return ((await records.get(PREFIX + key)) as Note | undefined)?.value;
}

export async function forgetOldNotes(records: Records): Promise<void> {
  const now = steadyNow();
  let old: Record<string, null> = {};
  let count = 0;
  for await (const [key, note] of eachRecord(records, PREFIX)) {
    const { at, keptMs = KEPT_MS } = note as Note;
    if (at >= now - keptMs) continue;
    old[key] = null;
    if (++count % DELETED_AT_ONCE > 0) continue;
    await records.write(old);
    old = {};
  }
  if (count % DELETED_AT_ONCE > 0) await records.write(old);
}

/** The time by which to forget things. Neither sleep nor a jump forward ages what this process has stored. */
export function steadyNow(): number {
  return Math.min(Date.now(), performance.timeOrigin + performance.now());
}
