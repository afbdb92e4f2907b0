import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@hooman/core";
import { Board, type Snapshot } from "@hooman/dashboard/model";
import { Secrets } from "@hooman/relay";
import { dropAndTell } from "@hooman/router";
import * as z from "zod";
import type { Log } from "../monitoring/log.ts";
import type { Parts } from "../wiring/parts.ts";
import { type Context, nothing, operation, subscription } from "./operation.ts";

const SNAPSHOT_MS = 500;

export const dashboard = {
  status: operation(nothing, (_, { status }) => status()),

  /** False if that message's turn is no longer the one that runs. */
  "dashboard.stop": operation(
    z.object({ conversation: z.string(), message: z.int() }),
    async ({ conversation, message }, { parts, store, log, others }): Promise<boolean> => {
      if (parts.router.turnOf(conversation)?.message !== message) {
        const stops = await others?.askAll<boolean>("dashboard.stop", { conversation, message });
        return stops?.answers.some(({ value }) => value) ?? false;
      }
      if (!(await dropAndTell(store, message, Date.now()))) return false;
      log.info("An operator stopped the turn.", { conversation, message });
      return true;
    },
  ),
};

export const dashboardStreams = {
  "dashboard.watch": subscription(
    z.object({ follow: z.string().optional(), log: z.boolean().optional() }),
    (interest, { board, log, others }, send: (snapshot: Snapshot) => void, signal) => {
      const own = board.watch(interest);
      const snapshot = others ? () => others.addTo(own(), interest) : own;
      async function publish(): Promise<void> {
        for (; ; await sleep(SNAPSHOT_MS, undefined, { signal })) send(await snapshot());
      }
      publish().catch((error: unknown) => {
        if (!signal.aborted) log.error(`The dashboard gets no more snapshots: ${messageOf(error)}`);
      });
    },
  ),
};

export function boardOf({ router, store, config }: Parts, status: Context["status"], log: Log): Board {
  return new Board({
    router,
    store,
    status,
    mask: () => new Secrets(config().secrets),
    log: () => log.recent(),
  });
}
