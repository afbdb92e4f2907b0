import type { RouterSettings } from "../settings.ts";
import { status, stop } from "./activity.ts";
import { type BuiltInCommand, toEveryone } from "./built-in.ts";
import { model } from "./choices.ts";
import type { Invocation } from "./command.ts";
import { newSession } from "./sessions.ts";
import { usage } from "./usage.ts";

const help: BuiltInCommand = {
  name: "help",
  help: "shows this list",
  isOffered: toEveryone,
  run: (invocation, { settings }) => ({ text: listCommands(settings, invocation) }),
};

/** The router's own commands and its host's, in the order of `/help`. */
export function allCommands({ commands }: RouterSettings): BuiltInCommand[] {
  return [stop, newSession, status, usage, model, ...commands, help];
}

export function isOffered(command: BuiltInCommand, invocation: Invocation): boolean {
  return command.isOffered?.(invocation) ?? invocation.role !== "guest";
}

function listCommands(settings: RouterSettings, invocation: Invocation): string {
  const offered = allCommands(settings).filter((command) => isOffered(command, invocation));
  return offered.map(({ name, help }) => `- \`/${name}\` ${help}`).join("\n");
}
