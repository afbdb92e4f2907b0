import type { Inspection, Store } from "@hooman/router";
import { inBatches } from "../people/block.ts";

const HELD = "It was unfinished when the backup was taken, and may have been dealt with since.";
const PAGE = 1000;

/**
 * The daemon went on after the backup, so what was still to do then may be done by now. With `runWaiting`, the
 * messages whose turn had not begun join the queue again. Returns how many messages and replies are held.
 */
export async function holdUnfinished(
  store: Store & Inspection,
  { runWaiting = false } = {},
): Promise<number> {
  const { waiting, running, pendingReplies } = await store.totals();
  const queued = runWaiting ? await waitingIn(store) : [];
  await store.setAsideRemoved([], HELD, Date.now());
  await store.records("restore").write({ at: Date.now() });
  await inBatches(queued, (id) => store.retryMessage(id));
  return waiting + running + pendingReplies - queued.length;
}

/** Oldest first. */
async function waitingIn(store: Inspection): Promise<number[]> {
  const ids: number[] = [];
  for (;;) {
    const page = await store.listMessages({ states: ["waiting"], limit: PAGE, before: ids.at(-1) });
    if (page.length === 0) return ids.reverse();
    ids.push(...page.map(({ id }) => id));
  }
}
