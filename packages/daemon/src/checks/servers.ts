import type { PairResult } from "@hooman/channel-protocol";
import type { Config } from "@hooman/config";
import { matchesPattern } from "@hooman/core";
import { counted, describeDifference, keptWork } from "@hooman/dashboard/model";
import type { DaemonStatus, ServerStatus } from "../status.ts";
import { type Finding, ok, problem, warning } from "./finding.ts";
import { faultOf, type ProbeApi } from "./probe.ts";
import { whereItIs } from "./programs.ts";

export function checkStore(status: DaemonStatus): Finding[] {
  const { storeError, messages } = status;
  if (storeError || !messages)
    return [problem("store", `${storeError}. Check the disk's free space and the file's owner.`)];
  const kept = keptWork(status);
  return [
    ok("store", `It works, with ${counted(messages.waiting, "message")} waiting.`),
    ...(kept ? [warning("store", kept)] : []),
  ];
}

export function checkNodes({ nodes, differences = [] }: DaemonStatus): Finding[] {
  if (differences.length > 0) return differences.map((each) => warning("nodes", describeDifference(each)));
  return nodes && nodes.length > 1
    ? [ok("nodes", "They agree in version and configuration. Secrets are not compared.")]
    : [];
}

export async function checkServers(
  config: Config,
  { servers }: DaemonStatus,
  api: ProbeApi,
): Promise<Finding[]> {
  const unknown = Object.keys(config.servers)
    .filter((key) => !servers.some(({ name }) => name === key))
    .map((name) =>
      problem(`server ${name}`, "The running daemon does not have it. Its log says why, or restart it."),
    );
  const checked = await Promise.all(servers.map((server) => checkServer(config, server, api)));
  return [...checked.flat(), ...unknown];
}

async function checkServer(config: Config, server: ServerStatus, api: ProbeApi): Promise<Finding[]> {
  const { name, state, tools, channel, health } = server;
  const subject = `server ${name}`;
  const fault = faultOf(server);
  if (state === "needs-login")
    return [problem(subject, `It needs a login. Run \`hooman mcp auth ${name}\`.`)];
  if (fault) {
    const entry = config.servers[name];
    const found =
      entry && "command" in entry ? whereItIs(entry.command, config.environment, entry.env) : undefined;
    return [
      problem(
        subject,
        `${fault} ${found ?? `Correct its entry in ${config.paths.mcp}, or the variables that it uses.`}`,
      ),
    ];
  }
  const facts = [channel ? "A channel" : "Connected", counted(tools, "tool"), health?.detail];
  return [
    ok(subject, `${facts.filter(Boolean).join(", ")}.`),
    ...(channel ? await checkAdmission(config, server, api) : []),
  ];
}

/** MCP Events have no replies. That may be meant, if the agent acts through tools. */
function checkAnswers({ routes, servers }: Config, server: string): Finding[] {
  const isPosted = routes.some(
    ({ match, replyTo }) =>
      replyTo && [match.server ?? "*"].flat().some((each) => matchesPattern(each, server)),
  );
  if (isPosted || servers[server]?.replyTool) return [];
  const advice = 'Read them with `hooman events show`, or give its route a "replyTo" chat.';
  return [ok(`answers to ${server}`, `They are posted nowhere. ${advice}`)];
}

async function checkAdmission(
  config: Config,
  { name: server, pairs }: ServerStatus,
  api: ProbeApi,
): Promise<Finding[]> {
  const subject = `people on ${server}`;
  if (config.servers[server]?.events) return checkAnswers(config, server);
  const ours = "channel" in (config.servers[server] ?? {});
  if (!pairs && !ours) return [ok(subject, "The server decides for itself who is heard.")];
  let people: PairResult;
  try {
    people = await api.call("people.list", { server });
  } catch (error) {
    // Schedules and webhooks have no people, and so no list.
    return pairs
      ? [
          problem(
            subject,
            `It does not say who is admitted (${(error as Error).message}). Restart the daemon.`,
          ),
        ]
      : [];
  }
  const { paired, allowed } = people;
  if (allowed.includes("*"))
    return [warning(subject, 'Everybody is admitted. Replace "*" in its allowlist, unless that is meant.')];
  const admitted = [...paired.map(({ user, name }) => (name ? `${name} (${user})` : user)), ...allowed];
  if (admitted.length === 0 && !pairs) return [ok(subject, "Nobody is admitted, so it only serves tools.")];
  if (admitted.length === 0) {
    return [
      problem(
        subject,
        "Nobody is admitted. Write to the bot in private, and run `hooman pair` with the code that it sends.",
      ),
    ];
  }
  const isOnHost =
    config.sandbox === false ||
    Object.values(config.agents).some(({ preset, sandbox }) => sandbox === false || (!preset && !sandbox));
  const anyoneApproves = isOnHost && config.permissions.operators.length === 0 && admitted.length > 1;
  const advice =
    "Each of them may approve shell commands on this machine. List who should under permissions.operators.";
  return [ok(subject, admitted.join(", ")), ...(anyoneApproves ? [warning(subject, advice)] : [])];
}
