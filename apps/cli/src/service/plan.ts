import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { Config, HomePaths } from "@hooman/config";
import { usualFolders } from "@hooman/daemon/checks";
import { thisProgram } from "../program.ts";

/** What a service runs, whichever system runs it. */
export interface ServicePlan {
  readonly command: readonly string[];
  /** All that it gets of the shell's environment. Never a secret: those belong in `.env`. */
  readonly env: { readonly HOOMAN_HOME: string; readonly PATH: string };
  readonly directory: string;
  /** How long a shutdown may take before the daemon is killed. */
  readonly stopSeconds: number;
}

/** One home's service under systemd or launchd. Each command is a program and its arguments. */
export interface ServiceSystem {
  readonly file: string;
  readonly isRunning: { readonly command: readonly string[]; readonly prints: RegExp };
  readonly start: readonly (readonly string[])[];
  readonly stop: readonly string[];
  /** What else the user should know after installing. */
  readonly advice: string;
  /** The files that `logs` reads, which have to exist even if the daemon never starts. */
  readonly logFiles?: readonly string[];
  render(plan: ServicePlan): string;
  logs(lines: number, follow: boolean): readonly string[];
}

/** Ending the children, after the turns have had their grace. */
const CLEAN_UP_SECONDS = 20;

export function planService({ paths, daemon }: Config): ServicePlan {
  const otherFile = paths.config === join(paths.home, "config.json") ? [] : ["--config", paths.config];
  const { command, args } = thisProgram();
  const folders = [
    ...(process.env.PATH ?? "").split(delimiter),
    dirname(command),
    ...usualFolders(homedir()),
  ];
  return {
    command: [command, ...args, "daemon", "--no-dashboard", ...otherFile],
    env: { HOOMAN_HOME: paths.home, PATH: [...new Set(folders.filter(isAbsolute))].join(delimiter) },
    directory: homedir(),
    stopSeconds: Math.ceil(daemon.shutdownGrace / 1000) + CLEAN_UP_SECONDS,
  };
}

/** The plan is kept beside the state, so that `doctor` can check it without parsing a unit or a plist. */
export function planFile({ state }: HomePaths): string {
  return join(state, "service.json");
}

export function installedPlan(paths: HomePaths): ServicePlan | undefined {
  return existsSync(planFile(paths)) ? JSON.parse(readFileSync(planFile(paths), "utf8")) : undefined;
}
