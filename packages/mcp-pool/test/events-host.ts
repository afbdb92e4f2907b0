import { METHOD } from "@hooman/channel-protocol";
import { expect } from "vitest";
import { open } from "./harness.ts";

/** A pool with the least of a channel host: it stores events once each, and keeps state. `store` outlives it. */
export function hosted(entry, store = { state: {}, events: [], isFull: false }) {
  const stage = open(entry, {
    async onRequest(_, method, { key, changes }) {
      return method === METHOD.stateGet ? { value: store.state[key] } : Object.assign(store.state, changes);
    },
  });
  const { pool } = stage;
  const statuses = [];
  const offered = [];
  const known = new Set(store.events.map(({ id }) => id));
  pool.on("notification", async (server, method, params) => {
    if (method === METHOD.status) statuses.push(params);
    if (method !== METHOD.event) return;
    const { id } = params;
    offered.push(params.event?.eventId);
    await new Promise(setImmediate);
    if (store.isFull) return pool.notify(server, METHOD.reject, { id, reason: "Full.", retry: true });
    if (!known.has(id)) store.events.push(params);
    known.add(id);
    pool.notify(server, METHOD.ack, { ids: [id] });
  });
  const ids = () => store.events.map(({ event }) => event.eventId);
  const cursors = () => Object.values(store.state);
  return {
    ...stage,
    store,
    statuses,
    offered,
    ids,
    cursors,
    hasStored: (...expected: string[]) => expect.poll(ids).toEqual(expected),
    /** Waits for a state of health, and gives its detail. */
    async becomes(state: string) {
      await expect.poll(() => statuses.at(-1)?.state).toBe(state);
      return statuses.at(-1).detail;
    },
  };
}
