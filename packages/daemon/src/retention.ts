import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@hooman/core";
import { pruneFolder, subfolders } from "@hooman/workspace";
import type { Log } from "./monitoring/log.ts";
import { RetentionClock } from "./retention-clock.ts";
import type { Parts } from "./wiring/parts.ts";
import { outgoingOf } from "./wiring/settings.ts";

const DAY = 86_400_000;
/** What is kept for at least so long, however short the retention. A month's budget needs all of its spending. */
const AT_LEAST = { eventIds: 7 * DAY, grants: 90 * DAY, spending: 400 * DAY, files: 60_000 };
const PAUSE = { first: 5000, shortest: 1000, longest: 3_600_000 };

/** Prunes soon after the start and then every hour, or more often if the retention is shorter. */
export async function keepPruning(parts: Parts, log: Log, signal: AbortSignal): Promise<void> {
  const clock = new RetentionClock(parts.store.records("retention"));
  for (let longest = PAUSE.first; !signal.aborted; longest = PAUSE.longest) {
    try {
      const pause = Math.max(PAUSE.shortest, Math.min(longest, parts.config().daemon.retention));
      await sleep(pause, undefined, { signal });
      await prune(parts, await clock.now(), signal);
    } catch (error) {
      if (!signal.aborted) log.warn(`Pruning failed, and will be tried again: ${messageOf(error)}`);
    }
  }
  // Saves the time that has passed. If the store has closed already, pruning is merely that much later.
  await clock.now().catch(() => {});
}

async function prune(
  { store, config, workspaces, moving }: Parts,
  now: number,
  signal: AbortSignal,
): Promise<void> {
  const { paths, daemon } = config();
  const before = (atLeast: number): number => now - Math.max(daemon.retention, atLeast);
  await store.prune(
    {
      now: Date.now(),
      turns: before(0),
      decisions: now - (daemon.auditRetention ?? daemon.retention),
      eventIds: now - AT_LEAST.eventIds,
      grants: before(AT_LEAST.grants),
      spending: before(AT_LEAST.spending),
    },
    signal,
  );
  const inUse = new Set([...(await store.filesInUse())].map((file) => dirname(file)));
  await pruneFolder(outgoingOf(paths), before(AT_LEAST.files), inUse);
  await workspaces.prune(before(AT_LEAST.files), inUse, signal);
  await moving?.moves.prune(before(AT_LEAST.files), signal);
  // A server may still resend an event that names its download, for as long as we remember ids.
  for await (const downloads of subfolders(paths.attachments, signal))
    await pruneFolder(downloads, before(AT_LEAST.eventIds), inUse);
}
