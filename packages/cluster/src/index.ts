export { Cluster, type ClusterEvents, type ClusterOptions, type NodeStatus } from "./cluster.ts";
export type { NodeOptions, Standing } from "./jobs/lease.ts";
export type { Peers } from "./jobs/peers.ts";
export type { Runner, SharedPool } from "./servers/shared-servers.ts";
export { type SharedTerminal, shareTerminal } from "./servers/terminal.ts";
export type { Embedded, Imported } from "./store/import.ts";
export type { PostgresStore } from "./store/store.ts";
