import { dirname } from "node:path";
import { PRESETS } from "@hooman/acp-supervisor";
import type { Config } from "@hooman/config";
import { type Finding, findOffPath, ok, problem, warning } from "@hooman/daemon/checks";
import { serviceLacks } from "./lacks.ts";
import { installedPlan } from "./plan.ts";

/** Whether the installed service, with its own `PATH` and no shell, has what the configuration needs. */
export function checkService(config: Config): Finding[] {
  const plan = installedPlan(config.paths);
  if (!plan) return [];
  const { fatal, doubtful } = serviceLacks(plan, config);
  const entries = [
    ...Object.values(config.agents).map(({ command, preset, env }) => ({
      command: command ?? (preset && PRESETS[preset].program?.command),
      env,
    })),
    ...Object.values(config.servers).flatMap((server) => ("command" in server ? [server] : [])),
  ];
  for (const { command, env } of entries) {
    const path = command && findOffPath(command, { ...plan.env, ...env }, process.env);
    if (path)
      fatal.push(
        `Its PATH lacks ${dirname(path)}, which holds ${command}. Run \`hooman service install\` again.`,
      );
  }
  return [
    ...(fatal.length === 0 ? [ok("service", "It has the programs and variables that it needs.")] : []),
    ...[...new Set(fatal)].map((text) => problem("service", text)),
    ...doubtful.map((text) => warning("service", text)),
  ];
}
