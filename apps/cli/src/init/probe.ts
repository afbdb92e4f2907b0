import type { Config } from "@hooman/config";
import { type Probe, probe } from "@hooman/daemon/checks";
import { thisProgram } from "../program.ts";

/** Runs `use` while these servers run, as they would in the daemon. */
export function withServers<T>(
  config: Config,
  servers: Config["servers"],
  use: (probe: Probe) => Promise<T>,
): Promise<T> {
  return probe({ config, program: thisProgram() }, servers, use);
}
