import { once } from "node:events";
import { askStatus } from "@hooman/daemon/client";
import { daemonSource } from "./source.ts";
import type { StatusOptions } from "./status.ts";
import { canDraw } from "./terminal.ts";

/** `hooman status --watch`. A daemon has to run now. The dashboard waits out its later absences. */
export async function watchStatus({ socket, json }: StatusOptions): Promise<void> {
  await askStatus(socket);
  if (json) return printSnapshots();
  if (!canDraw()) throw new Error("--watch needs a terminal. Add --json for a line of JSON twice a second.");
  const { openDashboard } = await import("./dashboard.ts");
  const dashboard = openDashboard({ onQuit: () => dashboard.close() });
  await dashboard.closed;
}

async function printSnapshots(): Promise<void> {
  const unread = new AbortController();
  process.stdout.on("error", () => unread.abort());
  for await (const snapshot of daemonSource().watch({}, unread.signal)) {
    // A reader that has gone, as `head` does, ends the loop.
    if (!process.stdout.write(`${JSON.stringify(snapshot)}\n`))
      await once(process.stdout, "drain").catch(() => {});
  }
  if (!unread.signal.aborted) throw new Error("The daemon has stopped.");
}
