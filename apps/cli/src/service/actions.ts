import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type HomePaths, homePaths } from "@hooman/config/home";
import { isRunning } from "@hooman/daemon/client";
import { home, readConfig } from "../home.ts";
import { say, warn } from "../output/fit.ts";
import { report } from "../output/report.ts";
import { launchd } from "./launchd.ts";
import { planFile, planService, type ServiceSystem } from "./plan.ts";
import { systemd } from "./systemd.ts";

const START_MS = 15_000;
const NOT_INSTALLED = "No service is installed for this home. `hooman service install` adds one.";

export async function install(argv: { readonly print?: boolean }): Promise<void> {
  const config = await readConfig(argv);
  const { paths } = config;
  const system = systemFor(paths);
  const plan = planService(config);
  if (argv.print) return void process.stdout.write(system.render(plan));

  const { fatal, doubtful } = (await import("./lacks.ts")).serviceLacks(plan, config);
  if (fatal.length > 0) throw new Error(fatal.join("\n"));
  for (const doubt of doubtful) warn(doubt);
  if (plan.command.some((word) => /\/(_npx|dlx)\//.test(word))) {
    warn("This copy of Hooman is in a cache that may be cleared. Install it for good, and run this again.");
  }
  if (existsSync(system.file)) await stop(system, plan.stopSeconds);
  if (await isRunning(paths.socket))
    throw new Error("A daemon is already running outside the service. Stop it, and run this again.");

  mkdirSync(paths.state, { recursive: true, mode: 0o700 });
  mkdirSync(dirname(system.file), { recursive: true });
  writeFileSync(system.file, system.render(plan), { mode: 0o644 });
  writeFileSync(planFile(paths), JSON.stringify(plan), { mode: 0o600 });
  say(`Wrote ${system.file}`);
  for (const file of system.logFiles ?? []) appendFileSync(file, "", { mode: 0o600 });
  for (const command of system.start) {
    const { failure } = run(command);
    if (failure)
      throw new Error(
        `${failure}\nRun this again from a full login of this user, or have your own supervisor run \`hooman daemon\`.`,
      );
  }
  if (!(await isRunning(paths.socket, START_MS))) {
    throw new Error(
      "The service is installed, but its daemon does not answer. `hooman service logs` says why.",
    );
  }
  say(`The daemon is running. ${system.advice}`);
}

export async function uninstall(): Promise<void> {
  const paths = home();
  const system = systemFor(paths);
  const installed = existsSync(system.file);
  if (installed) await stop(system, 60);
  rmSync(planFile(paths), { force: true });
  if (!installed) return say("No service is installed for this home.");
  rmSync(system.file);
  say(`Stopped the service and removed ${system.file}. Everything in ${paths.home} is kept.`);
}

export async function status(json: boolean | undefined): Promise<void> {
  const paths = home();
  const system = systemFor(paths);
  const installed = existsSync(system.file);
  const running = installed && isActive(system);
  const answers = await isRunning(paths.socket);
  if (!running || !answers) process.exitCode = 1;
  report(json, { installed, running, answers, file: system.file }, () => [
    !installed && NOT_INSTALLED,
    installed &&
      (running && answers
        ? `The service is running (${system.file}).`
        : `The service is installed (${system.file}), but its daemon is not running. \`hooman service logs\` says why.`),
  ]);
}

export function logs({ lines, follow }: { readonly lines: number; readonly follow: boolean }): void {
  if (!Number.isInteger(lines) || lines < 0) throw new Error("--lines must be a whole number.");
  const system = systemFor(home());
  if (!existsSync(system.file)) throw new Error(NOT_INSTALLED);
  const { failure } = run(system.logs(lines, follow), "inherit");
  if (failure) throw new Error(failure);
}

/** Each home has a service of its own, and the usual home's is plainly `hooman`. */
function systemFor(paths: HomePaths): ServiceSystem {
  const usual = paths.home === homePaths({}, homedir()).home;
  const name = usual
    ? "hooman"
    : `hooman-${createHash("sha256").update(paths.home).digest("hex").slice(0, 8)}`;
  if (process.platform === "linux")
    return systemd(name, process.env.XDG_CONFIG_HOME || join(homedir(), ".config"));
  if (process.platform === "darwin")
    return launchd(
      name,
      { home: homedir(), id: userInfo().uid },
      { daemon: paths.log, errors: join(paths.state, "service.log") },
    );
  throw new Error("`hooman service` needs systemd or launchd. Have your own supervisor run `hooman daemon`.");
}

function isActive({ isRunning }: ServiceSystem): boolean {
  return isRunning.prints.test(run(isRunning.command).output);
}

async function stop(system: ServiceSystem, seconds: number): Promise<void> {
  // Stopping what is not loaded fails, and is as good as done. launchd returns before the daemon has ended.
  const { failure } = run(system.stop);
  const deadline = performance.now() + seconds * 1000;
  while (run(system.isRunning.command).failure === undefined) {
    if (failure || performance.now() > deadline)
      throw new Error(failure ?? "The service has not stopped yet. Try again.");
    await sleep(200);
  }
}

function run(
  [program = "", ...args]: readonly string[],
  stdio: "pipe" | "inherit" = "pipe",
): { output: string; failure?: string } {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", stdio });
  const reason = error ? `${program} is not installed.` : stderr?.trim();
  return {
    output: stdout ?? "",
    failure: status === 0 ? undefined : `\`${[program, ...args].join(" ")}\` failed. ${reason ?? ""}`.trim(),
  };
}
