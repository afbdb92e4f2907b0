import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { PRESETS } from "@hooman/acp-supervisor";
import { type Config, ConfigError, loadConfig } from "@hooman/config";
import { matchesPattern } from "@hooman/core";
import type { ServicePlan } from "./plan.ts";

/** Set in a shell, these change how an agent or a server reaches the outside. */
const NETWORK_SETTINGS = /^(https?_proxy|no_proxy|node_extra_ca_certs|ssl_cert_(file|dir))$/i;

/** What works in this shell and would not in the service. `fatal` keeps the daemon from starting. */
export function serviceLacks(plan: ServicePlan, config: Config): { fatal: string[]; doubtful: string[] } {
  const moved = plan.command.slice(0, 2).filter((path) => path.startsWith("/") && !existsSync(path));
  const fatal = moved.map((path) => `${path} is gone. Run \`hooman service install\` again.`);
  const file = existsSync(config.paths.config) ? config.paths.config : undefined;
  try {
    const { environment } = loadConfig({
      env: { ...plan.env, HOME: homedir(), USER: process.env.USER },
      userHome: homedir(),
      file,
    });
    const patterns = Object.values(config.agents).flatMap(({ preset }) =>
      preset ? PRESETS[preset].variables : [],
    );
    const missed = Object.keys(process.env).filter(
      (name) =>
        !(name in environment) &&
        (NETWORK_SETTINGS.test(name) || patterns.some((pattern) => matchesPattern(pattern, name))),
    );
    const doubt = `The service does not get ${missed.join(", ")} from this shell. Add what it needs to ${config.paths.dotenv}.`;
    return { fatal, doubtful: missed.length > 0 ? [doubt] : [] };
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    const unset = error.problems.map((problem) =>
      problem.replace(", or export it.", ": a service does not see your shell's variables."),
    );
    return { fatal: [...fatal, ...unset], doubtful: [] };
  }
}
