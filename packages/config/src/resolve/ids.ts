import type { Sender } from "@hooman/core";
import { suggest } from "../problem.ts";
import type { ServerConfig } from "../schema/server.ts";

/** Every server that may be named. One that is disabled or runs in the host has no configuration. */
export type KnownServers = ReadonlyMap<string, ServerConfig | undefined>;

export type IdKind = "user" | "session";

interface IdFormat {
  /** Fits every id, and every pattern for one. It is lenient: its job is to catch a name in an id's place. */
  readonly fits: RegExp;
  readonly fix: string;
}

const PHONE = {
  fits: /^([\d*]+|[A-Z*]+\.[\w.*]+)$/,
  fix: "the digits of the whole number, such as 491701234567",
};

const ADDRESS = {
  fits: /^(?!@)(?=.*[@*])[!-;=?@[-~]+$/,
  fix: "the address in lower case, such as ann@example.com, or *@example.com where a pattern may stand",
};

/** A platform that is not listed here may have any ids. */
const FORMATS: Readonly<Record<string, Readonly<Record<IdKind, IdFormat>>>> = {
  slack: {
    user: {
      fits: /^([UWAB*]|Wf)[A-Z\d_*]*$/,
      fix: 'the member ID, such as U017AB2CD ("Copy member ID" in their profile)',
    },
    session: {
      fits: /^[CDGUW*][A-Z\d_*]*(:[\d.*]+)?$/,
      fix: "the channel ID, such as C024BE91L (at the foot of its details)",
    },
  },
  telegram: {
    user: { fits: /^[\d*-]+$/, fix: "their numeric id, which `hooman pair` and `hooman events` show" },
    session: {
      fits: /^[\d*:-]+$/,
      fix: "the chat's numeric id, such as -1001234567890, which `hooman events` shows",
    },
  },
  discord: {
    user: { fits: /^[\d*]+$/, fix: "their numeric id, which `hooman pair` and `hooman events` show" },
    session: { fits: /^[\d*:]+$/, fix: "the channel's numeric id, which `hooman events` shows" },
  },
  email: { user: ADDRESS, session: ADDRESS },
  whatsapp: { user: PHONE, session: PHONE },
  github: {
    user: { fits: /^[\w*-]+(\[bot\])?$/, fix: "their login without the @, such as octocat" },
    session: {
      fits: /^([\w.-]+\/[\w.-]+#\d+|[\w./#-]*\*[\w./#*-]*)$/,
      fix: "an issue or pull request such as acme/app#12, or acme/app#* for a repository",
    },
  },
  jira: {
    user: { fits: /^[\w:*-]+$/, fix: "the account ID, which ends the address of their profile" },
    session: {
      fits: /^([A-Z][A-Z\d_]*-\d+|[A-Z\d_-]*\*[A-Z\d_*-]*)(:(customer|\*|(role|group):.+))?$/,
      fix: "an issue's key such as OPS-12, or OPS-* for a project",
    },
  },
};
const PLATFORM_OF_PROGRAM = [
  [/(^|\/)tgfmcp(@|$)/, "telegram"],
  [/(^|\/)slackxmcp(@|$)/, "slack"],
] as const;

/** Why `id` can never be a user or a session of the server called `name`, with the fix. Nothing, if it can. */
export function whyNoId(
  id: string,
  kind: IdKind,
  name: string,
  server: ServerConfig | undefined,
): string | undefined {
  const platform = platformOf(server);
  const format = FORMATS[platform ?? name.toLowerCase()]?.[kind];
  // Any program may go by the name of a platform. Even so, its ids are not that platform's mentions.
  const isWrong = platform ? !format?.fits.test(id) : /^[@#<]/.test(id);
  return format && isWrong ? `"${id}" is not how "${name}" names a ${kind}. Write ${format.fix}.` : undefined;
}

/** For a place that takes exactly one id. */
export function whyNotOne(
  id: string,
  kind: IdKind,
  server: string,
  servers: KnownServers,
): string | undefined {
  if (/[,*]/.test(id))
    return `"${id}" is not one ${kind}. Name each by its whole id, in an entry of its own.`;
  return whyBlank(id) ?? whyNoId(id, kind, server, servers.get(server));
}

export function whyBlank(id: string): string | undefined {
  if (id.trim() === "") return "is empty. Give it an id, or remove it.";
  return id === id.trim() ? undefined : `"${id}" starts or ends with a space. Remove that.`;
}

export function noSuchServer(name: string, known: readonly string[]): string {
  if (/[,|]/.test(name)) return `"${name}" names several servers. Write an entry for each.`;
  return `no server is called "${name}". ${suggest(name, known)}`;
}

/** `server:user` in its parts. Both may hold colons, so the longest key that fits is the one that is meant. */
export function splitId(id: string, servers: Iterable<string>): Sender | undefined {
  const [server] = [...servers]
    .filter((name) => id.startsWith(`${name}:`))
    .sort((a, b) => b.length - a.length);
  return server === undefined ? undefined : { server, user: id.slice(server.length + 1) };
}

/** Whether the form of the server's ids is known. */
export function hasKnownIds(name: string, servers: KnownServers | undefined): boolean {
  return Object.hasOwn(FORMATS, platformOf(servers?.get(name)) ?? "");
}

function platformOf(server: ServerConfig | undefined): string | undefined {
  if (!server || "url" in server) return undefined;
  if ("channel" in server) return server.channel;
  const words = [server.command, ...server.args];
  return PLATFORM_OF_PROGRAM.find(([program]) => words.some((word) => program.test(word)))?.[1];
}
