const PROFILE = "hooman";

export const PROFILE_MODE = `permission-profile:${PROFILE}`;

/** What Codex's commands may do without asking. */
export interface Profile {
  readonly workspace: "read" | "write";
  /** It may read everything, which is safe in a sandbox. */
  readonly readsAll: boolean;
  /** Further settings, as `key=value`. */
  readonly settings: readonly string[];
}

/**
 * An option for Node that adds Hooman's permission profile to the arguments of Codex's launcher. codex-acp 2.14
 * offers only the profiles that `codex app-server` starts with, and passes it no arguments of ours.
 *
 * The profile lists what may be read, which includes Codex's own binary, since the sandbox runs it. With a
 * `deny` entry instead, Codex 0.177 keeps even an approved command off the network, and runs it in the
 * user's home if its own directory is below the denied one. A profile's mode takes its approval settings
 * from the user's, which may say never to ask, so those are set too.
 */
export function profileOption({ workspace, readsAll, settings }: Profile): string {
  const module = String.raw`
import { existsSync, realpathSync } from "node:fs";
const { argv, env } = process;
const set = (setting) => argv.push("-c", setting);
const scope = argv[2] === "app-server" && /^(.*\/@openai)\/codex\/bin\//.exec(realpathSync(argv[1]))?.[1];
if (scope) {
  env.NODE_OPTIONS = env.NODE_OPTIONS.replace(/ ?--import=data:\S+$/, "");
  const own = [scope + "/codex", scope + "/codex-" + process.platform + "-" + process.arch];
  const programs = (env.PATH ?? "").split(":").filter((path) => /^\/.*\/\.?s?bin$/.test(path));
  const folders = [...own, ...programs].filter(existsSync).map((path) => realpathSync(path));
  const readable = ${readsAll} ? [":root"] : [...new Set([":minimal", ...folders])];
  const rules = readable.map((path) => JSON.stringify(path) + '="read"');
  set('permissions.${PROFILE}.filesystem={":workspace_roots"={"."="${workspace}"},' + rules + "}");
  set('default_permissions="${PROFILE}"');
  set('approval_policy="on-request"');
  set('approvals_reviewer="user"');
  for (const setting of ${JSON.stringify(settings)}) set(setting);
}`;
  return `--import=data:text/javascript,${encodeURIComponent(module)}`;
}
