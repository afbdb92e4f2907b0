import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { type AgentOptions, type Settings, serveAgent, stdioStream } from "@hooman/agent";
import { privatePaths } from "@hooman/config/home";
import manifest from "../../package.json" with { type: "json" };
import { modelsOf } from "../entries.ts";
import { home, readConfig } from "../home.ts";
import type { Provide } from "./editor.ts";

/**
 * The agent mostly waits on the network, and V8's roomy heap and three compilers would cost it 40 MB.
 * Maglev stays on: for about 5 MB it takes a third off a turn, and the other two add nothing to that.
 */
const FRUGAL_V8 = [
  "--semi-space-growth-factor=1",
  "--optimize-for-size",
  "--no-turbofan",
  "--no-sparkplug",
  "--no-wasm-tier-up",
  "--no-wasm-dynamic-tiering",
];

const CHECK_AFTER_MS = 1000;

export async function runBuiltin(argv: object): Promise<void> {
  const paths = home();
  let isAsked = false;
  let editor: Promise<Provide> | undefined;
  const options: AgentOptions = {
    version: manifest.version,
    stateFile: paths.sessions,
    env: process.env,
    providers: [],
    llms: [],
    onWarning: warnOnlyOnce(),
    async reload() {
      isAsked = true;
      const { closed = [], ...models } = await settings(argv);
      return { ...models, closed: [...privatePaths(paths), ...closed] };
    },
    async provide(requested, cwd) {
      editor ??= import("./editor.ts").then(({ provider }) => provider(argv));
      return (await editor)(requested, cwd);
    },
  };
  const agent = serveAgent(stdioStream(process.stdin, process.stdout), options);
  // Set late, because Node's own modules load more slowly once a flag has changed.
  for (const flag of FRUGAL_V8) setFlagsFromString(flag);
  // Commands and servers run in process groups of their own, so a signal to us does not reach them.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, agent.close);
  // A client hears of a bad configuration when it opens a session. Whoever opens none should hear of it too.
  await Promise.race([agent.closed, sleep(CHECK_AFTER_MS, undefined, { ref: false })]);
  try {
    if (!isAsked) await settings(argv);
    await agent.closed;
  } finally {
    agent.close();
  }
}

async function settings(argv: object): Promise<Settings> {
  // The daemon passes the models with their variables filled in, so that we need none of its other keys.
  const json = process.env.HOOMAN_MODELS;
  if (!json) {
    const config = await readConfig(argv, { needs: ["providers", "llms"], withoutServers: true });
    return { ...modelsOf(config), closed: [config.paths.config] };
  }
  try {
    const { providers, llms, closed = [] } = JSON.parse(json);
    return { providers: [...providers], llms: [...llms], closed };
  } catch {
    // The parser's own message would quote the text, keys included.
    throw new Error('HOOMAN_MODELS must be a JSON object with the lists "providers" and "llms". Unset it.');
  }
}

/** A warning, such as that a model takes no temperature, comes again at every step. */
function warnOnlyOnce(): (warning: string) => void {
  const told = new Set<string>();
  return (warning) => {
    if (told.size < 100 && !told.has(warning) && told.add(warning)) console.error(warning);
  };
}
