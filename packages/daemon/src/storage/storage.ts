import type { Cluster } from "@hooman/cluster";
import type { LocalChannel } from "@hooman/control";
import type { Servers } from "@hooman/core";
import type { LoginVault, McpPool, PoolEvents, ServerEntry } from "@hooman/mcp-pool";
import type { GrantStore } from "@hooman/relay";
import type { Inspection, Senders, Store } from "@hooman/router";
import type { MemoryStore } from "@hooman/toolbox/memory";
import type { EventEmitter } from "eventemitter3";
import type { Log } from "../monitoring/log.ts";
import type { Moving, MovingOptions } from "../moving/moving.ts";
import type { Membership } from "../nodes/membership.ts";

export interface Storage {
  readonly store: Store & Inspection & Senders & GrantStore;
  readonly memory: MemoryStore;
  /** Where people's own logins are kept, if not in the home. */
  readonly logins?: LoginVault;
  /** Present if several daemons share the store. */
  readonly node?: ClusterNode;
  close(): Promise<void>;
}

/** What the daemon uses of the pool and the local channel, which in a cluster reach across nodes. */
export type Pool = Omit<Servers, "on" | "off"> &
  Pick<McpPool, "start" | "configure" | "whenListed" | "close"> &
  Pick<EventEmitter<PoolEvents>, "on" | "off">;
export type Local = Servers & Pick<LocalChannel, "start" | "methods" | "streams">;

interface ClusterNode {
  readonly cluster: Cluster;
  readonly membership: Membership;
  /** `pool` must begin with no servers. It is given those that are to run on this node. */
  sharePool(pool: McpPool, servers: Record<string, ServerEntry>): Pool;
  shareLocal(open: () => LocalChannel): Local;
  shareFiles(options: MovingOptions): Moving;
  join(slots: () => number, log: Log): Promise<void>;
  /** Joins for a check: it runs the channels that no daemon holds, reaches the others, and takes no conversation. */
  visit(): Promise<void>;
}
