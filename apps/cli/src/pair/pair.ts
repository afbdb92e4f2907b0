import { editConfigFile } from "@hooman/config";
import { literal } from "@hooman/control/printable";
import { configIfReadable } from "../config/if-readable.ts";
import { readConfig } from "../home.ts";
import type { Operations } from "../inspect/operations.ts";
import { withOperations } from "../inspect/reach.ts";
import { report } from "../output/report.ts";
import { askServer, listPairings, type Pairing } from "./servers.ts";

interface Arguments {
  readonly [flag: string]: unknown;
  readonly code?: string;
  readonly revoke?: string;
  readonly operator?: boolean;
  readonly json?: boolean;
}

interface Outcome {
  readonly json: object;
  readonly lines: string[];
}

export async function pair(argv: Arguments): Promise<void> {
  const pairings = await listPairings();
  let outcome: Outcome;
  if (argv.revoke !== undefined) outcome = await revoke(pairings, argv.revoke, argv);
  else if (argv.code !== undefined) outcome = await approve(pairings, argv.code, argv);
  else outcome = list(pairings);
  report(argv.json, outcome.json, () => [outcome.lines.join("\n")]);
}

/** A stranger chooses their own name, so it is quoted and cannot pass for our words. */
function label(server: string, { user, name }: { user: string; name?: string }): string {
  return literal(`${server}:${user}${name ? ` ${JSON.stringify(name)}` : ""}`);
}

function list(pairings: Pairing[]): Outcome {
  const section = (title: string, rows: (pairing: Pairing) => string[]): string[] => {
    const lines = pairings.flatMap(rows).map((row) => `  ${row}`);
    return lines.length > 0 ? [title, ...lines] : [];
  };
  const waiting = section("Waiting. Let one in with: hooman pair CODE", ({ server, pending }) =>
    pending.map((person) => `${literal(person.code)}  ${label(server, person)}`),
  );
  const lines = [
    ...(waiting.length > 0
      ? waiting
      : ["Nobody is waiting. Whoever writes to the bot in private gets a code."]),
    ...section("Paired:", ({ server, paired }) => paired.map((person) => label(server, person))),
    ...section("In an allowlist:", ({ server, allowed }) => allowed.map((user) => label(server, { user }))),
  ];
  return { json: { servers: pairings }, lines };
}

async function approve(pairings: Pairing[], given: string, argv: Arguments): Promise<Outcome> {
  const waiting = pairings.flatMap(({ server, pending }) => pending.map((person) => ({ server, ...person })));
  const found = waiting.find(({ code }) => code.toUpperCase() === given.toUpperCase());
  if (!found)
    throw new Error(
      `Nobody is waiting with the code ${literal(given)}. A code lasts an hour. See who is with: hooman pair`,
    );
  const { server, user, name, code } = found;
  const { paths, permissions } = await readConfig(argv, { needs: [] });
  await askServer(server, { action: "approve", code });

  const person = `${server}:${user}`;
  const lines = [`Paired ${label(server, found)}.`];
  const first = permissions.operators.length === 0 && pairings.every(({ paired }) => paired.length === 0);
  const canAsk = first && process.stdin.isTTY && !argv.json;
  let operator = permissions.operators.includes(person);
  if (!operator && (argv.operator ?? (canAsk && (await offerOperator(label(server, found)))))) {
    editConfigFile(paths.config, [[["permissions", "operators", -1], person]]);
    lines.push(`They are now an operator in ${paths.config}.`);
    operator = true;
  } else if (permissions.operators.length === 0) {
    lines.push(
      "There is no operator, so everyone who is let in approves their own shell commands.",
      `To change that, add ${literal(JSON.stringify(person))} to permissions.operators in ${paths.config}.`,
    );
  }
  return { json: { server, user, name, operator }, lines };
}

async function offerOperator(person: string): Promise<boolean> {
  const { confirm } = await import("@clack/prompts");
  const message = `Make ${person} the operator?\nOnly operators then approve the agent's shell commands and edits.`;
  return (await confirm({ message })) === true;
}

async function revoke(pairings: Pairing[], given: string, argv: Arguments): Promise<Outcome> {
  const known = pairings.flatMap(({ server, paired, allowed }) =>
    [...new Set([...paired.map(({ user }) => user), ...allowed])].map((user) => ({ server, user })),
  );
  const [found, another] = known.filter(
    ({ server, user }) => given === user || given === `${server}:${user}`,
  );
  if (!found) throw new Error(`${literal(given)} is not paired. See who is with: hooman pair`);
  if (another)
    throw new Error(`Several servers know ${literal(given)}. Name one, as in ${label(found.server, found)}.`);
  const { server, user } = found;
  const { allowed } = await askServer(server, { action: "revoke", user });
  const lines = [`Revoked ${label(server, found)}.`];
  if (allowed.includes(user) || allowed.includes("*"))
    lines.push("The server's allowlist still admits them.");
  else {
    await withOperations(argv, (store) => revokeReturns(store, found));
    lines.push("Whatever they scheduled stops at its next run.");
  }
  const config = await configIfReadable(argv, "They may still be an operator.");
  if (config?.permissions.operators.includes(`${server}:${user}`))
    lines.push(
      `They are still an operator. Remove them from permissions.operators in ${config.paths.config}.`,
    );
  return { json: { server, user }, lines };
}

/** Their jobs would otherwise go on running as them, and asking them for approvals. */
async function revokeReturns(
  store: Operations,
  { server, user }: { server: string; user: string },
): Promise<void> {
  for (const [token, { origin }] of await store.listReturns()) {
    if (origin.server === server && origin.user === user) await store.revokeReturn(token);
  }
}
