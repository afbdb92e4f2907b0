import { hash } from "node:crypto";
import type { AgentConfig } from "@hooman/config";
import type { Records } from "@hooman/core";

/** The custom agents that have been seen to act without asking. One is known by its command, whatever it is called. */
export class UnaskedAgents {
  readonly #records: Records;
  readonly #known = new Set<string>();

  constructor(records: Records) {
    this.#records = records;
  }

  /** Reads what earlier runs, and a cluster's other daemons, have seen. */
  async load(): Promise<void> {
    for (const [key] of await this.#records.list("")) this.#known.add(key);
  }

  has(agent: AgentConfig): boolean {
    return this.#known.size > 0 && this.#known.has(keyOf(agent));
  }

  /** It counts at once, and is stored by the time that this resolves. */
  add(agent: AgentConfig): Promise<void> {
    this.#known.add(keyOf(agent));
    return this.#records.write({ [keyOf(agent)]: Date.now() });
  }
}

/** A digest, since arguments may hold a key. */
function keyOf({ command, args = [] }: AgentConfig): string {
  return hash("sha256", JSON.stringify([command, args]));
}
