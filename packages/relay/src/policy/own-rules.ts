// Rules about the agent's own actions, such as `agent:edit` and `agent:execute(git status)`.

import { isAbsolute, normalize } from "node:path";
import { matchesPattern } from "@hooman/core";
import { type Effect, FORMS, suggestion } from "./rule-syntax.ts";

const FILE_KINDS = ["read", "edit", "delete", "move"];
const TARGETLESS_KINDS = ["think", "switch_mode"];
export const ACP_KINDS = [...FILE_KINDS, "search", "execute", "fetch", ...TARGETLESS_KINDS, "other"];

/** A `*` at either end or as a word of its own. Elsewhere, as in `ls *.log`, it is meant for the shell. */
const WILDCARD_IN_COMMAND = /^\*|\*$|\s\*\s/;

type OwnMatcher = (kind: string, target: string | undefined) => boolean;

/** Throws if the rule can never match, or would not match what it seems to say. */
export function ownMatcher(text: string, effect: Effect): OwnMatcher {
  const [, pattern, argument] = /^agent:([^()]+)(?:\((.+)\))?$/s.exec(text) ?? [];
  if (pattern === undefined) throw new Error(`"${text}" is not a rule. ${FORMS}`);
  const kinds = ACP_KINDS.filter((kind) => matchesPattern(pattern, kind));
  if (kinds.length === 0)
    throw new Error(`"${text}" names no kind of action. ${suggestion(pattern, ACP_KINDS)}`);
  if (argument?.endsWith(":*")) {
    throw new Error(`"${text}" would match nothing: ":*" is not a prefix here. Write the exact command.`);
  }
  if (argument === undefined || (effect === "deny" && /^\s*\*+\s*$/.test(argument)))
    return (kind) => matchesPattern(pattern, kind);
  if (effect === "deny") return denyMatcher(pattern, argument);
  const mistake = mistakeIn(argument, kinds);
  if (mistake) throw new Error(`"${text}" ${mistake}, or allow the whole kind with "agent:${pattern}".`);
  return (kind, target) => matchesPattern(pattern, kind) && target === argument;
}

/** An allow rule's argument is compared exactly, because `npm test*` would also allow `npm test; rm -r .`. */
function mistakeIn(argument: string, kinds: readonly string[]): string | undefined {
  if (kinds.includes("execute") ? WILDCARD_IN_COMMAND.test(argument) : argument.includes("*"))
    return "has a wildcard, and an allow rule takes none in its brackets. List each command, file or address exactly";
  if (argument !== argument.trim())
    return "would match nothing. Remove the spaces at the ends of its brackets";
  if (kinds.every((kind) => TARGETLESS_KINDS.includes(kind)))
    return "would match nothing. Remove its brackets";
  const namesFile = isAbsolute(argument) && normalize(argument) === argument && !argument.endsWith("/");
  if (!namesFile && kinds.every((kind) => FILE_KINDS.includes(kind)))
    return "would match nothing, because agents name each file by its absolute path. Write that path";
  return undefined;
}

function denyMatcher(pattern: string, argument: string): OwnMatcher {
  const tidy = (value: string): string => value.trim().replace(/\s+/g, " ");
  const exact = tidy(argument);
  // Agents name files by absolute paths, which `.env` or `~/.ssh/*` as written would never match.
  const paths = exact.startsWith("/") ? [exact] : [exact, `*/${exact.replace(/^(?:[.~]?\/)+/, "")}`];
  // Denying a folder or an address also denies what lies below it.
  const withContents = paths.flatMap((path) => [path, `${path.replace(/\/$/, "")}/*`]);
  return (kind, target) => {
    if (target === undefined || !matchesPattern(pattern, kind)) return false;
    const patterns = kind === "execute" ? [exact] : withContents;
    return [target, normalize(target)].some((form) =>
      patterns.some((each) => matchesPattern(each, tidy(form))),
    );
  };
}
