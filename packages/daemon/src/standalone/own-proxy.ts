import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "@hooman/config";
import { Redactor } from "@hooman/core";
import { type EntryOptions, ToolProxy, type ToolProxyOptions } from "@hooman/tool-proxy";
import { permissions } from "../wiring/settings.ts";
import { accessBy, type DenyRules, type Judge, judgeBy } from "./deny-rules.ts";
import type { StandaloneOptions } from "./options.ts";
import { DAEMON, type ToolServerOptions, ToolServers } from "./tool-servers.ts";

/** How long to wait for the tools of a server that was never seen before. Some clients list only once. */
const FIRST_LIST_MS = 5000;

export interface OwnProxy {
  readonly proxy: ToolProxy;
  /** Pass this to `proxy.serve` or `proxy.open`: it applies the deny rules. */
  readonly access: Required<Pick<EntryOptions, "hides" | "policy">>;
  readonly judge: Judge;
  close(): Promise<void>;
}

type Additions = Pick<ToolProxyOptions, "ownTools" | "ownResources"> & Pick<ToolServerOptions, "extra">;

export function denyRulesOf(config: Config): DenyRules {
  const { servers, memoryTools, actionTools, deny } = permissions(config);
  return { servers, memoryTools, actionTools, deny };
}

/** A proxy in this process over the configured servers, for a client that asks its own user. */
export async function startOwnProxy(
  options: StandaloneOptions,
  config: Config,
  more: Additions = {},
): Promise<OwnProxy> {
  const redactor = new Redactor(config.secrets);
  const warn = (message: string): void => options.warn(redactor.hide(message));
  const rules = denyRulesOf(config);
  const byRules = judgeBy(rules);
  // The daemon knows which server each of its tools belongs to, and has been given our rules.
  const judge: Judge = (action, outright) =>
    "server" in action && action.server === DAEMON ? { allowed: true } : byRules(action, outright);
  const access = accessBy(judge);

  const servers = new ToolServers({ ...options, config, rules, extra: more.extra, warn });
  const { pool } = servers;
  const proxy = new ToolProxy({
    ...access.policy,
    servers: pool,
    nested: DAEMON,
    toolNames: config.toolNames,
    serverInfo: { name: "hooman", version: options.program.version },
    ownTools: more.ownTools,
    ownResources: more.ownResources,
  });
  const report = (server: string, message: string): void => warn(`${server}: ${message}`);
  pool.on("stderr", report).on("problem", report);
  pool.on("state", ({ name, detail }) => detail && report(name, detail));
  proxy.on("problem", report);

  await servers.start();
  await Promise.race([pool.whenListed(options.signal), sleep(FIRST_LIST_MS, undefined, { ref: false })]);
  const close = async (): Promise<void> => {
    await proxy.close();
    await servers.close();
  };
  return { proxy, access, judge, close };
}
