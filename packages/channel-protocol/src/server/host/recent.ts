import type { Records } from "@hooman/core";

const PREFIX = "recent/";
/** Twice as long as a host retries a reply. */
const KEPT_MS = 2 * 24 * 60 * 60 * 1000;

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
  const notes = (await records.list(PREFIX)) as [string, Note][];
  const old = notes.filter(([, { at, keptMs = KEPT_MS }]) => at < Date.now() - keptMs);
  if (old.length > 0) await records.write(Object.fromEntries(old.map(([key]) => [key, null])));
}
