import { nearestName } from "@hooman/core";

export type Effect = "allow" | "deny";

export const FORMS =
  'Write "server__tool", "server__*", "server__tool(name=value)", "agent:execute" or "agent:execute(git status)".';

export function suggestion(name: string, candidates: readonly string[]): string {
  const nearest = nearestName(name, candidates);
  if (nearest !== undefined) return `Did you mean "${nearest}"?`;
  return candidates.length > 0
    ? `Choose from: ${[...new Set(candidates)].join(", ")}.`
    : "There is none yet.";
}
