import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { ChannelEvent, Reply } from "@hooman/core";
import type { Inspection } from "../store/inspection.ts";
import { type NewMessage, NO_ATTEMPTS } from "../store/message.ts";
import type { Store, StoreChange, TurnEnd, Work } from "../store/store.ts";

export type StoreUnderTest = Store & Inspection;
export type Checks = Record<
  string,
  (store: StoreUnderTest, restart: () => Promise<StoreUnderTest>) => Promise<void>
>;

export const NOW = Date.UTC(2030, 0, 15, 12);
export const HOUR = 3_600_000;
export const ROOMY = { backlog: 1000, interrupts: false };

/** A message of the conversation `server/session`. */
export function message(
  conversation: string,
  content: string,
  extra: Partial<ChannelEvent> & { user?: string } = {},
): NewMessage {
  const [server = "", session] = conversation.split("/");
  const { user = "ana", ...rest } = extra;
  const event = {
    channel: "hooman/channel",
    origin: { server, session, user },
    content,
    takesReplies: true,
    ...rest,
  };
  return { server, conversation, replyId: randomUUID(), event, receivedAt: NOW };
}

export function reply({ replyId, event }: NewMessage, text: string): Reply {
  return { id: replyId, origin: event.origin, kind: "answer", text };
}

export async function addAll(store: Store, ...messages: NewMessage[]): Promise<void> {
  await Promise.all(messages.map((each) => store.add(each, ROOMY)));
}

/** Claims the server's next conversation and takes its first message. */
export async function begin(store: Store, server: string): Promise<Work> {
  const work = await store.take((await store.claim(server)) ?? "", { now: NOW });
  assert.ok(work, `nothing of ${server} was waiting`);
  return work;
}

export function ending({ messages: [first, ...rest] }: Work, extra: Partial<TurnEnd> = {}): TurnEnd {
  const messages = [first.id, ...rest.map(({ id }) => id)] as const;
  return {
    server: first.server,
    conversation: first.conversation,
    messages,
    at: NOW,
    state: "finished",
    attempts: NO_ATTEMPTS,
    steps: [],
    replies: [],
    ...extra,
  };
}

/** Runs one message from arrival to its end, and gives its id. `answer` becomes its reply. */
export async function runThrough(
  store: Store,
  sample: NewMessage,
  extra: Partial<TurnEnd> & { answer?: string } = {},
): Promise<number> {
  await addAll(store, sample);
  const work = await begin(store, sample.server);
  const { answer, ...end } = extra;
  await store.endTurn(ending(work, { replies: answer === undefined ? [] : [reply(sample, answer)], ...end }));
  await store.release(sample.conversation);
  return work.messages[0].id;
}

export function contents(work: Work | undefined): string[] | undefined {
  return work?.messages.map(({ event }) => event.content);
}

/** One field of each row, or an array of several. */
export function pick<Row>(rows: readonly Row[], ...keys: (keyof Row)[]): unknown[] {
  return rows
    .map((row) => keys.map((key) => row[key]))
    .map((values) => (keys.length > 1 ? values : values[0]));
}

export function nextChange<Type extends StoreChange["type"]>(
  store: Store,
  type: Type,
): Promise<StoreChange & { type: Type }> {
  return new Promise((resolve) => {
    const stop = store.watch((change) => {
      if (change.type !== type) return;
      stop();
      resolve(change as StoreChange & { type: Type });
    });
  });
}

/** Equal as JSON, in which a key that is undefined is absent. */
export function same(actual: unknown, expected: unknown): void {
  assert.deepEqual(JSON.parse(JSON.stringify([actual])), JSON.parse(JSON.stringify([expected])));
}
