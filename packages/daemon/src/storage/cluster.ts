import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { Cluster, shareTerminal } from "@hooman/cluster";
import type { Config } from "@hooman/config";
import type { ServerEntry } from "@hooman/mcp-pool";
import { Moving } from "../moving/moving.ts";
import { Membership } from "../nodes/membership.ts";
import type { Storage } from "./storage.ts";

const LEASE_STATES = {
  held: ["info", "This node holds its lease."],
  unconfirmed: ["warn", "This node cannot renew its lease, and stops its turns and channels until it can."],
  lost: ["error", "This node has lost its lease. It stops its turns and channels, and joins again."],
} as const;

/** The storage of a home whose `store.url` is set. Nothing of the cluster is loaded without one. */
export async function openSharedStorage(
  url: string,
  { paths, store }: Pick<Config, "paths" | "store">,
): Promise<Storage> {
  const cluster = await Cluster.open({ url, home: paths.home });
  const name =
    store.node ?? `${hostname()}-${createHash("sha256").update(paths.home).digest("hex").slice(0, 6)}`;
  const membership = new Membership(cluster, name);
  return {
    store: cluster.store,
    memory: cluster.memory,
    logins: cluster.logins,
    close: () => cluster.close(),
    node: {
      cluster,
      membership,
      sharePool(pool, servers) {
        const shared = cluster.share<ServerEntry>(pool, (entry) =>
          "url" in entry ? entry.url : [entry.command, entry.args],
        );
        void shared.configure(servers);
        pool.start();
        return shared;
      },
      shareLocal: (open) => shareTerminal(cluster, open),
      shareFiles: (options) => new Moving(cluster, options),
      visit: () => cluster.join({ name: membership.visitor, slots: () => 0 }),
      async join(slots, log) {
        cluster.on("problem", (problem) => log.warn(problem, { node: name }));
        cluster.on("standing", (standing) =>
          log[LEASE_STATES[standing][0]](LEASE_STATES[standing][1], { node: name }),
        );
        if (existsSync(paths.store) && !(await cluster.hasImported())) {
          log.warn(
            `The messages, pairings and jobs in ${paths.store} are not used while store.url is set. To keep them, run "hooman store migrate" on an empty database.`,
          );
        }
        await cluster.join({ name, slots });
      },
    },
  };
}
