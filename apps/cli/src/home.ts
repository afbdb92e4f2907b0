import { homedir } from "node:os";
import type { Config, LoadOptions } from "@hooman/config";
import { type HomePaths, homePaths } from "@hooman/config/home";
import { CHANNEL_NAMES } from "@hooman/daemon/channels";

type Wanted = Pick<LoadOptions, "overrides" | "needs" | "withoutServers" | "withoutAgent">;

/** The home's paths. It reads no file, so a command that only talks to the daemon stays quick. */
export function home(): HomePaths {
  return homePaths(process.env, homedir());
}

/** How this process loads its configuration. `argv` is the command's, for its `--config`. */
export function loadOptions(argv: object, wanted: Wanted = {}): LoadOptions {
  const file = "config" in argv && typeof argv.config === "string" ? argv.config : undefined;
  return { env: process.env, userHome: homedir(), file, channels: CHANNEL_NAMES, ...wanted };
}

/** The configuration for a command. One that only inspects passes the `needs` that it has, often none. */
export async function readConfig(argv: object, wanted?: Wanted): Promise<Config> {
  const { loadConfig } = await import("@hooman/config");
  return loadConfig(loadOptions(argv, wanted));
}
