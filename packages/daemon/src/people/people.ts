import { type Config, splitId, TERMINAL_ID } from "@hooman/config";
import { type Origin, type Person, personOf, unlinkedPerson } from "@hooman/core";

const directories = new WeakMap<Config, People>();

/** The directory of a configuration, which is built once. */
export function peopleIn(config: Config): People {
  const people = directories.get(config) ?? new People(config);
  directories.set(config, people);
  return people;
}

/** Who is who, by `people` and `groups`. Someone whom neither names is a person of one id. */
export class People {
  readonly #servers: readonly string[];
  readonly #byId = new Map<string, Person>();
  readonly #byName = new Map<string, Person>();

  constructor({ people, groups, servers, disabledServers, hostChannels }: Config) {
    this.#servers = ["local", ...Object.keys(servers), ...disabledServers, ...hostChannels];
    const groupsOf = new Map<string, string[]>();
    for (const [group, ids] of Object.entries(groups))
      for (const id of ids) groupsOf.set(id, [...(groupsOf.get(id) ?? []), group]);

    const add = (name: string, ids: readonly string[]): void => {
      const senders = ids.flatMap((id) => splitId(id, this.#servers) ?? []);
      const chatIds = ids.length > 1 ? ids.filter((id) => id !== TERMINAL_ID) : ids;
      const person = { name, ids, senders, groups: groupsOf.get(chatIds[0] ?? "") ?? [] };
      this.#byName.set(name, person);
      for (const id of ids) this.#byId.set(id, person);
    };
    for (const [name, ids] of Object.entries(people)) add(name, ids);
    for (const id of groupsOf.keys()) if (!this.#byId.has(id)) add(id, [id]);
  }

  /** The person who wrote from `origin`. */
  of(origin: Origin): Person {
    return this.#byId.get(personOf(origin)) ?? unlinkedPerson(origin);
  }

  /** The person with this name or id. Nobody, if it is no name and no configured server could have that id. */
  find(nameOrId: string): Person | undefined {
    const sender = splitId(nameOrId === "local" ? TERMINAL_ID : nameOrId, this.#servers);
    return this.#byName.get(nameOrId) ?? (sender && this.of(sender));
  }

  /** Everyone whom `people` or `groups` names. */
  list(): Person[] {
    return [...this.#byName.values()];
  }
}
