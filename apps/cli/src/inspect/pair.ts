import type { PairResult } from "@hooman/channel-protocol";
import { type Config, ConfigError, editConfigFile } from "@hooman/config";
import { literal } from "@hooman/control/printable";
import { askStatus } from "@hooman/daemon/client";
import { daemonApi } from "../api.ts";
import { home, readConfig } from "../home.ts";
import { warn } from "../output/fit.ts";
import { report } from "../output/report.ts";

interface Pairing extends PairResult {
  readonly server: string;
}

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

async function listPairings(): Promise<Pairing[]> {
  const { servers } = await askStatus(home().socket);
  const names = servers.filter(({ pairs, state }) => pairs && state === "connected").map(({ name }) => name);
  if (names.length === 0)
    throw new Error("No connected channel pairs people. See what is connected with: hooman status");
  return Promise.all(
    names.map(async (server) => ({ server, ...(await daemonApi().call("people.list", { server })) })),
  );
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
  await daemonApi().call("people.pair", { server, code });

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
      "There is no operator, so everyone who is let in is a member, and works in a sandbox by default.",
      `To change that, add ${literal(JSON.stringify(person))} to permissions.operators in ${paths.config}.`,
    );
  }
  return { json: { server, user, name, operator }, lines };
}

async function offerOperator(person: string): Promise<boolean> {
  const { confirm } = await import("@clack/prompts");
  const message = `Make ${person} the operator?\nThe agent then works on this machine for them, and not in a sandbox.`;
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
  const { stillAdmitted } = await daemonApi().call("people.revoke", { server, user });
  const lines = [
    `Revoked ${label(server, found)}.`,
    stillAdmitted
      ? "The server's allowlist still admits them."
      : "Whatever they scheduled stops at its next run.",
  ];
  const config = await configIfReadable(argv);
  if (config?.permissions.operators.includes(`${server}:${user}`))
    lines.push(
      `They are still an operator. Remove them from permissions.operators in ${config.paths.config}.`,
    );
  return { json: { server, user }, lines };
}

/** A daemon goes on through a broken edit, and shutting someone out cannot wait for that to be mended. */
async function configIfReadable(argv: Arguments): Promise<Config | undefined> {
  try {
    return await readConfig(argv, { needs: [], withoutServers: true });
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    warn(`They may still be an operator. ${error.message}`);
    return undefined;
  }
}
