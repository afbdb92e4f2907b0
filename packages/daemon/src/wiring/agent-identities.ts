import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { AgentConfig } from "@hooman/config";
import type { Records } from "@hooman/core";
import type { Store } from "@hooman/router";

type Agents = Readonly<Record<string, AgentConfig>>;

/** An agent that is configured, or once was. */
interface Known {
  readonly name: string;
  readonly identity: string;
  /** The name that its records were first stored under. */
  readonly storedAs: string;
  readonly configured: boolean;
}

const KEY = "known";

/** Knows an agent by its program and directory, so that its sessions and records outlive a change of its name. */
export class AgentIdentities {
  readonly #store: Pick<Store, "records">;
  #agents: Agents;
  #known: Promise<readonly Known[]> | undefined;

  constructor(store: Pick<Store, "records">, agents: Agents) {
    this.#store = store;
    this.#agents = agents;
  }

  identify(name: string): string | undefined {
    const agent = Object.hasOwn(this.#agents, name) ? this.#agents[name] : undefined;
    return agent && identityOf(agent);
  }

  /** Notes these agents at once, since the next configuration may rename one. */
  configure(agents: Agents): void {
    this.#agents = agents;
    this.#known = Promise.allSettled([this.#known]).then(() => this.#update(agents));
    // After a failure it is tried again, and reported, when an agent next uses its records.
    this.#known.catch(() => {});
  }

  records(name: string): Records {
    const open = async (): Promise<Records> => {
      if (!(await this.#known?.catch(() => undefined))) this.configure(this.#agents);
      const known = await this.#known;
      return this.#store.records(`agent:${known?.find((one) => one.name === name)?.storedAs ?? name}`);
    };
    return {
      get: async (key) => (await open()).get(key),
      list: async (prefix, page) => (await open()).list(prefix, page),
      write: async (changes) => (await open()).write(changes),
    };
  }

  /** The list has the agents that were configured most recently first. */
  async #update(agents: Agents): Promise<Known[]> {
    const records = this.#store.records("agents");
    const before = ((await records.get(KEY)) ?? []) as Known[];
    const gone = before.filter(({ name }) => !Object.hasOwn(agents, name));
    const present = Object.entries(agents).map(([name, agent]) => {
      const identity = identityOf(agent);
      const own = before.find((one) => one.name === name);
      const former = before.find((one) => one.identity === identity && (one === own || gone.includes(one)));
      const storedAs = (own?.configured ? own : (former ?? own))?.storedAs ?? name;
      return { name, identity, storedAs, configured: true };
    });
    const after = [...present, ...gone.map((one) => ({ ...one, configured: false }))];
    if (!isDeepStrictEqual(before, after)) await records.write({ [KEY]: after });
    return after;
  }
}

/** A digest, because a command's arguments may hold a secret. */
function identityOf({ preset, command, args, cwd }: AgentConfig): string {
  return hash("sha256", JSON.stringify([preset ?? [command, args], cwd])).slice(0, 16);
}
