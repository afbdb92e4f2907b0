import { printable } from "@hooman/control/printable";
import { HoomanError } from "@hooman/core";
import { dropAndTell, type MessageState } from "@hooman/router";
import * as z from "zod";
import { limit, nothing, numberIn, type StoreContext, storeOperation } from "./operation.ts";
import { timelineOf } from "./timeline.ts";

const UNFINISHED = ["waiting", "running", "failed", "set-aside"] as const satisfies MessageState[];
const MOST_AT_ONCE = 10_000;

const states = z.array(z.enum([...UNFINISHED, "finished", "stopped", "dropped"]));
/** A message's number or a reply's id. */
const oneId = z.object({ id: z.string() });

export const messages = {
  "messages.list": storeOperation(
    z.object({ states: states.optional(), limit: limit.default(50) }),
    async ({ states, limit }, { store }) => {
      // One state at a time, so that a long backlog cannot hide the one message that failed.
      const [totals, replies, ...groups] = await Promise.all([
        store.totals(),
        states ? [] : store.listReplies(limit),
        ...(states ?? UNFINISHED).map((state) => store.listMessages({ states: [state], limit })),
      ]);
      return { totals, messages: groups.flat().sort((a, b) => b.id - a.id), replies };
    },
  ),

  "messages.show": storeOperation(oneId, async ({ id }, { store }) => {
    const number = numberIn(id);
    const message = number === undefined ? undefined : await store.showMessage(number);
    if (!message) throw notFound(`There is no message ${printable(id)}. It may have been pruned.`);
    return { ...message, timeline: await timelineOf(store, message) };
  }),

  "messages.retry": storeOperation(oneId, async ({ id }, { store }) => {
    const number = numberIn(id);
    if (await (number === undefined ? store.retryReply(id, Date.now()) : store.retryMessage(number))) return;
    throw notFound(
      `${printable(id)} is neither a failed, set-aside or stopped message nor an undelivered reply.`,
    );
  }),

  "messages.drop": storeOperation(oneId, async ({ id }, { store }) => {
    const number = numberIn(id);
    if (await (number === undefined ? store.dropReply(id) : dropAndTell(store, number, Date.now()))) return;
    throw notFound(`${printable(id)} is neither an unfinished message nor an undelivered reply.`);
  }),

  "messages.retryAll": storeOperation(nothing, (_, { store }) =>
    forEachFailed(store, (id) => store.retryMessage(id)),
  ),

  "messages.dropAll": storeOperation(nothing, (_, { store }) =>
    forEachFailed(store, (id) => dropAndTell(store, id, Date.now())),
  ),
};

/** Oldest first, so that each conversation's messages run in their order. With `more`, older ones are left. */
async function forEachFailed(
  store: StoreContext["store"],
  act: (id: number) => Promise<boolean>,
): Promise<{ ids: number[]; more: boolean }> {
  const failed = await store.listMessages({ states: ["failed", "set-aside"], limit: MOST_AT_ONCE });
  const ids: number[] = [];
  for (const { id } of failed.toReversed()) if (await act(id)) ids.push(id);
  return { ids, more: failed.length === MOST_AT_ONCE };
}

function notFound(message: string): HoomanError {
  return new HoomanError("not_found", `${message} See \`hooman events\`.`);
}
