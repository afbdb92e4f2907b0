import type { Api, StoreApi } from "@hooman/daemon";
import { connect, isRunning } from "@hooman/daemon/client";
import { home, readConfig } from "./home.ts";
import { remark } from "./output/fit.ts";

/** The API of this home's daemon. */
export function daemonApi(): Api {
  return connect(home().socket);
}

/** Runs `work` on the store: through the daemon if one runs, so that it hears of changes, and else directly. */
export async function withStoreApi(argv: object, work: (api: StoreApi) => Promise<void>): Promise<void> {
  if (await isRunning(home().socket)) return work(daemonApi());
  const config = await readConfig(argv, { needs: ["store"], withoutServers: true });
  await (await import("@hooman/daemon/store")).withStore(config, work);
  // Otherwise a message that is listed as running, or was just retried, would seem to be under way.
  if (process.stderr.isTTY) remark("\nNo daemon is running here. Start one with `hooman daemon`.");
}
