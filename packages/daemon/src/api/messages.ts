import { printable } from "@hooman/control/printable";
import { HoomanError } from "@hooman/core";
import { dropAndTell, type MessageState } from "@hooman/router";
import * as z from "zod";
import { nothing, numberIn, pageLimit, range, type StoreContext, storeOperation } from "./operation.ts";
import { timelineOf } from "./timeline.ts";

const UNFINISHED = ["waiting", "running", "failed", "set-aside"] as const satisfies MessageState[];
const BATCH = 250;

const states = z.array(z.enum([...UNFINISHED, "finished", "stopped", "dropped"]));
/** A message's number or a reply's id. */
const oneId = z.object({ id: z.string() });

export const messages = {
  "messages.totals": storeOperation(nothing, (_, { store }) => store.totals()),

  /** A page of the messages in `states`, or else of one conversation, newest first and `before` an id. */
  "messages.list": storeOperation(
    z.object({
      states: states.default([...UNFINISHED]),
      conversation: z.string().optional(),
      before: z.int().optional(),
      ...range,
      limit: pageLimit.default(50),
    }),
    async ({ states, conversation, ...page }, { store }) => ({
      messages: await store.listMessages(
        conversation === undefined ? { states, ...page } : { conversation, ...page },
      ),
    }),
  ),

  /** A page of undelivered replies, oldest first and `after` a position. */
  "replies.list": storeOperation(
    z.object({ after: z.int().optional(), limit: pageLimit.default(50) }),
    ({ after, limit }, { store }) => store.listReplies(limit, after),
  ),

  "messages.show": storeOperation(oneId, async ({ id }, { store }) => {
    const number = numberIn(id);
    const message = number === undefined ? undefined : await store.showMessage(number);
    if (!message) throw notFound(`There is no message ${printable(id)}. It may have been pruned.`);
    const answer =
      message.steps.findLast(({ kind }) => kind === "answer")?.detail ??
      message.replies.findLast(({ kind }) => kind === "answer")?.text;
    return { ...message, answer, timeline: await timelineOf(store, message) };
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

  "messages.retryAll": storeOperation(nothing, async (_, { store }) =>
    actOn(await keptMessages(store), (id) => store.retryMessage(id)),
  ),

  "messages.dropAll": storeOperation(nothing, async (_, { store }) =>
    actOn(await keptMessages(store), (id) => dropAndTell(store, id, Date.now())),
  ),

  "replies.retryAll": storeOperation(nothing, async (_, { store }) =>
    actOn(await setAsideReplies(store), (id) => store.retryReply(id, Date.now())),
  ),

  "replies.dropAll": storeOperation(nothing, async (_, { store }) =>
    actOn(await setAsideReplies(store), (id) => store.dropReply(id)),
  ),
};

/** Oldest first, so that each conversation's messages run in their order. */
async function keptMessages(store: StoreContext["store"]): Promise<number[]> {
  const ids: number[] = [];
  for (;;) {
    const page = await store.listMessages({
      states: ["failed", "set-aside"],
      limit: BATCH,
      before: ids.at(-1),
    });
    if (page.length === 0) return ids.reverse();
    ids.push(...page.map(({ id }) => id));
  }
}

async function setAsideReplies(store: StoreContext["store"]): Promise<string[]> {
  const ids: string[] = [];
  for (let page = await store.listReplies(BATCH); page.length > 0; ) {
    ids.push(...page.filter(({ state }) => state === "set-aside").map(({ id }) => id));
    page = await store.listReplies(BATCH, page.at(-1)?.position);
  }
  return ids;
}

/** The calls of a batch share a commit, and take effect in order. */
async function actOn<Id>(all: readonly Id[], act: (id: Id) => Promise<boolean>): Promise<{ ids: Id[] }> {
  const ids: Id[] = [];
  for (let start = 0; start < all.length; start += BATCH) {
    const batch = all.slice(start, start + BATCH);
    const done = await Promise.all(batch.map(act));
    ids.push(...batch.filter((_, index) => done[index]));
  }
  return { ids };
}

function notFound(message: string): HoomanError {
  return new HoomanError("not_found", `${message} See \`hooman events\`.`);
}
