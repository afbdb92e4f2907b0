// How far rules and grants cover an action, part by part.

import { type Action, isToolCall, nameOf, targetsOf } from "../action.ts";
import type { Part } from "../patterns/parts.ts";
import type { Secrets } from "../secrets.ts";
import type { Rule } from "./rules.ts";

/** What still fits on a button after "Always allow". */
const MAX_OFFER_LENGTH = 45;

/** What "Always" would store. */
export interface Offer {
  readonly names: readonly string[];
  /** For the button, if the grants cover more than the action that is shown. */
  readonly pattern?: string;
}

export async function ruleFor(rules: readonly Rule[], kind: string, part: Part): Promise<Rule | undefined> {
  for (const rule of rules) {
    const pattern = rule.patternFor?.(kind);
    if (pattern !== undefined && (await part.matches(pattern))) return rule;
  }
  return undefined;
}

/** The names under which a grant may allow a part. */
export function grantNames(kind: string, { target, patterns }: Part): string[] {
  return [`agent:${kind}(${target})`, ...patterns.map((pattern) => patternGrant(kind, pattern))];
}

/** Patterns for the `open` parts if each has one, and otherwise exactly this tool, command, file, URL or host. */
export function offerFor(action: Action, open: readonly Part[], secrets: Secrets): Offer | undefined {
  if (isToolCall(action)) return { names: [nameOf(action)] };
  const patterns = [...new Set(open.map((part) => part.patterns[0] ?? ""))];
  const pattern = patterns.join(", ");
  const fits = patterns.length > 0 && !patterns.includes("") && pattern.length <= MAX_OFFER_LENGTH;
  if (fits && secrets.hide(pattern) === pattern)
    return { names: patterns.map((each) => patternGrant(action.kind, each)), pattern };
  const name = nameOf(action);
  return targetsOf(action).length === 1 && secrets.hide(name) === name ? { names: [name] } : undefined;
}

/** The suffix tells it from a grant for exactly the command `git add *`. */
function patternGrant(kind: string, pattern: string): string {
  return `agent:${kind}(${pattern}) as a pattern`;
}
