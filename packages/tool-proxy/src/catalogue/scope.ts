import { matchesTool, type ToolTarget } from "@hooman/core";
import type { EntryOptions } from "../options.ts";
import { ASK_USER } from "./ask-user.ts";

/** The part of the catalogue that one caller sees. What it does not see, it cannot call. */
export interface Scope extends Pick<EntryOptions, "search" | "results"> {
  shows(target: ToolTarget): boolean;
  /**
   * Whether the server as a whole is in scope. Its resources and prompts can hold anything that its
   * tools return, so a caller with only some of the tools gets none of them.
   */
  covers(server: string): boolean;
}

/** The scope of a route's `tools` patterns, less whatever `hides` names. */
export function scopeOf(patterns?: readonly string[], hides?: (target: ToolTarget) => boolean): Scope {
  const routed = (target: ToolTarget): boolean =>
    patterns?.some((pattern) => matchesTool(pattern, target)) ?? true;
  return {
    shows: (target) => (isAskUser(target) || routed(target)) && !hides?.(target),
    // Only a pattern that ends in a wildcard for the whole of the tool's name fits a tool called `*`.
    covers: (server) => routed({ server, tool: "*" }),
  };
}

function isAskUser({ server, tool }: ToolTarget): boolean {
  return server === undefined && tool === ASK_USER;
}
