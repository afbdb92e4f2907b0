import { createHash } from "node:crypto";
import { serverSlug } from "@hooman/core";
import type { ServerView } from "../servers.ts";

export const DEFAULT_TOOL_NAMES = "{server}__{tool}";

/** Model APIs take 64 characters, and some agents put their prefix before our name without cutting it. */
const MAX_LENGTH = 64 - "mcp__hooman__".length;
const LEGAL = new RegExp(`^[\\w-]{1,${MAX_LENGTH}}$`);
const SUFFIX_LENGTH = 6;
const STEM_LENGTH = MAX_LENGTH - SUFFIX_LENGTH - 1;
/** How much of a server's key stays in a name that is too long, so that the tool's part survives. */
const SHORT_KEY_LENGTH = 16;

export type Place = Pick<ServerView, "name" | "index">;

/** A tool or prompt that needs a name. */
export interface Claim {
  readonly template: string;
  readonly server: Place;
  readonly name: string;
}

export function checkTemplate(template: string): void {
  if (template.includes("{tool}")) return;
  throw new Error(`toolNames is "${template}", but it must contain {tool}, as in "${DEFAULT_TOOL_NAMES}".`);
}

export function fillTemplate({ template, server, name }: Claim, keyLength?: number): string {
  return template.replace(/\{(server|key|index|tool)\}/g, (_match, field: string) => {
    if (field === "tool") return name;
    if (field === "index") return String(server.index);
    return (field === "key" ? server.name : serverSlug(server.name)).slice(0, keyLength);
  });
}

/**
 * Gives each claim a name that is unique and that every model API accepts, in the claims' order.
 * A suffix depends on the server's key and the tool's name alone, so it is the same after a restart.
 */
export function assignNames<T extends Claim>(
  claims: readonly T[],
  reserved: Iterable<string> = [],
): Map<string, T> {
  const taken = new Set(reserved);
  const take = (name: string): string | undefined => {
    if (taken.has(name) || !LEGAL.test(name)) return undefined;
    taken.add(name);
    return name;
  };
  const takeSuffixed = (claim: Claim, attempt = 0): string =>
    take(suffixed(claim, attempt)) ?? takeSuffixed(claim, attempt + 1);

  // Names that are fine as they are go first, so that no suffixed name displaces one.
  const plain = claims.map((claim) => take(fillTemplate(claim)));
  return new Map(claims.map((claim, position) => [plain[position] ?? takeSuffixed(claim), claim]));
}

function suffixed(claim: Claim, attempt: number): string {
  const whole = fillTemplate(claim);
  const stem = whole.length > STEM_LENGTH ? fillTemplate(claim, SHORT_KEY_LENGTH) : whole;
  const hash = createHash("sha256").update(JSON.stringify([claim.server.name, claim.name, attempt]));
  return `${stem.slice(0, STEM_LENGTH).replace(/[^\w-]/g, "_")}_${hash.digest("hex").slice(0, SUFFIX_LENGTH)}`;
}
