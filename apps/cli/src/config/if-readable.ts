import { type Config, ConfigError } from "@hooman/config";
import { readConfig } from "../home.ts";
import { warn } from "../output/fit.ts";

/** For a command that can do without: a daemon goes on through a broken edit. `otherwise` says what is then missing. */
export async function configIfReadable(argv: object, otherwise: string): Promise<Config | undefined> {
  try {
    return await readConfig(argv, { needs: [], withoutServers: true });
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    warn(`${otherwise} ${error.message}`);
    return undefined;
  }
}
