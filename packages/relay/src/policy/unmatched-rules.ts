import { nearestName } from "@hooman/core";
import { CONTENT_METHODS } from "../action.ts";
import type { Policy } from "./policy.ts";
import type { Rule } from "./rules.ts";

/** A server with the tools that it has listed. None means that they are not known. */
export interface Listing {
  readonly name: string;
  readonly tools: readonly { readonly name: string }[];
}

/** A warning for each rule that matches none of its servers' tools, as one with a typo would. */
export function unmatchedRules(policy: Policy, listings: readonly Listing[]): string[] {
  const ofRoutes = policy.routes.flatMap((route, index) =>
    route ? unmatchedIn(`routes[${index}].permissions`, route, listings, policy) : [],
  );
  return [...unmatchedIn("permissions", policy, listings), ...ofRoutes];
}

/** A route's rules come after those of the `base` policy. */
function unmatchedIn(place: string, policy: Policy, listings: readonly Listing[], base?: Policy): string[] {
  return (["deny", "allow"] as const).flatMap((key) =>
    policy[key].slice(base?.[key].length).flatMap((rule, index) => {
      const named = rule.anyArguments ?? rule;
      const offered = toolsMissedBy(named, listings);
      if (!offered) return [];
      const nearest = nearestName(named.text, offered);
      const advice = nearest ? `Did you mean "${nearest}"?` : "Check its spelling.";
      const effect = key === "deny" ? "denies" : "allows";
      return `${place}.${key}[${index}]: "${rule.text}" matches no tool that its server lists, so it ${effect} nothing. ${advice}`;
    }),
  );
}

/** The tools of the rule's servers, if all of those are known and it matches none. */
function toolsMissedBy(rule: Rule, listings: readonly Listing[]): string[] | undefined {
  const names: string[] = [];
  for (const server of rule.servers) {
    const tools = listings.find(({ name }) => name === server)?.tools ?? [];
    if (tools.length === 0) return undefined;
    if (CONTENT_METHODS.some((tool) => rule.coversCall({ name: tool, server, tool, arguments: {} })))
      return undefined;
    for (const { name: tool } of tools) {
      const name = `${server}__${tool}`;
      if (rule.coversCall({ name, server, tool, arguments: {} })) return undefined;
      names.push(name);
    }
  }
  return names.length > 0 ? names : undefined;
}
