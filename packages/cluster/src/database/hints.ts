import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Connections } from "./connections.ts";

/** A reason to look at a table. Hints are lost while a node is disconnected, so none carries anything else. */
export type Hint =
  | { readonly about: "conversation"; readonly conversation: string; readonly holder: number | null }
  | { readonly about: "replies"; readonly server: string }
  | { readonly about: "mail"; readonly recipient: number }
  | { readonly about: "queue" }
  /** A node has taken or freed a slot. */
  | { readonly about: "room" }
  /** Each heartbeat gives its own node this one, for what has failed or waits on another node's silence. */
  | { readonly about: "time" }
  | { readonly about: "servers" }
  | { readonly about: "everything" };

/** What goes over the NOTIFY channel. */
export type Announcement = readonly [writer: string, hint: Hint];

export const HINT_CHANNEL = "hooman";

const PING_MS = 5000;
const RECONNECT_MS = 500;

/** Passes on other processes' hints until `signal` aborts. Each new connection begins with `everything`. */
export async function listenForHints(
  connections: Connections,
  hear: (hint: Hint) => void,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    try {
      await connections.borrow(async (client) => {
        const broken = new AbortController();
        void once(client, "error").then(() => broken.abort());
        client.on("notification", ({ payload = "" }) => {
          const [writer, hint]: Announcement = JSON.parse(payload);
          if (writer !== connections.writer) hear(hint);
        });
        await client.query(`LISTEN ${HINT_CHANNEL}`);
        hear({ about: "everything" });
        const ended = AbortSignal.any([signal, broken.signal]);
        for (;;) await client.query(await sleep(PING_MS, "SELECT", { signal: ended }));
      });
    } catch {
      // The heartbeat reports a database that is away. Closing only cuts the wait short.
      await sleep(RECONNECT_MS, undefined, { signal }).catch(() => {});
    }
  }
}
