import type { Context } from "../context.ts";
import type { ChatCommand, CommandResult, Invocation } from "./command.ts";

/** One of the router's own commands, which also gets the router's parts. */
export interface BuiltInCommand extends Omit<ChatCommand, "run"> {
  run(invocation: Invocation, context: Context): CommandResult | Promise<CommandResult>;
}

export function toEveryone(): boolean {
  return true;
}
