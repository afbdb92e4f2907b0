// Rules that bind a tool's arguments, such as `slack__send_message(channel=C024)`.

import { isExactNumber, matchesPattern } from "@hooman/core";
import type { Effect } from "../policy/rule-syntax.ts";

type Arguments = Readonly<Record<string, unknown>>;

const BINDING = /\s*([\w$.-]+)\s*=\s*("(?:[^"\\]|\\.)*"|[^,"()=\s][^,"()=]*?)\s*(?:,(?!\s*$)|$)/gy;
const DECIMAL = /^-?\d+(\.\d+)?$/;
/** What lets one text hold several values, or leave a folder. */
const SEPARATORS = /[\s,;|]+/;
const PARENT = /(^|[/\\])\.\.([/\\]|$)/;

/** Reads what stands in a rule's brackets. A name that is given twice may have either value. */
export function argumentMatcher(rule: string, text: string, effect: Effect): (given: Arguments) => boolean {
  const found = [...text.matchAll(BINDING)];
  if (found.length === 0 || found.map(([whole]) => whole).join("") !== text) {
    throw new Error(
      `"${rule}" does not bind arguments. Write "name=value, other=value", with double quotes around a value that holds a comma, a bracket or "=". For a command, write "agent:execute(...)".`,
    );
  }
  const bindings = [...Map.groupBy(found, ([, name = ""]) => name)].map(([name, all]) => ({
    name,
    patterns: all.map(([, , value = ""]): string => (value.startsWith('"') ? JSON.parse(value) : value)),
  }));
  return (given) =>
    bindings.every(({ name, patterns }) => {
      // Some servers read `Channel` as `channel`, so each spelling counts as one more value.
      const spellings = Object.keys(given).filter((key) => looseName(key) === looseName(name));
      const values = spellings.flatMap((key) => given[key]);
      if (values.length === 0 || !Object.hasOwn(given, name)) return effect === "deny";
      return effect === "deny"
        ? values.some((value) => patterns.some((pattern) => mayMean(pattern, value)))
        : values.every((value) => patterns.some((pattern) => surelyIs(pattern, value)));
    });
}

/** A `*` stands for a part of one value, and never for a second value or a way out of a folder. */
function surelyIs(pattern: string, value: unknown): boolean {
  const text = textOf(value);
  if (text === undefined || text === pattern) return text !== undefined;
  if (pattern === "*") return true;
  const pieces = (each: string): number => each.split(SEPARATORS).length;
  return matchesPattern(pattern, text) && pieces(text) === pieces(pattern) && !PARENT.test(text);
}

/** Only a value that is plainly something else gets past a deny rule. A server may default or convert any other. */
function mayMean(pattern: string, value: unknown): boolean {
  if (pattern === "true" || pattern === "false") return value !== (pattern === "false");
  const text = typeof value === "boolean" ? "" : looseText(textOf(value) ?? "");
  if (DECIMAL.test(pattern)) return !DECIMAL.test(text) || Number(text) === Number(pattern);
  if (text === "" || PARENT.test(text)) return true;
  return [text, ...text.split(/[\s,;|"'[\]]+/)].some((each) => matchesPattern(looseText(pattern), each));
}

function textOf(value: unknown): string | undefined {
  if (isExactNumber(value)) return JSON.stringify(value);
  return ["string", "number", "boolean"].includes(typeof value) ? String(value) : undefined;
}

function looseName(name: string): string {
  return looseText(name).replace(/[-_]/g, "");
}

function looseText(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .trim()
    .toLowerCase();
}
