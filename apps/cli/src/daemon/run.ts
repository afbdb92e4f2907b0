import { once } from "node:events";
import { flushCompileCache } from "node:module";
import { setFlagsFromString } from "node:v8";
import { loadConfig, type Overrides, watchConfig } from "@hooman/config";
import { claimHome } from "@hooman/control";
import { loadOptions } from "../home.ts";
import { canDraw } from "../status/terminal.ts";
import { composeDaemon } from "./daemon.ts";
import { Log } from "./log.ts";
import { logEvents } from "./log-events.ts";
import { checkSettings, type Switches } from "./settings.ts";
import { Shutdown } from "./shutdown.ts";

export interface DaemonFlags extends Overrides, Switches {
  readonly dashboard?: boolean;
  readonly debug?: boolean;
  readonly logFile?: string;
}

const LAST_OUTPUT_MS = 1000;
const V8_FLAGS = [
  // One burst of messages would otherwise leave a large young generation for good.
  "--semi-space-growth-factor=1",
  // Its threads take more time from the agent and the servers than they save us.
  "--no-parallel-scavenge",
  // So do those of the thorough optimiser, and the quick one is cheap enough to start on what a few messages
  // have used. Node 22 is built without the quick one.
  ...(Reflect.get(process.config.variables, "v8_enable_maglev")
    ? ["--no-turbofan", "--invocation-count-for-maglev=100"]
    : []),
];

/** `hooman daemon`: all that concerns the process, such as its signals, its terminal and its exit. */
export async function runDaemon(flags: DaemonFlags): Promise<void> {
  const options = loadOptions(flags, { overrides: flags });
  const config = loadConfig(options);
  checkSettings(config);
  const release = claimHome(config.paths.lock);

  const shutdown = new Shutdown();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, shutdown.request);
  const stopped = once(shutdown.begun, "abort");

  const interactive = flags.dashboard && process.stdin.isTTY && process.stdout.isTTY;
  const welcomes = interactive && !config.configured;
  const draws = interactive && !welcomes && canDraw();
  const log = new Log({
    debug: flags.debug,
    secrets: config.secrets,
    file: flags.logFile ?? (welcomes || draws ? config.paths.log : undefined),
  });
  const daemon = await composeDaemon(config, flags, log);
  logEvents(daemon, log.pino);
  let closeDashboard: (() => Promise<void>) | undefined;
  try {
    await daemon.start();
    // Node would wait for the exit, which a daemon that is killed never reaches.
    flushCompileCache();
    // Set this late, because Node's own modules load more slowly once a flag has changed.
    for (const flag of V8_FLAGS) setFlagsFromString(flag);
    const stopWatching = watchConfig(options, (change) => daemon.reconfigure(change));
    // Only now, so that an error at the start is printed on a terminal that nothing has touched.
    if (draws)
      closeDashboard = (await import("./own-dashboard.ts")).showOwnDashboard(
        config.paths.socket,
        shutdown,
        log,
      );
    if (welcomes) await (await import("./welcome.ts")).welcome(config, log, shutdown.begun);
    else await stopped;
    stopWatching();
  } finally {
    if (!shutdown.begun.aborted) shutdown.request();
    await daemon.close(shutdown.hurried).finally(closeDashboard);
    release();
    // Output that nobody reads would keep the process alive.
    setTimeout(() => process.exit(), LAST_OUTPUT_MS).unref();
  }
}
