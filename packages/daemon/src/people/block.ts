import { messageOf, type Origin, type Person } from "@hooman/core";
import type { SentMessage } from "@hooman/router";
import { Jobs, onBehalfOf } from "../jobs/jobs.ts";
import type { Libraries } from "../wiring/libraries.ts";

const BATCH = 250;

/** How much was ended, and what could not be. */
export interface Ended {
  readonly messages: number;
  readonly jobs: number;
  readonly grants: number;
  readonly unreached: string[];
}

/** Blocks a person, and ends all that would go on in their name. It can be repeated after a failure. */
export async function shutOut(libraries: Libraries, person: Person): Promise<Ended> {
  const { store, router, pool, blocklist, logins } = libraries;
  const isTheirs = ({ server, user }: Origin): boolean =>
    person.senders.some((sender) => sender.server === server && sender.user === user);
  await blocklist.set(person, true);
  await libraries.membership?.others.announce();
  for (const [token, { origin }] of await router.returns.list())
    if (isTheirs(origin)) await router.returns.revoke(token);

  let messages = 0;
  // The newest first, so that stopping a turn does not start the next.
  await inBatches((await messagesOf(libraries, person)).reverse(), async ({ id }) => {
    if (await store.dropMessage(id, Date.now())) messages++;
  });
  const grants = (await store.listGrants()).filter(isTheirs);
  await inBatches(grants, ({ id }) => store.revokeGrant(id));
  await logins.end(person);

  const unreached: string[] = [];
  const jobs = await new Jobs(pool, onBehalfOf(person)).removeAll().catch((error: unknown) => {
    unreached.push(`Their jobs no longer run, but could not be removed: ${messageOf(error)}`);
    return [];
  });
  return { messages, jobs: jobs.length, grants: grants.length, unreached };
}

export async function messagesOf({ store }: Libraries, { senders }: Person): Promise<SentMessage[]> {
  return (await Promise.all(senders.map((sender) => store.messagesFrom(sender)))).flat();
}

/** The store's calls of one batch share a commit, and turns go on between batches. */
export async function inBatches<Item>(
  items: readonly Item[],
  act: (item: Item) => Promise<unknown>,
): Promise<void> {
  for (let start = 0; start < items.length; start += BATCH)
    await Promise.all(items.slice(start, start + BATCH).map(act));
}
