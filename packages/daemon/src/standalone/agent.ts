// Hooman's own two agents. Each loads only what it needs, because one of them may run for months.

import { setTimeout as sleep } from "node:timers/promises";
import type { AgentOptions, Settings } from "@hooman/agent";
import { homePaths, privatePaths } from "@hooman/config/home";
import { configureNetwork } from "@hooman/network";
import type { Provide } from "./editor.ts";
import type { StandaloneOptions } from "./options.ts";

export type { StandaloneOptions } from "./options.ts";

const CHECK_AFTER_MS = 1000;

/** Serves the agent that has no model to an ACP client, until it leaves. */
export async function serveEchoAgent({
  load,
  program,
  input,
  output,
  signal,
}: StandaloneOptions): Promise<void> {
  const { serveEcho, stdioStream } = await import("@hooman/agent/echo");
  const stateFile = homePaths(load.env, load.userHome).sessions;
  const agent = serveEcho(stdioStream(input, output), { version: program.version, stateFile });
  signal.addEventListener("abort", agent.close);
  await agent.closed;
}

/** Serves the built-in agent to the daemon or an editor, until it leaves. */
export async function serveBuiltinAgent(options: StandaloneOptions, onServing?: () => void): Promise<void> {
  const { load, program, input, output, signal, warn } = options;
  const { serveAgent, stdioStream } = await import("@hooman/agent");
  const paths = homePaths(load.env, load.userHome);
  let isAsked = false;
  let editor: Promise<Provide> | undefined;
  const agentOptions: AgentOptions = {
    version: program.version,
    stateFile: paths.sessions,
    env: load.env,
    providers: [],
    llms: [],
    onWarning: onlyOnce(warn),
    async reload() {
      isAsked = true;
      const { closed = [], ...models } = await settings(options);
      return { ...models, closed: [...privatePaths(paths), ...closed] };
    },
    async provide(requested, cwd) {
      editor ??= import("./editor.ts").then(({ provider }) => provider(options));
      return (await editor)(requested, cwd);
    },
  };
  const agent = serveAgent(stdioStream(input, output), agentOptions);
  onServing?.();
  // Commands and servers run in process groups of their own, so the agent has to end them.
  signal.addEventListener("abort", agent.close);
  // A client hears of a bad configuration when it opens a session. Whoever opens none should hear of it too.
  await Promise.race([agent.closed, sleep(CHECK_AFTER_MS, undefined, { ref: false })]);
  try {
    if (!isAsked) await settings(options);
    await agent.closed;
  } finally {
    agent.close();
  }
}

async function settings({ load }: StandaloneOptions): Promise<Settings> {
  // The daemon passes the models with their variables filled in, so that we need none of its other keys.
  const json = load.env.HOOMAN_MODELS;
  if (!json) {
    const [{ loadConfig }, { modelsOf }, { builtinSettings }] = await Promise.all([
      import("@hooman/config"),
      import("../wiring/entries.ts"),
      import("../wiring/builtin-settings.ts"),
    ]);
    const config = loadConfig({ ...load, needs: ["providers", "llms"], withoutServers: true });
    await configureNetwork(config.environment);
    return { ...modelsOf(config), ...builtinSettings(config), env: config.environment };
  }
  await configureNetwork(load.env);
  try {
    const { providers, llms, closed = [], skills, privateHosts } = JSON.parse(json);
    return { providers: [...providers], llms: [...llms], closed, skills, privateHosts };
  } catch {
    // The parser's own message would quote the text, keys included.
    throw new Error('HOOMAN_MODELS must be a JSON object with the lists "providers" and "llms". Unset it.');
  }
}

/** A warning, such as that a model takes no temperature, comes again at every step. */
function onlyOnce(warn: (warning: string) => void): (warning: string) => void {
  const told = new Set<string>();
  return (warning) => {
    if (told.size < 100 && !told.has(warning) && told.add(warning)) warn(warning);
  };
}
