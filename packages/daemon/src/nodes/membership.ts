import type { Cluster, NodeStatus, Peers } from "@hooman/cluster";
import type { Config } from "@hooman/config";
import type { Difference } from "@hooman/dashboard/model";
import type { Erasures } from "../erasure/remains.ts";
import type { DaemonOptions } from "../options.ts";
import { profileOf } from "./differences.ts";
import { Others } from "./others.ts";
import { Profiles } from "./profiles.ts";

/** What a daemon has to do with the cluster's other daemons, beside sharing their work. */
export class Membership {
  readonly name: string;
  readonly others: Others;
  /** Present once it has started, and so never in a check. */
  erasures: Erasures | undefined;
  readonly #cluster: Cluster;
  readonly #profiles: Profiles;
  #peers: Peers | undefined;
  #publish: (() => Promise<void>) | undefined;

  constructor(cluster: Cluster, name: string) {
    this.#cluster = cluster;
    this.name = name;
    this.#profiles = new Profiles(cluster.store.records("nodes"), name);
    const isOther = (node: NodeStatus): boolean => node.name !== name && !/-check-\d+$/.test(node.name);
    this.others = new Others(
      (...call) => this.#peers?.call(...call) ?? Promise.reject(new Error("This process is no daemon.")),
      async () => (this.#peers ? (await cluster.nodes()).filter(isOther) : []),
    );
  }

  /** The name under which a check joins. It answers no call. */
  get visitor(): string {
    return `${this.name}-check-${process.pid}`;
  }

  /** From now on it answers the others, and tells them of its configuration. `warn` hears of a failure to. */
  start(
    serve: Parameters<Cluster["answerPeers"]>[0],
    erasures: Erasures,
    warn: (error: unknown) => void,
  ): Promise<void> {
    this.#peers = this.#cluster.answerPeers(serve);
    this.erasures = erasures;
    this.#publish = () => this.#profiles.publish(() => this.#cluster.nodes()).catch(warn);
    this.#cluster.on("standing", (standing) => standing === "held" && this.#publish?.());
    return this.#publish();
  }

  /** Notes the configuration that is in force, for the others to compare theirs with. */
  configure(config: Config, version: string, options: Pick<DaemonOptions, "yolo">): void {
    this.#profiles.set(profileOf(config, version, options));
    void this.#publish?.();
  }

  differences(nodes: readonly NodeStatus[]): Promise<Difference[]> {
    return this.#profiles.differences(nodes);
  }

  /** A node that was away must not open a session on files that have been erased meanwhile. */
  async beforeSession(conversation: string, signal: AbortSignal): Promise<void> {
    const { promise: aborted, resolve } = Promise.withResolvers<unknown>();
    signal.addEventListener("abort", resolve);
    // An erasure cancels the turns of its conversations, and waits for them to end.
    await Promise.race([signal.aborted || aborted, this.erasures?.catchUp(conversation)]).finally(() =>
      signal.removeEventListener("abort", resolve),
    );
  }
}
