import { isRecord } from "@hooman/core";
import type * as z from "zod";
import { type Assignment, parseDotenv, valuesOf } from "../files/dotenv.ts";
import { type JsonObject, readText } from "../files/read.ts";
import { type Findings, type Place, within } from "../problem.ts";
import { check } from "../schema/check.ts";
import type { ServerConfig, ServerEntry } from "../schema/server.ts";
import { normalizeServer } from "./other-hosts.ts";
import { keysWithoutEffect } from "./server-keys.ts";
import type { Variables } from "./variables.ts";

/** The keys under which hosts keep their servers. */
export const SERVER_SECTIONS = ["mcpServers", "servers", "mcp_servers"];

/** A server as it is written in a file. */
export interface WrittenServer {
  readonly name: string;
  readonly entry: unknown;
  readonly place: Place;
}

export function writtenServers(document: JsonObject, file: string, findings: Findings): WrittenServer[] {
  return SERVER_SECTIONS.flatMap((section) => {
    const servers = document[section] ?? {};
    if (isRecord(servers)) {
      return Object.entries(servers).map(([name, entry]) => ({
        name,
        entry,
        place: { file, key: [section, name] },
      }));
    }
    findings.fail({ file, key: [section] }, 'must be an object, such as { "files": { "command": "..." } }.');
    return [];
  });
}

export function isDisabled({ entry }: WrittenServer): boolean {
  return isRecord(entry) && (entry.disabled === true || entry.enabled === false);
}

/** Checks one server. Unless it is `needed`, a missing variable or file is only a warning. */
export function resolveServer(
  { name, entry, place }: WrittenServer,
  schema: z.ZodType<ServerEntry>,
  needed: boolean,
  variables: Variables,
  findings: Findings,
): ServerConfig | undefined {
  if (name.trim() === "") findings.fail(place, "has no name. Give this server one.");
  const ours = isRecord(entry) ? normalizeServer(entry, place, findings) : entry;
  const server = check(schema, variables.expand(ours, place, needed), place, findings);
  if (!server) return undefined;

  const { command, channel, url, replyTool } = server;
  if ([command, channel, url].filter((kind) => kind !== undefined).length !== 1) {
    findings.fail(place, 'needs exactly one of "command", "url" and "channel".');
  }
  for (const [key, problem] of keysWithoutEffect(server))
    findings.fail(within(place, ...key.split(".")), problem);
  const shared = {
    ...(replyTool && { replyTool }),
    ...(server.events?.[0] && { events: server.events }),
    ...(server.identify && { identify: server.identify }),
    ...(server.attachmentRoots && {
      attachmentRoots: server.attachmentRoots.map((root) => variables.path(root, place)),
    }),
  };
  if (url !== undefined) return { ...remote(url, server, place, findings), ...shared };

  const env = { ...valuesOf(readEnvFile(server, place, needed, variables, findings)), ...server.env };
  const { args = [], ...launch } = resolveLaunch(
    { command, args: server.args, env, cwd: server.cwd },
    place,
    variables,
  );
  return { ...(channel ? { channel } : { command: "" }), args, env, ...launch, ...shared };
}

function readEnvFile(
  { envFile }: ServerEntry,
  place: Place,
  needed: boolean,
  variables: Variables,
  findings: Findings,
): Assignment[] {
  if (envFile === undefined) return [];
  const file = variables.path(envFile, place);
  const text = readText(file);
  if (text === undefined)
    findings[needed ? "fail" : "warn"](within(place, "envFile"), `${file} does not exist. Create it.`);
  return parseDotenv(text ?? "", {
    lookUp: (name, own) => own[name] ?? variables.get(name),
    warn: findings.linesOf(file),
  });
}

interface Launch {
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  cwd?: string;
}

/** Expands `~` wherever a shell would have, and anchors the paths that are certain to be paths. */
export function resolveLaunch(
  { command, args, env, cwd }: Launch,
  place: Place,
  variables: Variables,
): Launch {
  const besideFile = cwd === undefined && command !== undefined && /^\.\.?\//.test(command);
  return {
    ...(command && { command: besideFile ? variables.path(command, place) : variables.tilde(command) }),
    ...(args && { args: args.map((arg) => variables.tilde(arg)) }),
    ...(env && {
      env: Object.fromEntries(Object.entries(env).map(([key, value]) => [key, variables.tilde(value)])),
    }),
    ...(cwd && { cwd: variables.path(cwd, place) }),
  };
}

function remote(
  url: string,
  { type, headers, oauth }: ServerEntry,
  place: Place,
  findings: Findings,
): ServerConfig {
  // An unset variable has been reported already.
  if (!url.includes("${") && !/^https?:$/.test(URL.parse(url)?.protocol ?? "")) {
    findings.fail(within(place, "url"), "must be a whole address that starts with https:// or http://.");
  }
  return {
    url,
    ...(type && { type: type === "sse" ? type : "streamable-http" }),
    headers,
    ...(oauth && { oauth }),
  };
}
