import { messageOf, nearestName } from "@hooman/core";
import {
  type EventSubscription,
  type EventsClientExtension,
  EventsError,
  NoCompatibleDeliveryModeError,
} from "@modelcontextprotocol/client/ext/events";
import type { EventEntry } from "../entry.ts";

const MOST_NAMES = 20;

/** Subscribes from `cursor`, or from now if the server no longer takes it. What it throws names the fix. */
export async function subscribe(
  events: EventsClientExtension,
  { name, arguments: given }: EventEntry,
  cursor: string | null,
  onGap: () => void,
): Promise<EventSubscription> {
  const offered = (await events.list()).events;
  const type = offered.find((each) => each.name === name);
  if (!type) throw new Error(`the server has no such event. ${adviceOn(name, offered)}`);
  try {
    return await events.subscribe({ name, arguments: given, cursor, onGap }).catch(async (error) => {
      if (cursor === null || kindOf(error) !== "invalidParams") throw error;
      // The error does not say whether the arguments or the cursor are at fault. This does.
      const fresh = await events.subscribe({ name, arguments: given, onGap });
      onGap();
      return fresh;
    });
  } catch (error) {
    if (error instanceof NoCompatibleDeliveryModeError)
      throw new Error(
        'it comes only by webhook. Remove it from "events", or have the server offer poll or push',
      );
    const reason = messageOf(error).replace(/\.$/, "");
    if (kindOf(error) === "forbidden") throw new Error(`${reason}. Give the server's login access to it`);
    if (kindOf(error) !== "invalidParams") throw error;
    const takes = Object.keys(type.inputSchema.properties ?? {}).join(", ") || "none";
    throw new Error(`${reason}. Correct its "arguments" (it takes ${takes})`);
  }
}

function adviceOn(name: string, offered: readonly { name: string }[]): string {
  const names = offered.map((each) => each.name);
  const nearest = nearestName(name, names);
  if (nearest) return `Did you mean "${nearest}"?`;
  if (names.length === 0) return 'It offers none, so remove "events" from its entry';
  return `Set "name" to one of ${names.slice(0, MOST_NAMES).join(", ")}`;
}

function kindOf(error: unknown): string | undefined {
  return error instanceof EventsError ? error.kind : undefined;
}
