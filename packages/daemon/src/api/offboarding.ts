import { printable } from "@hooman/control/printable";
import { HoomanError, type Person } from "@hooman/core";
import * as z from "zod";
import { peopleIn } from "../people/people.ts";
import { type Context, nothing, operation } from "./operation.ts";

/** A name from `people`, or `server:user`. */
const onePerson = z.object({ id: z.string() });

export interface KnownPerson extends Omit<Person, "senders"> {
  readonly operator: boolean;
  readonly blocked: boolean;
  messages: number;
  lastSeen?: number;
}

export const offboarding = {
  /** Everyone who is configured, is blocked or has a message in the store. */
  "people.known": operation(nothing, async (_, { store, config, parts }) => {
    const people = peopleIn(config());
    const known = new Map<string, KnownPerson>();
    function entryOf({ name, ids, groups, senders }: Person): KnownPerson {
      const operator = senders.some((sender) => parts.relay.isOperator(sender));
      const blocked = senders.some((sender) => parts.blocklist.has(sender));
      const entry = known.get(name) ?? { name, ids, groups, operator, blocked, messages: 0 };
      known.set(name, entry);
      return entry;
    }
    const listed = [...config().permissions.operators, ...parts.blocklist.ids()];
    for (const person of [...people.list(), ...listed.flatMap((id) => people.find(id) ?? [])])
      entryOf(person);
    for (const { server, user, messages, lastSeen } of await store.listSenders()) {
      const entry = entryOf(people.of({ server, user }));
      entry.messages += messages;
      entry.lastSeen = Math.max(entry.lastSeen ?? 0, lastSeen);
    }
    return [...known.values()];
  }),

  "people.block": operation(onePerson, async ({ id }, context) => {
    const person = await find(id, context);
    const { shutOut } = await import("../people/block.ts");
    const ended = await shutOut(context.parts, person);
    context.log.info("A person was blocked.", { person: person.name });
    return { name: person.name, ids: person.ids, ...ended };
  }),

  /** Blocks them too. `unreached` says, in sentences, where their words may remain. */
  "people.erase": operation(onePerson, async ({ id }, context) => {
    const person = await find(id, context);
    const { erase } = await import("../erasure/erase.ts");
    const erased = await erase(context.parts, person, context.log.recent()?.file);
    context.log.forgetRecent();
    context.log.info("A person was erased.", { person: person.name });
    return { name: person.name, ids: person.ids, ...erased };
  }),

  "people.unblock": operation(onePerson, async ({ id }, context) => {
    const person = await find(id, context);
    await context.parts.blocklist.set(person, false);
    context.log.info("A person was unblocked.", { person: person.name });
    return { name: person.name, ids: person.ids };
  }),
};

/** The person without their id at the terminal. They may have written on a server that has since been removed. */
async function find(id: string, { config, store }: Context): Promise<Person> {
  const people = peopleIn(config());
  const idOf = ({ server, user }: { server: string; user: string }): string => `${server}:${user}`;
  const former = people.find(id)
    ? undefined
    : (await store.listSenders()).find((sender) => idOf(sender) === id);
  const person = former ? people.of(former) : people.find(id);
  if (!person || /\*/.test(id)) {
    const advice = "Give a name from `hooman people`, or an id such as slack:U017.";
    throw new HoomanError("not_found", `There is no person ${printable(id)}. ${advice}`);
  }
  const senders = person.senders.filter(({ server }) => server !== "local");
  if (senders.length === 0)
    throw new HoomanError(
      "invalid_input",
      "Whoever is at the terminal owns the home, and cannot be shut out.",
    );
  return { ...person, senders, ids: senders.map(idOf) };
}
