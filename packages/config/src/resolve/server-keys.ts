import { isDeepStrictEqual } from "node:util";
import type { ServerEntry } from "../schema/server.ts";

/** The keys of a server's entry that the rest of it leaves without effect, each with the fix. */
export function keysWithoutEffect(server: ServerEntry): [key: string, problem: string][] {
  const { url, type, oauth, headers, channel, events = [] } = server;
  const isSet = (key: keyof ServerEntry): boolean => Object.keys(server[key] ?? {}).length > 0;
  const isRemote = url !== undefined;
  const hasLogin =
    Object.keys(headers).some((name) => /^authorization$/i.test(name)) || URL.parse(url ?? "")?.username;
  const repeated = events.find((event, index) =>
    events
      .slice(0, index)
      .some(
        (other) =>
          other.name === event.name && isDeepStrictEqual(other.arguments ?? {}, event.arguments ?? {}),
      ),
  );
  const onlyLocal = 'has no effect with a "url", since no program is started.';
  const onlyRemote = 'has no effect without a "url".';

  const checks: [key: string, isWrong: unknown, problem: string][] = [
    ["env", isRemote && isSet("env"), `${onlyLocal} Send a key in "headers", or remove it.`],
    [
      "envFile",
      isRemote && isSet("envFile"),
      `${onlyLocal} Move its variables to .env, and use them in "headers".`,
    ],
    ["args", isRemote && isSet("args"), `${onlyLocal} Remove it.`],
    ["cwd", isRemote && isSet("cwd"), `${onlyLocal} Remove it.`],
    ["type", isRemote && type === "stdio", 'cannot be "stdio" with a "url". Remove it.'],
    [
      "type",
      !isRemote && type && type !== "stdio",
      `${onlyRemote} Remove it, or give the address of the running server.`,
    ],
    ["headers", !isRemote && isSet("headers"), `${onlyRemote} A program takes its keys in "env".`],
    ["oauth", !isRemote && isSet("oauth"), `${onlyRemote} Remove it.`],
    [
      "oauth",
      isRemote && isSet("oauth") && hasLogin,
      "has no effect beside an Authorization header or a password in the address. Remove one.",
    ],
    [
      "oauth.clientSecret",
      oauth?.clientSecret && !oauth.clientId,
      'has no effect without "clientId". Add that.',
    ],
    [
      "oauth.clientMetadataUrl",
      oauth?.clientMetadataUrl && oauth.clientId,
      'has no effect beside "clientId". Remove one.',
    ],
    ["replyTool", channel && server.replyTool, "has no effect on one of Hooman's own channels. Remove it."],
    ["events", channel && isSet("events"), "has no effect on one of Hooman's own channels. Remove it."],
    [
      "events",
      oauth?.per && isSet("events"),
      'needs one login for the whole server. Subscribe in a second entry, without "per".',
    ],
    [
      "events",
      repeated,
      `names "${repeated?.name}" twice with the same arguments. Join the two prompts in one.`,
    ],
  ];
  return checks.flatMap(([key, isWrong, problem]) => (isWrong ? [[key, problem]] : []));
}
