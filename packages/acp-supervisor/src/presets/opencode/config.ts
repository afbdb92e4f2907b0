import { dirname, join, resolve } from "node:path";
import { type Fields, homeOf, merge, parseSettings, readText } from "../own-files.ts";
import type { Environment } from "../preset.ts";

/** The user's settings, from every place but a project, with `{env:NAME}` and `{file:PATH}` filled in. */
export function readConfig(env: Environment): Fields {
  const global = join(env.XDG_CONFIG_HOME || join(homeOf(env), ".config"), "opencode");
  const within = (folder: string | undefined): string[] =>
    folder ? [join(folder, "opencode.json"), join(folder, "opencode.jsonc")] : [];
  const paths = [
    join(global, "config.json"),
    ...within(global),
    ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : []),
    ...within(join(homeOf(env), ".opencode")),
    ...within(env.OPENCODE_CONFIG_DIR),
  ];
  const fill = (text: string | undefined, folder: string): Fields =>
    parseSettings(
      text?.replace(/\{(env|file):([^}]+)\}/g, (_, source, name: string) => {
        const value =
          source === "env" ? env[name] : readText(resolve(folder, name.replace(/^~/, homeOf(env))));
        return JSON.stringify(value?.trim() ?? "").slice(1, -1);
      }),
    );
  const layers = paths.map((path) => fill(readText(path), dirname(path)));
  return [...layers, fill(env.OPENCODE_CONFIG_CONTENT, global)].reduce(merge);
}

/** Files that keep opencode 1.19 from fetching its plugin library from npm into a folder of settings. */
export const NO_PLUGIN_INSTALL: Readonly<Record<string, string>> = {
  "node_modules/.keep": "",
  "package-lock.json": JSON.stringify({ packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } }),
};

/** The variables under which it downloads nothing by itself. */
export const OFFLINE: Readonly<Record<string, string>> = Object.fromEntries(
  ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"].map((what) => [
    `OPENCODE_DISABLE_${what}`,
    "1",
  ]),
);
