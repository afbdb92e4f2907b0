import { isRecord, nearestName } from "@hooman/core";
import type { JsonObject } from "../files/read.ts";
import { type Findings, type Place, suggest, within } from "../problem.ts";
import { oauthSchema, serverSchema } from "../schema/server.ts";

const SYNONYMS = new Map([
  ["serverUrl", "url"],
  ["httpUrl", "url"],
  ["transport", "type"],
  ["transportType", "type"],
]);
/** VS Code's `dev` would pass for a misspelt `env`. */
const LOOKALIKES = ["dev"];
/** A program's bare name with more after it. A path may have spaces of its own. */
const COMMAND_LINE = /^[\w.-]+ +\S/;

/** Translates an entry that was written for another MCP host, and drops the keys that only that host uses. */
export function normalizeServer(entry: JsonObject, place: Place, findings: Findings): JsonObject {
  const fields = Object.entries(entry).flatMap(([key, value]) => translate(SYNONYMS.get(key) ?? key, value));
  const ours = onlyKnown(Object.fromEntries(fields), serverSchema.shape, place, findings);
  const { command, args = [], oauth } = ours;
  if (isRecord(oauth)) ours.oauth = onlyKnown(oauth, oauthSchema.shape, within(place, "oauth"), findings);
  // Cursor takes a whole command line.
  if (typeof command === "string" && COMMAND_LINE.test(command) && Array.isArray(args)) {
    const [program, ...rest] = words(command);
    return { ...ours, command: program, args: [...rest, ...args] };
  }
  return ours;
}

function translate(key: string, value: unknown): [string, unknown][] {
  if (value === null || (key === "enabled" && value === true)) return [];
  if (key === "type" && /^streamable.?http$/i.test(String(value))) return [[key, "streamable-http"]];
  if (key === "type" && value === "local") return [[key, "stdio"]];
  if (key === "auth" && isRecord(value) && "CLIENT_ID" in value) {
    // Cursor's form of a client that is registered already.
    return [
      ["oauth", { clientId: value.CLIENT_ID, clientSecret: value.CLIENT_SECRET, scopes: value.scopes }],
    ];
  }
  return [[key, value]];
}

/** An unknown key is an error if it is nearly one of ours, and otherwise taken for another host's. */
function onlyKnown(fields: JsonObject, shape: object, place: Place, findings: Findings): JsonObject {
  const known = Object.keys(shape);
  for (const key of Object.keys(fields)) {
    if (known.includes(key)) continue;
    if (LOOKALIKES.includes(key) || nearestName(key, known) === undefined) {
      findings.warn(within(place, key), "is not a key that Hooman uses, and is ignored.");
    } else findings.fail(within(place, key), `is not a known key. ${suggest(key, known)}`);
  }
  return Object.fromEntries(Object.entries(fields).filter(([key]) => known.includes(key)));
}

function words(line: string): string[] {
  const found = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return found.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}
