import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { promisify } from "node:util";
import type { Command } from "@hooman/core";
import { baseEnvironment } from "@hooman/subprocess";
import type { Environment } from "../presets/preset.ts";

const PACKAGE = /^((?:@[\w.-]+\/)?\w[\w.-]*)(?:@.+)?$/;

/** Downloads the packages that are run through npx. A sandbox has neither npm's cache nor its registry. */
export class NpxPrograms {
  readonly #programs = new Map<string, Promise<string>>();

  /** For `npx [--yes] PACKAGE ARGS`, the package's own program. Any other command stays as it is. */
  async resolve(launch: Command, env: Environment, timeout: number): Promise<Command> {
    const at = launch.args.findIndex((arg) => arg !== "--yes" && arg !== "-y");
    const spec = launch.args[at] ?? "";
    const name = PACKAGE.exec(spec)?.[1];
    if (basename(launch.command) !== "npx" || !name) return launch;
    const known = this.#programs.get(spec);
    const program = known ?? download(launch.command, spec, name, env, timeout);
    this.#programs.set(spec, program);
    const command = await program.catch((error) => {
      this.#programs.delete(spec);
      throw error;
    });
    if (!known || existsSync(command)) return { command, args: launch.args.slice(at + 1) };
    this.#programs.delete(spec); // Someone has cleared the cache.
    return this.resolve(launch, env, timeout);
  }
}

async function download(
  npx: string,
  spec: string,
  name: string,
  env: Environment,
  timeout: number,
): Promise<string> {
  const npm = Object.entries(env).filter(([variable]) => /^npm_/i.test(variable));
  const options = { env: { ...baseEnvironment(env), ...Object.fromEntries(npm) }, cwd: env.HOME, timeout };
  // npx shows where it has put a package only in the PATH that it gives a command.
  const args = ["--yes", `--package=${spec}`, "--call", "printenv PATH"];
  const { stdout } = await promisify(execFile)(npx, args, options).catch((error) => {
    const said = String(error.stderr || error.message).slice(-300);
    throw new Error(`npx could not download ${spec}. Run \`npm install -g ${name}\`.\n${said.trim()}`);
  });
  for (const folder of stdout.trim().split(delimiter)) {
    const manifest = join(folder, "..", name, "package.json");
    if (!existsSync(manifest)) continue;
    const { bin = {} } = JSON.parse(readFileSync(manifest, "utf8"));
    const program = typeof bin === "string" ? bin : (bin[basename(name)] ?? Object.values(bin)[0]);
    if (program) return join(manifest, "..", program);
  }
  throw new Error(
    `npx found no program in ${spec}. Install it, and give its path as the agent's \`command\`.`,
  );
}
