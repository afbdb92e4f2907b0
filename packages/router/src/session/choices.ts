// What a chat has chosen with its commands. A choice is stored for the conversation, where others may write
// too, so each turn checks it again against its own sender.
import { personOf, type Role } from "@hooman/core";
import type { Route } from "../routes.ts";
import type { RouterSettings } from "../settings.ts";
import type { ConversationState } from "../store/store.ts";
import type { Turn } from "../turn.ts";

export interface Sender {
  readonly role: Role;
  readonly route: Route;
}

/** Agents differ in their sandbox and their directory, so only an operator chooses, and never against a route. */
export function mayChooseAgent({ role, route }: Sender): boolean {
  return role === "operator" && route.agent === undefined;
}

export function agentFor(settings: RouterSettings, sender: Sender, { agent }: ConversationState): string {
  const holds = agent !== undefined && mayChooseAgent(sender) && Object.hasOwn(settings.agents, agent);
  return holds ? agent : (sender.route.agent ?? settings.agent);
}

/** The projects that a sender may work in. */
export function projectsFor({ projects }: RouterSettings, { role, route }: Sender): string[] {
  const listed = role === "guest" ? [] : (route.projects ?? (role === "operator" ? projects : []));
  return projects.filter((name) => name === route.project || listed.includes(name));
}

export function projectFor(
  settings: RouterSettings,
  sender: Sender,
  { project }: ConversationState,
): string | undefined {
  const holds = project !== undefined && projectsFor(settings, sender).includes(project);
  return holds ? project : sender.route.project;
}

/**
 * Whether an agent does no more unasked in this mode than by default. Codex's `read-only` is not such a mode: it
 * takes the place of the profile that keeps Codex from reading everything.
 */
export function isCautious(mode: string): boolean {
  return mode === "plan";
}

export function mayChooseMode(settings: RouterSettings, agent: string, role: Role, mode: string): boolean {
  if (isCautious(mode)) return role !== "guest";
  return role === "operator" && settings.agents[agent]?.modes?.includes(mode) === true;
}

/** The chosen mode, if it holds for this sender. One that stops asking holds only for whoever chose it. */
export function modeFor(
  settings: RouterSettings,
  { agent, role, origin }: Pick<Turn, "agent" | "role" | "origin">,
  { mode }: ConversationState,
): string | undefined {
  if (mode?.agent !== agent || !mayChooseMode(settings, agent, role, mode.name)) return undefined;
  return isCautious(mode.name) || mode.by === personOf(origin) ? mode.name : undefined;
}
