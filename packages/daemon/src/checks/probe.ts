import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "@hooman/config";
import { claimHome } from "@hooman/control";
import type { ServerView } from "@hooman/core";
import { endLeftovers } from "@hooman/subprocess";
import { isRunning } from "../api/client.ts";
import { boardOf } from "../api/dashboard.ts";
import { type Api, apiOn } from "../api/table.ts";
import { Log } from "../monitoring/log.ts";
import type { DaemonOptions } from "../options.ts";
import { type DaemonStatus, type ServerStatus, statusOf } from "../status.ts";
import { openStorage } from "../storage/open.ts";
import { connectParts, type Parts } from "../wiring/parts.ts";

export type ProbeOptions = Pick<DaemonOptions, "config" | "program">;
export type ProbeApi = Pick<Api, "call">;

export interface Probe {
  readonly api: ProbeApi;
  /** What the relay has had to say, such as that a rule matches no tool. */
  readonly warnings: readonly string[];
  tools(server: string): ServerView["tools"];
  /** Why the agent cannot open a session, or nothing if it can. It sends no prompt, so it costs nothing. */
  tryAgent(name: string): Promise<string | undefined>;
}

/** npx may have to download a server or an agent first. */
const START_MS = 60_000;
const LIST_MS = 3000;
/** One of our own channels says how its platform is as soon as it knows. */
const HEALTH_MS = 20_000;

/**
 * Runs `use` while `servers` are really running, wired as in the daemon but with no turn started and no reply
 * sent. An event that arrives meanwhile is stored for the daemon.
 */
export async function probe<T>(
  options: ProbeOptions,
  servers: Config["servers"],
  use: (probe: Probe) => Promise<T>,
): Promise<T> {
  const { config } = options;
  const others = [...Object.keys(config.servers), ...config.disabledServers];
  const disabledServers = others.filter((name) => !Object.hasOwn(servers, name));
  const narrowed = { ...options, config: { ...config, servers, disabledServers } };
  if (await isRunning(config.paths.socket)) return withParts(narrowed, use);
  // A daemon that started now would compete for the same bots, and take these children for leftovers.
  const release = claimHome(config.paths.lock);
  try {
    await endLeftovers(config.paths.state);
    return await withParts(narrowed, use);
  } finally {
    release();
  }
}

async function withParts<T>(options: ProbeOptions, use: (probe: Probe) => Promise<T>): Promise<T> {
  const storage = await openStorage(options.config);
  // Replies are the daemon's to send: from here one might go twice, be cut short, or go through the wrong bot.
  const parts = connectParts(options, storage, true);
  const { pool, proxy, relay, store, config } = parts;
  const warnings: string[] = [];
  relay.on("problem", (problem) => warnings.push(problem));

  async function status(): Promise<DaemonStatus> {
    // A server's tools follow its handshake, and a status should count them.
    if (pool.list().every(({ state }) => state !== "starting"))
      await pool.whenListed(AbortSignal.timeout(LIST_MS));
    return statusOf(parts);
  }
  const log = new Log(options, () => {});
  const context = {
    store,
    config,
    parts,
    status,
    log,
    board: boardOf(parts, status, log),
    ended: AbortSignal.abort(),
  };
  try {
    await storage.node?.visit();
    await parts.trust.unasked.load();
    pool.start();
    await proxy.listen(0);
    return await use({
      api: apiOn(() => context),
      warnings,
      tools: (server) => pool.list().find(({ name }) => name === server)?.tools ?? [],
      tryAgent: (agent) => tryAgent(parts, agent),
    });
  } finally {
    await parts.close();
    await storage.close();
  }
}

async function tryAgent({ supervisor }: Parts, agent: string): Promise<string | undefined> {
  const request = { agent, conversation: "probe", origin: { server: "local" }, isolated: true };
  const patience = AbortSignal.timeout(START_MS);
  const opening = await supervisor.open(request, patience);
  if (opening.state === "open") return void (await opening.session.close());
  return patience.aborted
    ? `It opened no session in ${START_MS / 1000} s. Check that it speaks ACP.`
    : opening.reason;
}

/** The status once every server has started or failed, or has had long enough to. */
export async function settledStatus(api: ProbeApi, configured: Config["servers"]): Promise<DaemonStatus> {
  for (const began = performance.now(); ; await sleep(50)) {
    const status = await api.call("status", {});
    const waited = performance.now() - began;
    const reportsHealth = (name: string): boolean =>
      "channel" in (configured[name] ?? {}) || configured[name]?.events !== undefined;
    const unsettled = ({ name, state, health }: ServerStatus): boolean =>
      state === "starting"
        ? waited < START_MS
        : state === "connected" && reportsHealth(name) && !health && waited < HEALTH_MS;
    if (!status.servers.some(unsettled)) return status;
  }
}

/** What keeps a server from working, in its own words where it has any. */
export function faultOf({ state, detail, health }: ServerStatus): string | undefined {
  if (state === "starting")
    return "It has not answered yet. Check that it is an MCP server, and waits for no input.";
  if (state === "connected" && (health?.state ?? "ok") === "ok") return undefined;
  const words =
    state === "connected" ? (health?.detail ?? `It is ${health?.state}`) : `It ${detail ?? `is ${state}`}`;
  return /[.?!]$/.test(words) ? words : `${words}.`;
}
