import { isRecord } from "../rpc/json.ts";
import { REDACTED } from "./lookalikes.ts";
import { isSecretSetting } from "./names.ts";
import { Redactor, SHORTEST_SECRET } from "./redactor.ts";

const PLAIN_NAME = /(^|_)(model|host|email|user|name|allow|owner|id|region|project|tz|timezone|lang)$/i;
/** A path, a number or an address. */
const PLAIN_VALUE = /^([/~.].*|[\d,. -]*|\w+:\/\/.*)$/s;
/** A long run that mixes letters and digits, as generated tokens do and words, versions and paths do not. */
const RANDOM_RUN = /[\w+=-]{20,}/g;
/** People paste passwords unencoded, so one may hold a `/`, unless what precedes that is a port. */
const URLS =
  /\b([a-z][a-z0-9+.-]{0,30}:\/\/)(?:([^\s/:[]*:(?!\d{1,5}\/)[^\s"]*|[^\s/]*)@)?([^\s?#"']*)([^\s"']*)/gi;
/** `--flag value`, `--flag=value`, `NAME=value`, `Header: value` and `"key": "value"` within one text. */
const NAMED_VALUE =
  /(?<![\w-])(--?[\w-]+[ =]|[\w-]+["']?[=:] ?)(?=((?:Bearer |Basic |token )?(?:"[^"]*"|'[^']*'|[^\s"';&]+)))/gi;
/** A shorter value under a name such as `PROJECT_KEY` is more likely a word than a key. */
const SHORTEST_CREDENTIAL = 12;
const HARMLESS_HEADER = /^(accept|content-type|user-agent)$/i;
/** Some services put the key in the path, where only its length gives it away. */
const SHORTEST_IN_PATH = 20;

/**
 * The values that a log or a chat must never show, longest first. `variables` are those that were
 * filled in or stand in `.env`: each counts unless its name or its value is plainly not a secret's.
 */
export function findSecrets(settings: unknown, variables: Iterable<[string, string]> = []): string[] {
  const found = new Set<string>();
  for (const [name, value] of variables) {
    if (isSecretSetting(name) || !(PLAIN_NAME.test(name) || PLAIN_VALUE.test(value))) found.add(value);
    for (const secret of secretsInText(value)) found.add(secret);
  }
  mapTexts(settings, [], (text, context) => {
    for (const secret of secretsAt(text, context)) found.add(secret);
    return text;
  });
  return longestFirst([...found].filter((secret) => secret.length >= SHORTEST_SECRET));
}

/**
 * The values that are secret beyond doubt, because their names say so. Unlike a presumed secret, one of
 * these can be masked in an agent's answer without garbling it.
 */
export function findCredentials(settings: unknown): string[] {
  const found = new Set<string>();
  mapTexts(settings, [], (text, { label }) => {
    const isKey = isSecretSetting(label) && !PLAIN_VALUE.test(text);
    for (const value of isKey ? withoutScheme(text) : []) found.add(value);
    return text;
  });
  return [...found].filter(({ length }) => length >= SHORTEST_CREDENTIAL);
}

/**
 * Whatever might be a key in the address and headers of a request. It errs towards too much, so use it
 * only on what that service itself says, such as its errors.
 */
export function findRequestSecrets(url: string, headers: Readonly<Record<string, string>> = {}): string[] {
  const inHeaders = Object.entries(headers).flatMap(([name, value]) =>
    HARMLESS_HEADER.test(name) ? [] : [value, value.trim().replace(/^\w+ +/, "")],
  );
  const parsed = URL.parse(url);
  if (!parsed) return [url, ...inHeaders];
  const { username, password, search, searchParams, pathname } = parsed;
  const inPath = pathname.split("/").filter(({ length }) => length >= SHORTEST_IN_PATH);
  const inQuery = [...search.split(/[?&](?:[^=&]*=)?/), ...searchParams.values()];
  return [username, password, ...inPath, ...inQuery, ...inHeaders].filter(Boolean);
}

/**
 * A copy of `settings` that is safe to show. Every value of `env` and `headers` is hidden, and so
 * is each of `secrets`, whatever looks like one in any field, and every argument that might be one.
 */
export function redactSettings(settings: unknown, secrets: readonly string[]): unknown {
  return mapTexts(settings, [], (text, context) => {
    if (context.parent === "env" || context.parent === "headers") return REDACTED;
    // Where its place shows that a value is secret, it is hidden however short it is.
    return new Redactor([...secrets, ...secretsAt(text, context)], 1)
      .hide(text)
      .replace(URLS, (url) => url.replace(/([?&#][^=&]*=)[^&#]+/g, `$1${REDACTED}`));
  });
}

interface Context {
  /** The text's key, or in a list the flag before it. */
  readonly label: string;
  readonly parent?: string;
}

function mapTexts(
  value: unknown,
  keys: readonly string[],
  map: (text: string, context: Context) => string,
): unknown {
  if (typeof value === "string") return map(value, { label: keys.at(-1) ?? "", parent: keys.at(-2) });
  if (Array.isArray(value)) {
    return value.map((item, index) => {
      const before: unknown = value[index - 1];
      const flag = typeof before === "string" && /^--?[\w-]+$/.test(before) && !String(item).startsWith("--");
      return mapTexts(item, [...keys, flag ? before : ""], map);
    });
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapTexts(item, [...keys, key], map)]),
  );
}

function secretsAt(text: string, { label }: Context): string[] {
  return isSecretSetting(label) ? withoutScheme(text) : secretsInText(text);
}

function secretsInText(text: string): string[] {
  const found: string[] = [];
  for (const [, , login, , query = ""] of text.matchAll(URLS)) {
    if (login) found.push(login, login.slice(login.indexOf(":") + 1));
    for (const [, value = ""] of query.matchAll(/=([^&#]{8,})/g)) found.push(value);
  }
  for (const [, name = "", value = ""] of text.matchAll(NAMED_VALUE)) {
    if (isSecretSetting(name.replace(/["'=: ]+$/, "")))
      found.push(...withoutScheme(value.replace(/^["']|["']$/g, "")));
  }
  // A directory's name may be random too, and hiding it would hide what an approver has to see.
  if (!text.startsWith("/")) found.push(...(text.match(RANDOM_RUN) ?? []).filter(looksRandom));
  return found;
}

/** Names such as `claude-sonnet-4-5-20250929` are long too, but made of short words and numbers. */
function looksRandom(run: string): boolean {
  if (/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i.test(run)) return true;
  return run.split(/[-_=]/).some((part) => part.length >= 12 && /\d/.test(part) && /[a-z]/i.test(part));
}

/** A token is as secret alone as it is after `Bearer`. */
function withoutScheme(value: string): string[] {
  return [value, value.replace(/^(Bearer|Basic|token) +/i, "")];
}

function longestFirst(texts: string[]): string[] {
  return texts.sort((a, b) => b.length - a.length);
}
