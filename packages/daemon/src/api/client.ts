// The way to a daemon in another process. It loads nothing of the daemon itself.
import { setTimeout as sleep } from "node:timers/promises";
import { ControlClient } from "@hooman/control/client";
import { hasCode } from "@hooman/core";
import type { DaemonStatus } from "../status.ts";
import type { Api } from "./table.ts";

const ANSWER_MS = 10_000;

/** The API of the daemon that listens at `socket`. A call rejects with the code `not_running` if none does. */
export function connect(socket: string): Api {
  return new ControlClient(socket);
}

/** Like the operation `status`, but it does not wait for ever on a daemon that hangs. */
export async function askStatus(socket: string): Promise<DaemonStatus> {
  const patience = AbortSignal.timeout(ANSWER_MS);
  try {
    return await connect(socket).call("status", {}, patience);
  } catch (error) {
    throw patience.aborted ? new Error("A daemon is running, but does not answer. Restart it.") : error;
  }
}

/** Whether a daemon listens at `socket` now, or begins to within `waitMs`. */
export async function isRunning(socket: string, waitMs = 0): Promise<boolean> {
  for (const deadline = performance.now() + waitMs; ; await sleep(100)) {
    try {
      await askStatus(socket);
      return true;
    } catch (error) {
      if (!hasCode(error, "not_running")) throw error;
      if (performance.now() >= deadline) return false;
    }
  }
}
