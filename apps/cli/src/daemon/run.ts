import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { flushCompileCache } from "node:module";
import { loadConfig, type Overrides } from "@hooman/config";
import { createDaemon, type DaemonOptions } from "@hooman/daemon";
import { loadOptions } from "../home.ts";
import { thisProgram } from "../program.ts";
import { canDraw } from "../status/terminal.ts";
import { tuneForDaemon } from "../v8-flags.ts";
import { LogWriter } from "./log.ts";
import { Shutdown } from "./shutdown.ts";

export interface DaemonFlags
  extends Overrides,
    Pick<DaemonOptions, "session" | "yolo" | "debug" | "logFile"> {
  readonly dashboard?: boolean;
}

const LAST_OUTPUT_MS = 1000;

/** `hooman daemon`: all that concerns the process, such as its signals, its terminal and its exit. */
export async function runDaemon(flags: DaemonFlags): Promise<void> {
  const watch = loadOptions(flags, { overrides: flags });
  const config = loadConfig(watch);
  const interactive = flags.dashboard && process.stdin.isTTY && process.stdout.isTTY;
  const welcomes = interactive && !config.configured;
  const draws = interactive && !welcomes && canDraw();
  const { session, yolo, debug, logFile = welcomes || draws ? config.paths.log : undefined } = flags;

  const daemon = createDaemon({ config, watch, session, yolo, debug, logFile, program: thisProgram() });
  mkdirSync(config.paths.state, { recursive: true, mode: 0o700 });
  const log = new LogWriter(logFile);
  daemon.on("log", (entry) => log.write(entry));
  const shutdown = new Shutdown();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, shutdown.request);
  const stopped = once(shutdown.begun, "abort");

  let closeDashboard: (() => Promise<void>) | undefined;
  try {
    await daemon.start();
    // Node would wait for the exit, which a daemon that is killed never reaches.
    flushCompileCache();
    tuneForDaemon();
    // Only now, so that an error at the start is printed on a terminal that nothing has touched.
    if (draws) closeDashboard = (await import("./own-dashboard.ts")).showOwnDashboard(shutdown, log);
    if (welcomes) await (await import("./welcome.ts")).welcome(config, logFile, shutdown.begun);
    else await stopped;
    if (process.stdin.isTTY) log.note("info", "Ctrl-C again ends the wait for running turns.");
  } finally {
    if (!shutdown.begun.aborted) shutdown.request();
    await daemon.close(shutdown.hurried).finally(closeDashboard);
    // Output that nobody reads would keep the process alive.
    setTimeout(() => process.exit(), LAST_OUTPUT_MS).unref();
  }
}
