import { type AgentOptions, proxyServers, type ToolServers } from "@hooman/agent";
import { type Config, homePaths, loadConfig } from "@hooman/config";
import type { ServerEntry } from "@hooman/mcp-pool";
import { SqliteMemory } from "@hooman/toolbox/memory";
import { judgeBy, underRules } from "./deny-rules.ts";
import type { StandaloneOptions } from "./options.ts";
import { denyRulesOf, type OwnProxy, startOwnProxy } from "./own-proxy.ts";
import { DAEMON } from "./tool-servers.ts";

export type Provide = NonNullable<AgentOptions["provide"]>;

type Requested = Parameters<Provide>[0];
type Entries = Record<string, ServerEntry>;

/** Gives an editor's sessions what the daemon would: servers, memory, instructions and the deny rules. */
export function provider(options: StandaloneOptions): Provide {
  const { load } = options;
  const memory = new SqliteMemory(homePaths(load.env, load.userHome).memory);
  /** Sessions that name the same servers share their processes, until the last of them closes. */
  const shared = new Map<string, { readonly started: Promise<OwnProxy>; users: number }>();

  async function start(config: Config, extra: Entries): Promise<OwnProxy> {
    const own = await startOwnProxy(options, config, { extra });
    await own.proxy.listen(0);
    return own;
  }

  async function connect(config: Config, extra: Entries): Promise<ToolServers> {
    const key = JSON.stringify([config.servers, extra, config.permissions.deny]);
    const share = shared.get(key) ?? { started: start(config, extra), users: 0 };
    shared.set(key, share);
    share.users++;
    const own = await share.started.catch((error: unknown) => {
      shared.delete(key);
      throw error;
    });
    const entry = own.proxy.open("local", own.access);
    const headers = [{ name: "Authorization", value: `Bearer ${entry.token}` }];
    const servers = proxyServers({ url: entry.url, headers });
    return {
      ...servers,
      async close() {
        await servers.close();
        entry.close();
        if (--share.users > 0) return;
        shared.delete(key);
        await own.close();
      },
    };
  }

  return async (requested, cwd) => {
    const config = loadConfig({ ...load, needs: [] });
    const judge = judgeBy(denyRulesOf(config));
    const extra = entriesOf(requested, cwd, config);
    const none = Object.keys({ ...config.servers, ...extra }).length === 0;
    return {
      instructions: config.instructions,
      memory,
      guard: (tool) => underRules(tool, judge),
      servers: none ? undefined : await connect(config, extra),
    };
  };
}

/** A server of the editor's never takes a configured one's name, or the rules for that would miss their mark. */
function entriesOf(requested: Requested, cwd: string, config: Config): Entries {
  const entries = requested.map((server): [string, ServerEntry] => {
    const name =
      server.name in config.servers || server.name === DAEMON ? `editor ${server.name}` : server.name;
    if ("command" in server)
      return [name, { command: server.command, args: server.args, env: record(server.env), cwd }];
    const type = server.type === "sse" ? "sse" : "streamable-http";
    return [name, { type, url: server.url, headers: record(server.headers) }];
  });
  return Object.fromEntries(entries);
}

function record(pairs: readonly { name: string; value: string }[]): Record<string, string> {
  return Object.fromEntries(pairs.map(({ name, value }) => [name, value]));
}
