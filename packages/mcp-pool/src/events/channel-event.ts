import { createHash } from "node:crypto";
import { MAX_EVENT_BYTES, parsePath, valueAt } from "@hooman/channel-protocol";
import { isRecord } from "@hooman/core";
import type { EventOccurrence } from "@modelcontextprotocol/client/ext/events";
import type { EventEntry } from "../entry.ts";
import type { OutgoingEvent } from "./handover.ts";

const LONGEST_SESSION = 200;

/** Names a subscription by what the server is asked for. A new prompt, or another order of keys, is the same one. */
export function subscriptionKey({ name, arguments: given = {} }: EventEntry): string {
  const sorted = (_: string, value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return digest(JSON.stringify([name, given], sorted));
}

/**
 * An occurrence as an automated event with no sender. Its text comes from the entry, and
 * all that the server sent is under `event`, which the agent gets as JSON. `isUnnamed` says that it lacks what
 * the entry's `session` points to.
 */
export function channelEvent(
  { name, prompt, session }: EventEntry,
  key: string,
  { eventId, timestamp, data }: EventOccurrence,
): { event: OutgoingEvent; bytes: number; isUnnamed: boolean } {
  const named = session === undefined ? name : sessionAt(name, session, { eventId, data });
  const isUnnamed = named === undefined;
  const event = {
    id: `${key}:${digest(eventId)}`,
    content: prompt ?? `The event ${JSON.stringify(name)} has occurred.`,
    event: { name, eventId, timestamp, data },
    // Sharing a conversation could show one person's event to another.
    meta: { session: named ?? `${name}:${digest(`unnamed ${eventId}`)}` },
    automated: true,
    sent_at: Date.parse(timestamp) || undefined,
  };
  const bytes = Buffer.byteLength(JSON.stringify(event));
  if (bytes <= MAX_EVENT_BYTES) return { event, bytes, isUnnamed };
  // The host would refuse it. With the id, the agent can still look it up through the server's tools.
  const omitted = `Its data is left out: it has ${bytes} bytes, and the limit is 4 MiB.`;
  return { event: { ...event, event: { name, eventId, timestamp, omitted } }, bytes: 0, isUnnamed };
}

/** The host refuses a very long session, so such a value stands there as its digest. */
function sessionAt(name: string, path: string, occurrence: object): string | undefined {
  const keys = parsePath(path);
  const value = keys && valueAt(occurrence, keys);
  if ((typeof value !== "string" && typeof value !== "number") || value === "") return undefined;
  return `${name}:${String(value).length > LONGEST_SESSION ? digest(String(value)) : value}`;
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}
