// Rules about the agent's own actions, such as `agent:edit` and `agent:execute(npm test*)`.

import { isAbsolute, normalize } from "node:path";
import { matchesPattern } from "@hooman/core";
import { FILE_KINDS } from "../action.ts";
import { isAddressPattern } from "../patterns/addresses.ts";
import { type Effect, FORMS, suggestion } from "./rule-syntax.ts";

const TARGETLESS_KINDS = ["think", "switch_mode"];
export const ACP_KINDS = [...FILE_KINDS, "search", "execute", "fetch", ...TARGETLESS_KINDS, "other"];

/** A `*` at the start or as a word in the middle. Elsewhere, as in `ls *.log`, it is meant for the shell. */
const MISPLACED_WILDCARD = /^\*|\s\*\s/;
const SHELL_SYNTAX = /[;&|<>$`(){}#!\n]|^\w+=/;

type OwnMatcher = (kind: string, target: string | undefined) => boolean;

interface OwnRule {
  readonly coversOwn: OwnMatcher;
  patternFor?(kind: string): string | undefined;
}

/** Throws if the rule can never match, or would not match what it seems to say. */
export function ownRule(text: string, effect: Effect): OwnRule {
  const [, pattern, argument] = /^agent:([^()]+)(?:\((.+)\))?$/s.exec(text) ?? [];
  if (pattern === undefined) throw new Error(`"${text}" is not a rule. ${FORMS}`);
  const kinds = ACP_KINDS.filter((kind) => matchesPattern(pattern, kind));
  if (kinds.length === 0)
    throw new Error(`"${text}" names no kind of action. ${suggestion(pattern, ACP_KINDS)}`);
  if (argument?.endsWith(":*")) {
    throw new Error(`"${text}" would match nothing: ":*" is not a prefix here. Write " *" in its place.`);
  }
  if (argument === undefined || (effect === "deny" && /^\s*\*+\s*$/.test(argument)))
    return { coversOwn: (kind) => matchesPattern(pattern, kind) };
  const patternFor = (kind: string): string | undefined =>
    matchesPattern(pattern, kind) ? argument : undefined;
  if (effect === "deny") return { coversOwn: denyMatcher(pattern, argument), patternFor };
  const mistake = mistakeIn(argument, kinds);
  if (mistake) throw new Error(`"${text}" ${mistake}, or allow the whole kind with "agent:${pattern}".`);
  // A relative path means one in the session's directory, which only the pattern can tell.
  const isExact = (kind: string): boolean => !FILE_KINDS.includes(kind) || isAbsolute(argument);
  return {
    coversOwn: (kind, target) => target === argument && patternFor(kind) === target && isExact(kind),
    patternFor,
  };
}

function mistakeIn(argument: string, kinds: readonly string[]): string | undefined {
  if (argument !== argument.trim())
    return "would match nothing. Remove the spaces at the ends of its brackets";
  if (kinds.every((kind) => TARGETLESS_KINDS.includes(kind)))
    return "would match nothing. Remove its brackets";
  if (kinds.every((kind) => FILE_KINDS.includes(kind))) return mistakeInPath(argument);
  if (kinds.includes("execute")) return mistakeInCommand(argument);
  if (!kinds.includes("fetch"))
    return argument.includes("*")
      ? "has a wildcard, and only commands, files and addresses take one. Remove it"
      : undefined;
  return isAddressPattern(argument)
    ? undefined
    : 'has a wildcard in the wrong place. Write "*.example.com" or "https://example.com/docs/*"';
}

function mistakeInCommand(command: string): string | undefined {
  if (MISPLACED_WILDCARD.test(command))
    return 'has a wildcard, and a command takes one only at its end. Write it like "npm test*"';
  return command.endsWith("*") && SHELL_SYNTAX.test(command.replace(/'[^']*'/g, ""))
    ? "would match nothing, because a pattern stands for one plain command. Give each command a rule of its own"
    : undefined;
}

function mistakeInPath(path: string): string | undefined {
  if (path.endsWith("/")) return `would match nothing. For the files in that folder write "${path}**"`;
  const names = path.replace(/^\.?\//, "").split("/");
  return path.startsWith("~") || names.some((name) => ["", ".", ".."].includes(name))
    ? "would match nothing. Write an absolute path, or one inside the session's directory"
    : undefined;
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
