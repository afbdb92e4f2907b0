import { type Findings, type Place, suggest, within } from "../problem.ts";
import type { Settings } from "../schema/settings.ts";
import { type KnownServers, noSuchServer, splitId, whyNotOne } from "./ids.ts";

/** The id of whoever writes at the terminal. */
export const TERMINAL_ID = "local:owner";

const NAME = /^[\p{L}\p{M}\p{N}][\p{L}\p{M}\p{N}_. -]*(?<! )$/u;

/** Turns what the configuration calls people into their ids, and reports each name that stands for nobody. */
export class Names {
  /** Each person's ids. */
  readonly people = new Map<string, string[]>();
  /** The ids of each group's members. */
  readonly groups = new Map<string, string[]>();
  readonly #written: Settings["groups"];
  readonly #owners = new Map<string, string>();
  readonly #servers: KnownServers | undefined;
  readonly #file: Place;
  readonly #findings: Findings;
  readonly #expanding = new Set<string>();

  /** Without `servers`, an id is taken as it is written. */
  constructor(
    { people, groups }: Pick<Settings, "people" | "groups">,
    servers: KnownServers | undefined,
    file: Place,
    findings: Findings,
  ) {
    this.#written = groups;
    this.#servers = servers;
    this.#file = file;
    this.#findings = findings;
    for (const [name, ids] of Object.entries(people)) this.#addPerson(name, ids);
    for (const name of Object.keys(groups)) this.#expand(name);
  }

  /** Every id that a person's name, an `@group` or one of a person's ids stands for. */
  idsOf(reference: string, place: Place): string[] {
    if (reference.startsWith("@") && !splitId(reference, this.#servers?.keys() ?? []))
      return this.#membersOf(reference.slice(1), place);
    const named = this.people.get(reference);
    if (named) return named;
    if (!reference.includes(":") && reference !== "local") {
      const known = [...this.people.keys(), ...Object.keys(this.#written).map((name) => `@${name}`)];
      const fix = known.length > 0 ? suggest(reference, known) : 'Add them to "people".';
      this.#fail(
        place,
        `no person is called "${reference}". ${fix} An id must be a server and a user id, such as "slack:U017".`,
      );
      return [];
    }
    const id = this.#checkedId(reference, place);
    // The terminal's rights come from having the machine, so they never pass to a chat account.
    return (id !== TERMINAL_ID && this.people.get(this.#owners.get(id) ?? "")) || [id];
  }

  /** {@link idsOf} a whole list. */
  allOf(references: readonly string[], place: Place): string[] {
    return [...new Set(references.flatMap((each, index) => this.idsOf(each, within(place, index))))];
  }

  #addPerson(name: string, written: readonly string[]): void {
    const place = within(this.#file, "people", name);
    this.#checkName(name, place);
    if (["local", "requester", "operators"].includes(name))
      this.#fail(place, `"${name}" has a meaning of its own. Choose another name.`);
    const ids = written.map((each, index) => {
      const id = this.#checkedId(each, within(place, index));
      const owner = this.#owners.get(id) ?? name;
      if (id.startsWith("local:") && id !== TERMINAL_ID)
        this.#fail(within(place, index), `"${id}" is nobody. Write "local" for the terminal.`);
      if (owner !== name)
        this.#fail(within(place, index), `"${each}" is also an id of "${owner}". Keep it under one person.`);
      this.#owners.set(id, owner);
      return id;
    });
    this.people.set(name, [...new Set(ids)]);
  }

  #membersOf(group: string, place: Place): string[] {
    if (this.#expanding.has(group)) this.#fail(place, `"@${group}" would be a member of itself. Remove it.`);
    else if (Object.hasOwn(this.#written, group)) return this.#expand(group);
    else this.#fail(place, `no group is called "${group}". ${suggest(group, Object.keys(this.#written))}`);
    return [];
  }

  #expand(group: string): string[] {
    const known = this.groups.get(group);
    if (known) return known;
    const place = within(this.#file, "groups", group);
    this.#checkName(group, place);
    this.#expanding.add(group);
    const ids = this.allOf(this.#written[group] ?? [], place);
    this.#expanding.delete(group);
    this.groups.set(group, ids);
    return ids;
  }

  #checkedId(id: string, place: Place): string {
    if (id === "local") return TERMINAL_ID;
    if (!id.includes(":")) this.#fail(place, `"${id}" must be a server and a user id, such as "slack:U017".`);
    else if (this.#servers) {
      const names = [...this.#servers.keys()];
      const parts = splitId(id, names);
      const problem = parts
        ? whyNotOne(parts.user, "user", parts.server, this.#servers)
        : noSuchServer(id.slice(0, id.indexOf(":")), names);
      if (problem) this.#fail(place, problem);
    }
    return id;
  }

  #checkName(name: string, place: Place): void {
    if (!NAME.test(name))
      this.#fail(
        place,
        "is not a name. Use letters, digits, spaces, dots, hyphens and underscores, with no @.",
      );
  }

  #fail(place: Place, problem: string): void {
    this.#findings.failUnlessUnset(place, problem);
  }
}
