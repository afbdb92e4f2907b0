import { randomUUID } from "node:crypto";
import { NO_ATTEMPTS } from "@hooman/router";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openSqliteStore } from "../store.ts";

function message(conversation) {
  const event = { origin: { server: "a", user: "ana" }, content: "" };
  return { server: "a", conversation: `a/${conversation}`, replyId: randomUUID(), event, receivedAt: 1 };
}

/** Takes all of a conversation's messages as one turn, lets `meanwhile` happen, and ends the turn. */
async function turn(store, conversation, state, meanwhile) {
  const work = await store.take(`a/${conversation}`, { now: 1, joins: () => true });
  if (!work) return;
  const messages = work.messages.map(({ id }) => id);
  await meanwhile?.(messages);
  const end = { ...message(conversation), messages, state, at: 1, attempts: NO_ATTEMPTS };
  await store.endTurn({ ...end, steps: [], replies: [] });
}

const STEPS = {
  add: (store, n) => store.add(message(n % 2), { backlog: 100 }),
  finish: (store, n) => turn(store, n % 2, "finished"),
  fail: (store, n) => turn(store, n % 2, "failed"),
  "put back": (store, n) => turn(store, n % 2, "waiting"),
  "drop while running": (store, n) => turn(store, n % 2, "finished", ([id]) => store.dropMessage(id, 1)),
  drop: (store, n) => store.dropMessage(n, 1),
  retry: (store, n) => store.retryMessage(n),
  stop(store, n) {
    const command = message(n % 2);
    return store.answerCommand(command, {
      stop: "all",
      reply: { id: command.replyId, origin: { server: "a" } },
    });
  },
  "roll back": (store, n) => Promise.allSettled([STEPS.add(store, n), store.add({ server: "a" }, {})]),
};

test("the backlog's limit holds to the message, whatever became of earlier ones", async () => {
  const step = fc.tuple(fc.constantFrom("add", "add", ...Object.keys(STEPS)), fc.integer({ min: 1, max: 6 }));
  const property = fc.asyncProperty(fc.array(step, { size: "medium", maxLength: 30 }), async (steps) => {
    const store = openSqliteStore(":memory:");
    for (const [name, n] of steps) await STEPS[name](store, n);
    const { waiting, running } = await store.totals();
    const add = () => store.add(message(0), { backlog: waiting + running + 1 });
    expect([await add(), await add()]).toEqual(["stored", "full"]);
    await store.close();
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
