// The sessions that an operator began in the agent's own program. The agent lists those among Hooman's own.
import { existsSync } from "node:fs";
import type { RouteConfig } from "@hooman/config";
import type { Opening } from "@hooman/core";
import { type HostSession, type Invocation, sessionsOf } from "@hooman/router";
import { isWithin } from "@hooman/workspace";
import type { Libraries } from "../wiring/libraries.ts";

const MOST_LISTED = 5;
const MOST_CONVERSATIONS = 1000;
/** The ids of the conversations' sessions that are in the owner's folders, where a path does not tell them apart. */
const NAMESPACE = "sessions-in-shared-folders";
/** How a prompt of the router's begins, and so the title of a session from before ids were noted. */
const OUR_TITLE = /^(<instructions>|(Message|Automated event|Scheduled task) from \{)/;

/** Notes that a conversation has this session, so that no other is ever offered it. */
export async function claimSession({ store, config }: Libraries, opening: Opening): Promise<Opening> {
  if (opening.state !== "open") return opening;
  const { id, hostDirectory } = opening.session;
  if (hostDirectory === undefined || isWithin(hostDirectory, config().paths.workspaces)) return opening;
  const records = store.records(NAMESPACE);
  try {
    if (!(await records.get(id))) await records.write({ [id]: true });
    return opening;
  } catch (error) {
    await opening.session.close();
    throw error;
  }
}

export async function sessionsOnHost(
  { store, trust, supervisor, config }: Libraries,
  { agent, route }: Invocation,
): Promise<HostSession[]> {
  const { agents, paths } = config();
  const entry = agents[agent];
  const asker = { role: "operator", operatorsOnly: true, route: route as RouteConfig } as const;
  // Hooman's own agents have no program that anyone works in.
  if (!entry || entry.preset === "builtin" || entry.preset === "echo") return [];
  if (trust.placementOf(agent, entry, asker).where !== "host") return [];
  const listed = (await supervisor.listSessions(agent)).filter(
    ({ directory, title = "" }) =>
      !isWithin(directory, paths.home) && existsSync(directory) && !OUR_TITLE.test(title),
  );
  if (listed.length === 0) return [];

  const conversations = await store.listConversations(MOST_CONVERSATIONS);
  const bound = new Set(
    conversations.flatMap(({ state }) => sessionsOf(state).map(({ session }) => session)),
  );
  const free: HostSession[] = [];
  for (const each of listed.toSorted((a, b) => (b.at ?? 0) - (a.at ?? 0))) {
    if (free.length === MOST_LISTED) break;
    if (!bound.has(each.session) && !(await store.records(NAMESPACE).get(each.session))) free.push(each);
  }
  return free;
}
