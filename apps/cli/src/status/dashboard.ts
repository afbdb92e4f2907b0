import { type Dashboard, type DashboardOptions, showDashboard } from "@hooman/dashboard";
import { daemonSource } from "./source.ts";

/** Import this lazily: it brings all the code that draws. */
export function openDashboard(options: Omit<DashboardOptions, "source">): Dashboard {
  // A terminal that has been closed fails every read and write, and SIGHUP says the same.
  for (const stream of [process.stdin, process.stdout]) stream.on("error", () => {});
  return showDashboard(
    { input: process.stdin, output: process.stdout },
    { ...options, source: daemonSource() },
  );
}
