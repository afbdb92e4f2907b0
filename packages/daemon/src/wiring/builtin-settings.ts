import { join } from "node:path";
import type { Settings } from "@hooman/agent";
import type { Config } from "@hooman/config";

export function skillsOf({ paths }: Config): string {
  return join(paths.home, "skills");
}

/** What the built-in agent takes from the configuration, besides its models. */
export function builtinSettings(config: Config): Omit<Settings, "providers" | "llms"> {
  const fetched = config.permissions.allow.flatMap((rule) => /^agent:fetch\((.+)\)$/.exec(rule)?.[1] ?? []);
  return { closed: [config.paths.config], skills: skillsOf(config), privateHosts: fetched.flatMap(hostsOf) };
}

/** A rule names an address, or else a host, which without a port stands for the two of the web. */
function hostsOf(target: string): string[] {
  const url = /^https?:\/\//.test(target) && URL.parse(target);
  if (url) return [`${url.hostname}:${url.port || (url.protocol === "https:" ? 443 : 80)}`];
  return /:\d+$/.test(target) ? [target] : [`${target}:80`, `${target}:443`];
}
