import { existsSync } from "node:fs";
import { cannotSwitchOff } from "@hooman/acp-supervisor";
import type { Config, RouteConfig } from "@hooman/config";
import { isWithin } from "@hooman/workspace";
import { allSandboxOptions } from "./sandbox-settings.ts";

/** What is wrong with the `sandbox` settings, and the deny rules that an agent would not obey. */
export function trustProblems(
  config: Config,
  deniedOn: (route?: RouteConfig) => readonly string[],
): string[] {
  const denied = deniedOn();
  const ofRules = Object.entries(config.agents).flatMap(([name, agent]) => {
    const modes = denied.length > 0 ? [agent.mode, ...(agent.modes ?? [])] : [];
    const why = modes.map((mode) => cannotSwitchOff({ ...agent, mode }, denied)).find(Boolean);
    return why ? `permissions.deny cannot bind the agent "${name}". ${why}` : [];
  });
  const ofRoutes = config.routes.flatMap((route, index) => {
    const name = route.agent ?? config.agent;
    const [agent, kinds] = [config.agents[name], route.permissions?.deny ? deniedOn(route) : []];
    const why = agent && kinds.length > denied.length ? cannotSwitchOff(agent, kinds) : undefined;
    return why ? `routes[${index}].permissions.deny cannot bind the agent "${name}". ${why}` : [];
  });
  const ofFolders = allSandboxOptions(config).flatMap(({ read = [], write = [] }) => [
    ...[...read, ...write]
      .filter((path) => !existsSync(path))
      .map((path) => `sandbox: ${path} does not exist. Create it, or take it off the list.`),
    ...write
      .filter((path) => isWithin(config.paths.home, path))
      .map(
        (path) =>
          `sandbox.write: ${path} holds Hooman's own home. Name the folders in it that may be written to.`,
      ),
  ]);
  return [...ofRules, ...ofRoutes, ...ofFolders];
}
