import { counted } from "../format.ts";
import type { AgentPlaces, Difference, Part, Status } from "./snapshot.ts";

export type Level = "good" | "pending" | "degraded" | "failing";

export interface PartHealth extends Part {
  readonly kind: "server" | "agent";
  readonly level: Level;
}

export interface Problem {
  readonly level: "degraded" | "failing";
  readonly text: string;
}

const LEVELS: Readonly<Record<string, Level>> = {
  starting: "pending",
  degraded: "degraded",
  down: "failing",
  "needs-login": "failing",
};

const REFUSALS = {
  "for now": (server: string) => `Events of ${server} are rejected, to be sent again`,
  "for good": (server: string) => `An event of ${server} was rejected for good in the last hour`,
  budget: (server: string) => `A message of ${server} was set aside in the last hour`,
};
const WHERE = {
  host: "on the host",
  sandbox: "in a sandbox",
  anywhere: "on the host",
  "proxy-only": "without a shell or files",
  nowhere: "not at all",
};
const PAUSES = { loop: "paused by the loop guard", model: "waiting for a model" };

/** Every server and agent. A connected channel is only as well as its own link to its platform. */
export function partsOf({ servers, agents }: Status): PartHealth[] {
  const rated = (kind: PartHealth["kind"], { name, state, detail }: Part): PartHealth => ({
    kind,
    name,
    state,
    detail,
    level: LEVELS[state] ?? "good",
  });
  return [
    ...servers.map(({ name, health, ...link }) => {
      if (link.state !== "connected" || !health) return rated("server", { name, ...link });
      return rated("server", { name, ...health, ...(health.state === "ok" && { state: link.state }) });
    }),
    ...agents.map((agent) => rated("agent", agent)),
  ];
}

/** What needs an operator, the worst first. */
export function problemsOf(status: Status): Problem[] {
  const { storeError, configError } = status;
  const problems: Problem[] = [];
  if (storeError !== undefined)
    problems.push({ level: "failing", text: `The store fails, so no message is accepted: ${storeError}` });
  if (configError !== undefined)
    problems.push({ level: "failing", text: `Your edit is not in force. ${configError}` });
  const parts = partsOf(status);
  for (const level of ["failing", "degraded"] as const)
    problems.push(
      ...parts.filter((part) => part.level === level).map((part) => ({ level, text: describePart(part) })),
    );
  const texts = [
    ...heldWork(status, parts),
    ...agentWarnings(status),
    ...nodeWarnings(status),
    keptWork(status),
  ].filter((text) => text !== undefined);
  return [...problems, ...texts.map((text) => ({ level: "degraded", text }) as const)];
}

export function describePlaces({ agent, route, operators, others }: AgentPlaces): string {
  const who = route ? `${agent}, on ${route},` : agent;
  if (operators === others) return `${who} runs ${WHERE[others]} for everyone.`;
  return `${who} runs ${WHERE[operators]} for operators, and ${WHERE[others]} for others.`;
}

export function describeDifference({ settings, sides, values }: Difference): string {
  const named = sides.map((side, index) => side.join(", ") + (values ? ` (${values[index]})` : ""));
  const fix = values ? "Install the same release on each." : "Compare `hooman config` on each.";
  return `Nodes differ in ${settings.join(", ")}: ${named.join(" against ")}. ${fix}`;
}

function nodeWarnings({ differences = [], silentNodes = [] }: Status): string[] {
  return [
    ...silentNodes.map((node) => `Node ${node} does not answer, so its turns and requests are not shown.`),
    ...differences.map(describeDifference),
  ];
}

/** A missing sandbox matters only once a channel can bring someone who is no operator. */
function agentWarnings({ agents, servers, places = [] }: Status): string[] {
  const hasChannels = servers.some(({ channel }) => channel);
  return [
    ...agents.flatMap(({ name, warning }) => (warning ? `Agent ${name}: ${warning}` : [])),
    ...places.flatMap((place) =>
      place.why && (hasChannels || place.operators !== "host")
        ? `Agent ${describePlaces(place)} ${place.why}`
        : [],
    ),
  ];
}

/** Whatever is being turned away or made to wait, unless the store or an agent's own state says so already. */
function heldWork(
  { refusals = [], outages = [], messages, storeError }: Status,
  parts: readonly PartHealth[],
): string[] {
  const isShown = (agent: string): boolean =>
    parts.some(({ kind, name, level }) => kind === "agent" && name === agent && level === "failing");
  return [
    ...refusals
      .filter(({ kind }) => kind !== "for now" || storeError === undefined)
      .map(({ server, kind, reason }) => `${REFUSALS[kind](server)}: ${reason}`),
    ...outages
      .filter(({ agent }) => !isShown(agent))
      .map(({ agent, reason }) => `Agent ${agent} cannot work, so its messages wait: ${reason}`),
    ...(messages?.pauses ?? []).map(({ cause, count, conversation, until }) => {
      const who =
        count === 1
          ? `Conversation ${conversation} is`
          : `${count} conversations, the first ${conversation}, are`;
      return `${who} ${PAUSES[cause]} until ${new Date(until).toISOString().slice(0, 19).replace("T", " ")} UTC. See \`hooman sessions\`.`;
    }),
  ];
}

/** The messages and replies that wait for an operator's decision, if there are any. */
export function keptWork({ messages }: Status): string | undefined {
  const kept = [
    messages?.failed && counted(messages.failed, "failed message"),
    messages?.setAside && `${counted(messages.setAside, "message")} set aside`,
    messages?.setAsideReplies && `${counted(messages.setAsideReplies, "reply", "replies")} set aside`,
  ].filter(Boolean);
  return kept.length > 0 ? `${kept.join(", ")}. See \`hooman events\`.` : undefined;
}

function describePart({ kind, name, state, detail }: PartHealth): string {
  const who = `${kind === "agent" ? "Agent" : "Server"} ${name}`;
  return `${who} ${state === "needs-login" ? "needs a login" : `is ${state}`}${detail ? `: ${detail}` : "."}`;
}
