import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { NO_ATTEMPTS } from "@hooman/router";
import { onTestFinished } from "vitest";
import { Cluster } from "../src/index.ts";
import { query } from "./postgres.ts";

export const ROOMY = { backlog: 1000, interrupts: false };

/** A process with a scratch `home`. With a name it joins as a node. It has the store's `changes` so far. */
export async function open(url, name, slots = 10) {
  const home = mkdtempSync(join(tmpdir(), "hooman-node-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const cluster = Object.assign(await Cluster.open({ url, home }), { home, changes: [] });
  onTestFinished(() => cluster.close());
  cluster.store.watch((change) => cluster.changes.push(change));
  if (name) await cluster.join({ name, slots: () => slots });
  return cluster;
}

/** Leaves a node's jobs as pg-boss does once their heartbeats have stopped. Its row stays until it is evicted. */
export function lapse(url, name) {
  return query(
    url,
    `UPDATE hooman_jobs.job SET state = 'retry', heartbeat_on = NULL
     WHERE id IN (SELECT job FROM hooman.holds JOIN hooman.nodes ON id = node WHERE nodes.name = '${name}')`,
  );
}

export async function evict(url, name) {
  await lapse(url, name);
  await query(url, `DELETE FROM hooman.nodes WHERE name = '${name}'`);
}

export function message(session, content, more = {}) {
  const origin = { server: "chat", session, user: "ana" };
  const event = { channel: "hooman/channel", origin, content, takesReplies: true, ...more };
  return { server: "chat", conversation: session, replyId: randomUUID(), event, receivedAt: Date.now() };
}

/** Claims the next conversation, and takes its first message. */
export async function begin({ store }) {
  return store.take(await store.claim("chat"), { now: Date.now() });
}

/** The end of a turn that answers. */
export function answered({ messages: [{ id, server, conversation, replyId, event }] }, reply = {}) {
  return {
    server,
    conversation,
    messages: [id],
    at: Date.now(),
    state: "finished",
    attempts: NO_ATTEMPTS,
    steps: [],
    replies: [{ id: replyId, origin: event.origin, kind: "answer", text: `re: ${event.content}`, ...reply }],
  };
}
