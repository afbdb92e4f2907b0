import { basename } from "node:path";
import { isRecord, REDACTED, redactSettings } from "@hooman/core";

/** Programs whose first operand names what they run. */
const LAUNCHER = /^(npx|bunx|pnpx|uvx|python3?)$/;
const FLAG = /^(--[a-z][a-z-]*|-[a-z]{1,2})(?:=(.*))?$/is;
const PLAIN_FLAG = /^--(model|host|port|transport|mode|region|from|max-[a-z-]+)$/;
const PLAIN_ARGUMENTS = [
  /^(run|start|serve|server|stdio|mcp|acp|true|false|\d{1,5}|\.)$/,
  /^\.{0,2}\/\S*$/,
  /^@[\w.-]+\/[\w.@-]+$/,
  /^[\w./-]+\.([cm]?[jt]s|py|sh|jar|json)$/,
  /^[a-z][a-z+]*:\/\/\S*$/,
];
const PLAIN_OPTIONS = ["baseURL", "api", "model", "maxTokens", "temperature", "context"];
const PLAIN_SEGMENT = /^([a-z]{0,5}|v\d(alpha|beta)?|openai|anthropic)$/;
const ADDRESS = /^([a-z][a-z+]*:\/\/(?:[^/]*@)?[^/?#]*)([^?#]*)(.*)$/is;

/** A copy of any part of the configuration that is safe to show. */
export function redact(settings: unknown, secrets: readonly string[]): unknown {
  return redactSettings(plainParts(settings), secrets);
}

/**
 * A password can look like any word, so no pattern finds them all. Of the fields that carry what another
 * program defines (arguments, addresses and provider options), this keeps only what is plainly no secret.
 */
function plainParts(value: unknown): unknown {
  if (typeof value === "string") return plainAddress(value);
  if (Array.isArray(value)) return value.map(plainParts);
  if (!isRecord(value)) return value;
  const fields = Object.entries(value).map(([key, item]) => {
    if (key === "args" && Array.isArray(item)) return [key, plainArguments(String(value.command), item)];
    // A server or an agent may be called "options" too.
    const isOptions = key === "options" && isRecord(item) && typeof value.provider === "string";
    return [key, isOptions ? plainOptions(item) : plainParts(item)];
  });
  return Object.fromEntries(fields);
}

function plainArguments(command: string, args: readonly string[]): string[] {
  const launched = LAUNCHER.test(basename(command)) ? args.findIndex((arg) => !arg.startsWith("-")) : -1;
  const operand = (text: string, flag = ""): string =>
    PLAIN_FLAG.test(flag) || PLAIN_ARGUMENTS.some((plain) => plain.test(text))
      ? plainAddress(text)
      : REDACTED;
  return args.map((arg, index) => {
    const [, flag, value] = FLAG.exec(arg) ?? [];
    if (flag) return value === undefined ? flag : `${flag}=${operand(value, flag)}`;
    return index === launched ? plainAddress(arg) : operand(arg, args[index - 1]);
  });
}

function plainOptions(options: object): object {
  const fields = Object.entries(options).filter(([, item]) => item !== undefined);
  return Object.fromEntries(
    fields.map(([key, item]) => [key, PLAIN_OPTIONS.includes(key) ? plainParts(item) : REDACTED]),
  );
}

function plainAddress(text: string): string {
  const [, origin, path = "", rest = ""] = ADDRESS.exec(text) ?? [];
  if (!origin) return text;
  // Elsewhere the path names a database or a file.
  const isWeb = /^(http|ws)/i.test(origin);
  const segments = path.split("/").map((part) => (!isWeb || PLAIN_SEGMENT.test(part) ? part : REDACTED));
  return origin + segments.join("/") + rest.replace(/([?&#](?:\w+=)?)[^&#]*/g, `$1${REDACTED}`);
}
