import { delimiter, dirname, join } from "node:path";
import { findCommand } from "@hooman/acp-supervisor";
import type { Environment } from "@hooman/config";

/** Where installers put programs. A login shell adds these to `PATH`, and a service manager does not. */
export function usualFolders(userHome: string): string[] {
  const own = [".local/bin", "bin", ".npm-global/bin", ".bun/bin", ".cargo/bin", ".opencode/bin"];
  return [
    ...own.map((folder) => join(userHome, folder)),
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/usr/bin",
    "/bin",
  ];
}

/** The path of a command that is not on the `PATH` of `env`, but is on that of `shell` or in a usual folder. */
export function findOffPath(command: string, env: Environment, shell: Environment): string | undefined {
  if (command.includes("/") || findCommand(command, env)) return undefined;
  return findCommand(command, { PATH: [shell.PATH, ...usualFolders(shell.HOME ?? "")].join(delimiter) });
}

/** The fix for a command that is installed, but not on the `PATH` that it is started with. */
export function whereItIs(command: string, shell: Environment, own: Environment = {}): string | undefined {
  const path = findOffPath(command, { ...shell, ...own }, shell);
  return path && `It is at ${path}. Add ${dirname(path)} to PATH, or write that whole path as its "command".`;
}
