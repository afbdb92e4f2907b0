import type { NodeStatus, Peers } from "@hooman/cluster";
import { hasCode } from "@hooman/core";
import type { Interest, Snapshot } from "@hooman/dashboard/model";
import { combined } from "./snapshots.ts";

/** For what a node has in memory. One that takes longer is frozen or cut off, and is about to lose its lease. */
const QUICK_MS = 3000;

export interface Answers<T> {
  readonly answers: { readonly node: string; readonly value: T }[];
  /** The nodes that failed, or did not answer in time. */
  readonly silent: string[];
}

/** The cluster's other daemons. Each runs an operation of the API for itself alone. */
export class Others {
  readonly #call: Peers["call"];
  readonly list: () => Promise<NodeStatus[]>;

  constructor(call: Peers["call"], list: () => Promise<NodeStatus[]>) {
    this.#call = call;
    this.list = list;
  }

  ask<T>(node: string, operation: string, input: object, ms: number = QUICK_MS): Promise<T> {
    return this.#call(node, operation, input, ms) as Promise<T>;
  }

  async askAll<T>(operation: string, input: object, ms?: number): Promise<Answers<T>> {
    const all: Answers<T> = { answers: [], silent: [] };
    const nodes = await this.list();
    const outcomes = await Promise.allSettled(
      nodes.map(({ name }) => this.ask<T>(name, operation, input, ms)),
    );
    for (const [index, { name: node }] of nodes.entries()) {
      const outcome = outcomes[index];
      if (outcome?.status === "fulfilled") all.answers.push({ node, value: outcome.value });
      else all.silent.push(node);
    }
    return all;
  }

  /** The answer of whichever node has the thing. The rest say `not_found`, as does `missing`. */
  async find<T>(operation: string, input: object, missing: unknown, ms?: number): Promise<T> {
    const asked = (await this.list()).map(({ name }) => this.ask<T>(name, operation, input, ms));
    return Promise.any(asked).catch(({ errors }: AggregateError) => {
      const telling = errors.filter((error) => !hasCode(error, "not_found"));
      throw telling.find((error) => !hasCode(error, "no_answer")) ?? telling[0] ?? missing;
    });
  }

  /** Adds their turns to a snapshot of this node's. */
  async addTo(own: Promise<Snapshot>, { follow }: Interest): Promise<Snapshot> {
    // A store that fails shows in the snapshot's status.
    const theirs = this.askAll<Snapshot>("nodes.snapshot", { follow }).catch(() => ({
      answers: [],
      silent: [],
    }));
    return combined(...(await Promise.all([own, theirs])));
  }

  /** Has them read again what they keep in memory of people. One that misses this catches up by itself. */
  async announce(): Promise<void> {
    await this.askAll("nodes.refresh", {});
  }
}
