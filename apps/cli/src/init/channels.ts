import { randomBytes } from "node:crypto";
import { type ChannelDescription, setupHints } from "@hooman/channel-protocol/server";
import { type ServerConfig, whyNoId } from "@hooman/config";
import { CHANNEL_NAMES, CHANNELS } from "@hooman/daemon/channels";
import { faultOf, settledStatus } from "@hooman/daemon/checks";
import { isRunning } from "@hooman/daemon/client";
import { daemonApi } from "../api.ts";
import { pairOwner } from "./pair-owner.ts";
import { withServers } from "./probe.ts";
import { type Setup, unknownValue } from "./setup.ts";

type Values = Record<string, string>;
type Variable = Awaited<ReturnType<typeof variablesOf>>[number];

/** Refuses flags that name no channel, before anything is written. */
export function checkChannelFlags({ flags: { channel: names = [], owner = [] } }: Setup): void {
  for (const name of names)
    if (!CHANNEL_NAMES.includes(name)) throw unknownValue("--channel", name, CHANNEL_NAMES);
  const chats = CHANNELS.filter(({ name, allowVariable }) => allowVariable && names.includes(name));
  for (const person of owner) {
    const { name } = chats.find(({ name }) => new RegExp(`^${name}:[^\\s,*]+$`).test(person)) ?? {};
    const problem = name
      ? whyNoId(person.slice(name.length + 1), "user", name, { channel: name } as ServerConfig)
      : "Write a chat that --channel names and a user's id, as in telegram:42.";
    if (problem) throw new Error(`--owner cannot be "${person}". ${problem}`);
  }
}

export async function connectChannels(setup: Setup): Promise<void> {
  const { flags, dialogue, paths } = setup;
  const choices = CHANNELS.map(({ name: value, title }) => ({
    value,
    label: setup.placeOf(value).written === undefined ? title : `${title} (set up already)`,
  }));
  const names =
    flags.channel ??
    (await dialogue.some("Which channels? Mark each with Space. `hooman chat` needs none.", choices));
  for (const channel of CHANNELS.filter(({ name }) => names.includes(name))) {
    const owners = (flags.owner ?? []).filter((person) => person.startsWith(`${channel.name}:`));
    const variables = await variablesOf(channel);
    const values = await connect(setup, channel, variables, owners);
    if (!values) continue;
    setup.permit("operators", owners);
    for (const { name, ask, generated } of variables) {
      if (generated) dialogue.tell(`${ask} is ${name} in ${paths.dotenv}.`);
    }
    const { nextStep } = channel;
    if (nextStep) dialogue.tell(typeof nextStep === "string" ? nextStep : nextStep(values));
    if (owners.length > 0) continue;
    if (channel.pairAt) await pair(setup, channel.name, channel.pairAt);
    else await pickOperators(setup, channel.name, channel.people?.(values) ?? []);
  }
}

async function pickOperators(setup: Setup, name: string, people: readonly string[]): Promise<void> {
  if (people.length === 0) return;
  const message =
    "Who is an operator? Mark each with Space. The agent works on this machine for them, and not in a sandbox.";
  const choices = [...new Set(people)].map((label) => ({ value: `${name}:${label}`, label }));
  setup.permit("operators", await setup.dialogue.some(message, choices));
}

async function variablesOf(channel: ChannelDescription) {
  const { variables } = await channel.loadVariables();
  return Object.entries(variables).map(([name, schema]) => ({
    name,
    advice: schema.description,
    ...setupHints.get(schema),
  }));
}

/** Asks until the values work, and saves them. Nothing, if the person leaves the channel out. */
async function connect(
  setup: Setup,
  { name, title, allowVariable }: ChannelDescription,
  variables: Variable[],
  owners: string[],
): Promise<Values | undefined> {
  const { dialogue, flags } = setup;
  const { file, key, written } = setup.placeOf(name);
  for (let again = false; ; again = true) {
    const values = await askFor(setup, variables, again);
    const secrets = variables.flatMap((variable) =>
      variable.secret && values[variable.name] ? variable.name : [],
    );
    const admitted = owners.map((person) => person.slice(name.length + 1));
    if (allowVariable && admitted.length > 0)
      values[allowVariable] = [values[allowVariable] ?? [], admitted].flat().join(",");

    const fault = flags.check ? await faultWith(setup, name, values, secrets) : undefined;
    if (fault === undefined) {
      const references = Object.fromEntries(secrets.map((variable) => [variable, `\${${variable}}`]));
      const entry = { channel: name, env: { ...values, ...references } };
      const kept = Object.fromEntries(
        Object.entries(values).filter(([variable]) => secrets.includes(variable)),
      );
      const replaces = await setup.mayWrite(`The server "${name}"`, written, entry);
      if (!replaces || !(await setup.saveSecrets(kept))) return undefined;
      setup.edit(file, [[key, entry]]);
      return values;
    }
    if (!dialogue.interactive)
      throw new Error(`${title}: ${fault}\nCorrect that, or add --no-check to save it as it is.`);
    dialogue.warn(`${title}: ${fault}`);
    if (!(await dialogue.confirm(`Try again? Otherwise ${title} is left out.`, true))) return undefined;
  }
}

/** What the environment or `.env` holds is offered first, unless it has just failed. */
async function askFor(setup: Setup, variables: Variable[], again: boolean): Promise<Values> {
  const { dialogue } = setup;
  const { environment } = setup.config();
  const values = new Map<string, string | undefined>();
  for (const { name, ask, advice, secret, optional, generated } of variables) {
    const found = environment[name];
    if (generated) values.set(name, found || randomBytes(32).toString("hex"));
    else if (
      !ask ||
      (found && !again && (await dialogue.confirm(`Use the ${name} that is set already?`, true)))
    )
      values.set(name, found);
    else {
      const message = `${ask}. ${advice ?? ""}`.trim();
      const scripted = `Set the variable ${name}. ${message}`;
      values.set(
        name,
        await dialogue.text({ message, secret, fallback: optional ? "" : undefined, scripted }),
      );
    }
  }
  return Object.fromEntries([...values].filter((entry): entry is [string, string] => Boolean(entry[1])));
}

/** Starts the real server with these values, since nothing else knows as well whether they work. */
async function faultWith(
  setup: Setup,
  name: string,
  env: Values,
  secrets: string[],
): Promise<string | undefined> {
  const config = setup.config();
  const servers = { [name]: { channel: name, args: [], env } as ServerConfig };
  const present = config.servers[name];
  const unchanged =
    present && "env" in present && secrets.every((secret) => present.env[secret] === env[secret]);
  // A second copy would compete with the daemon's for the same bot or port, and both would seem broken.
  const daemon = unchanged && (await isRunning(config.paths.socket)) && daemonApi();
  const status = await setup.dialogue.during(`Trying ${name}`, () =>
    daemon
      ? settledStatus(daemon, servers)
      : withServers(config, servers, (probe) => settledStatus(probe.api, servers)),
  );
  const server = status.servers.find((each) => each.name === name);
  const fault = server && faultOf(server);
  if (!fault) setup.dialogue.tell(`It works${server?.health?.detail ? `: ${server.health.detail}` : "."}`);
  return fault;
}

async function pair(setup: Setup, name: string, place: string): Promise<void> {
  const { dialogue, flags, paths } = setup;
  if (!dialogue.interactive || !flags.check) {
    return dialogue.tell(
      `To be let in, start the daemon, write to ${place}, and run \`hooman pair\` with the code.`,
    );
  }
  // A running daemon starts the new server by itself, and a second copy would compete with that one.
  if (await isRunning(paths.socket)) return pairOwner(setup, daemonApi(), name, place);
  const config = setup.config();
  const servers = Object.fromEntries(Object.entries(config.servers).filter(([key]) => key === name));
  await withServers(config, servers, (probe) => pairOwner(setup, probe.api, name, place));
}
