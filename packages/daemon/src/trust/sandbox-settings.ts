import { join } from "node:path";
import { PRESETS } from "@hooman/acp-supervisor";
import { type Config, privatePaths } from "@hooman/config";
import type { SandboxSettings } from "@hooman/workspace";
import type { SandboxOptions } from "./placement.ts";

/** Where people keep keys. A sandbox does not see these even if it is given the home directory around them. */
export const KEY_STORES: readonly string[] = [
  ...[
    ".ssh",
    ".gnupg",
    ".aws",
    ".azure",
    ".kube",
    ".docker",
    ".netrc",
    ".npmrc",
    ".pgpass",
    ".git-credentials",
  ],
  ...[".config/gh", ".config/gcloud", ".local/share/keyrings"],
];

/** Every `sandbox` setting that gives a sandbox, wherever it is written. */
export function allSandboxOptions({ sandbox, agents, routes }: Config): SandboxOptions[] {
  const settings = [sandbox, ...[...Object.values(agents), ...routes].map((holder) => holder.sandbox)];
  return settings.flatMap((setting) => setting || []);
}

/** The user's and Hooman's own files, which no sandbox sees. */
function hiddenPaths({ paths, environment: { HOME } }: Config): string[] {
  const ofAgents = Object.values(PRESETS).flatMap(({ privateFiles = [] }) => privateFiles);
  const inHome = HOME ? [...KEY_STORES, ...ofAgents].map((name) => join(HOME, name)) : [];
  return [...privatePaths(paths), ...inHome];
}

export function sandboxSettings(
  config: Config,
  { hosts, read, write, limits }: SandboxOptions,
): SandboxSettings {
  const withProject = Object.values(config.agents).filter(({ cwd }) => cwd !== undefined);
  const repositories = Object.values(config.projects);
  // A custom command may be any of the known agents.
  const presets = (repositories.length > 0 ? Object.values(config.agents) : withProject).flatMap(
    ({ preset }) => (preset ? PRESETS[preset] : Object.values(PRESETS)),
  );
  return {
    hosts,
    read,
    write,
    limits,
    hidden: hiddenPaths(config),
    untrusted: allSandboxOptions(config).flatMap((options) => options.write ?? []),
    projects: {
      folders: [...withProject.flatMap(({ cwd }) => cwd ?? []), ...repositories],
      settings: [...new Set(presets.flatMap(({ projectSettings = [] }) => projectSettings))],
    },
  };
}
