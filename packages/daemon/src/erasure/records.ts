import { eachRecord, type Person, type Records } from "@hooman/core";
import { memoryScopeOf } from "../people/memory-scopes.ts";
import type { Libraries } from "../wiring/libraries.ts";
import type { Contents, Traces } from "./traces.ts";

const BATCH = 250;

/** Removes the histories of Hooman's own agents, and what channels remember for quotes and edits. */
export async function eraseRecords(
  { store }: Libraries,
  { senders }: Person,
  { words, sessions }: Contents,
): Promise<void> {
  for (const namespace of await store.listNamespaces()) {
    const records = store.records(namespace);
    const users = senders.filter(({ server }) => namespace === `channel:${server}`).map(({ user }) => user);
    if (namespace.startsWith("agent:"))
      await removeWhere(records, "", (key) => key.split("/").some((part) => sessions.has(part)));
    else if (users.length > 0)
      await removeWhere(records, "recent/", (_, note) => names(note, users) || words.areIn(note));
  }
}

/** Nothing says who a shared conversation's notes came from, so all of those go too. Returns how many. */
export async function eraseMemory(
  { memory }: Libraries,
  { senders }: Person,
  { conversations }: Traces,
): Promise<number> {
  const scopes = new Set([
    ...senders.map(memoryScopeOf),
    ...[...conversations].map((key) => JSON.stringify([key])),
  ]);
  let count = 0;
  for await (const [scope, { key }] of memory.everything())
    if (scopes.has(scope) && (await memory.forget(scope, key))) count++;
  return count;
}

async function removeWhere(
  records: Records,
  prefix: string,
  isMeant: (key: string, value: unknown) => boolean,
): Promise<void> {
  const keys: string[] = [];
  for await (const [key, value] of eachRecord(records, prefix)) if (isMeant(key, value)) keys.push(key);
  while (keys.length > 0)
    await records.write(Object.fromEntries(keys.splice(-BATCH).map((key) => [key, null])));
}

function names(value: unknown, users: readonly string[]): boolean {
  if (typeof value !== "object" || value === null) return users.includes(String(value));
  return Object.values(value).some((item) => names(item, users));
}
