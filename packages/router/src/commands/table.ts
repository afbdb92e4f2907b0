import { currentBinding } from "../session/binding.ts";
import type { RouterSettings } from "../settings.ts";
import { asCode } from "../wording.ts";
import { status, stop } from "./activity.ts";
import { type BuiltInCommand, toEveryone } from "./built-in.ts";
import { agent, mode, model, project } from "./choices.ts";
import type { Invocation } from "./command.ts";
import { newSession, resume, sessions } from "./sessions.ts";
import { usage } from "./usage.ts";

const MOST_LISTED = 60;

const help: BuiltInCommand = {
  name: "help",
  help: "shows this list",
  isOffered: toEveryone,
  run: (invocation, { settings }) => ({
    text: listCommands(settings, invocation, currentBinding(invocation.state)?.commands),
  }),
};

/** The router's own commands and its host's, in the order of `/help`. */
export function allCommands({ commands }: RouterSettings): BuiltInCommand[] {
  return [stop, newSession, sessions, resume, status, usage, model, mode, agent, project, ...commands, help];
}

export function isOffered(command: BuiltInCommand, invocation: Invocation): boolean {
  return command.isOffered?.(invocation) ?? invocation.role !== "guest";
}

/** The commands that this sender can use, with the agent's own on the last line. */
export function listCommands(
  settings: RouterSettings,
  invocation: Invocation,
  ofAgent: readonly string[] = [],
): string {
  const all = allCommands(settings);
  const offered = all.filter((command) => isOffered(command, invocation));
  const ours = offered.map(({ name, help }) => `- \`/${name}\` ${help}`).join("\n");
  const passed = ofAgent.filter((name) => !all.some((command) => command.name === name));
  if (passed.length === 0 || invocation.role === "guest") return ours;
  const names = passed.slice(0, MOST_LISTED).map((name) => asCode(`/${name}`));
  if (passed.length > MOST_LISTED) names.push(`and ${passed.length - MOST_LISTED} more`);
  return `${ours}\n\nThe agent's own: ${names.join(", ")}`;
}
