import type { NodeStatus } from "@hooman/cluster";
import type { Records } from "@hooman/core";
import type { Difference } from "@hooman/dashboard/model";
import { differencesOf, type Profile } from "./differences.ts";

/** The profiles of a cluster's daemons, by their names. */
export class Profiles {
  readonly #records: Records;
  readonly #name: string;
  #own: Profile | undefined;

  constructor(records: Records, name: string) {
    this.#records = records;
    this.#name = name;
  }

  /** What this home is compared by. A check does only this, and a daemon goes on to `publish`. */
  set(profile: Profile): void {
    this.#own = profile;
  }

  /** Also removes the profiles of nodes that have gone. One that returns publishes again. */
  async publish(nodes: () => Promise<readonly NodeStatus[]>): Promise<void> {
    const stored = await this.#records.list("");
    const present = new Set((await nodes()).map(({ name }) => name));
    const gone = stored.filter(([name]) => !present.has(name)).map(([name]) => [name, null]);
    await this.#records.write({ ...Object.fromEntries(gone), [this.#name]: this.#own });
  }

  async differences(nodes: readonly NodeStatus[]): Promise<Difference[]> {
    const stored = (await this.#records.list("")).filter(([name]) =>
      nodes.some((node) => node.name === name),
    );
    const own = this.#own ? [[this.#name, this.#own] as const] : [];
    return differencesOf(new Map([...own, ...(stored as [string, Profile][])]));
  }
}
