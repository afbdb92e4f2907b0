import { openDashboard } from "../status/dashboard.ts";
import { tuneForDashboard } from "../v8-flags.ts";
import type { LogWriter } from "./log.ts";
import type { Shutdown } from "./shutdown.ts";

/**
 * The dashboard on the daemon's own terminal. Gives the function that closes it. If it fails, the daemon
 * goes on, and the log takes its place.
 */
export function showOwnDashboard(shutdown: Shutdown, log: LogWriter): () => Promise<void> {
  tuneForDashboard();
  const dashboard = openDashboard({ stopping: shutdown.begun, onQuit: shutdown.request });
  const closed = dashboard.closed.catch((error: Error) => {
    log.file = undefined;
    log.note("error", `The dashboard failed, and the daemon goes on without it. ${error.stack}`);
  });
  return () => {
    dashboard.close();
    return closed;
  };
}
