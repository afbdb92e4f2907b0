import { setTimeout as sleep } from "node:timers/promises";
import { type Channel, retryForever } from "@hooman/channel-protocol/server";
import type { Update } from "grammy/types";
import { type Bot, forGrammy, InvalidTokenError } from "../api/bot.ts";

const UPDATE_KINDS = ["message", "edited_message", "callback_query", "stopped_message_generation"] as const;
const LONG_POLL_SECONDS = 30;
/** A stand-in for the Bot API may answer at once when it has nothing. */
const SHORTEST_EMPTY_POLL_MS = 200;

/** Polls for ever. An update is confirmed, by the next poll, only after `take` has made it safe. */
export async function poll(
  channel: Channel,
  { api }: Bot,
  name: string,
  take: (update: Update) => Promise<void>,
): Promise<never> {
  const { signal } = channel;
  let offset: number | undefined;
  let healthy = false;

  const once = async (): Promise<void> => {
    const started = performance.now();
    // After a failure the poll returns at once, so that the status does not stay bad for another 30 seconds.
    const timeout = healthy ? LONG_POLL_SECONDS : 0;
    const updates = await api.getUpdates(
      { offset, timeout, allowed_updates: UPDATE_KINDS },
      forGrammy(signal),
    );
    // Ids start again anywhere after an idle week, and an old offset would then discard new updates.
    offset = undefined;
    for (const update of updates) {
      await take(update);
      offset = update.update_id + 1;
    }
    healthy = true;
    channel.status("ok", name);
    const rest = SHORTEST_EMPTY_POLL_MS - (performance.now() - started);
    if (updates.length === 0 && timeout > 0 && rest > 0) await sleep(rest, undefined, { signal });
  };

  for (;;) {
    await retryForever(once, signal, (error) => {
      healthy = false;
      channel.status(error instanceof InvalidTokenError ? "down" : "degraded", error);
    });
  }
}
