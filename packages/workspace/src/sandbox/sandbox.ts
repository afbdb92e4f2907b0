import { existsSync, mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { basename, extname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { Attachment, Command, ModelEndpoint, Sandbox, SandboxFile, SandboxProgram } from "@hooman/core";
import { loopbackEntries } from "@hooman/network/egress";
import { GATEWAY_PORT, Gateway } from "../gateway/gateway.ts";
import { bubblewrapArgs, type Environment, type Mount, systemMounts } from "./bubblewrap.ts";
import { certificatesOf, INSIDE, sandboxEnvironment } from "./environment.ts";
import { createLayout, type Layout, linkPrograms, writeIdentity } from "./layout.ts";
import { installOf, nodePrograms } from "./programs.ts";
import type { InitSettings } from "./sandbox-init.ts";
import { rebase, secondPlace } from "./second-place.ts";
import { DEFAULT_LIMITS, type PermitHost, type SandboxSettings } from "./settings.ts";
import { hidingMounts, isWithin, type SharedFolders, sharedMounts } from "./shared-folders.ts";
import { copyAttachment, putInHome, removeRun } from "./transfer.ts";

/** It lies beside this file: in `src`, in `dist`, and in a bundle that lists it as an entry. */
const INIT = fileURLToPath(new URL(`sandbox-init${extname(import.meta.url)}`, import.meta.url));
const INIT_INSIDE = `${INSIDE}/init.m${extname(INIT).slice(1)}`;
const SOCKET = "gateway.sock";
/** The proxy variables are for the real program, and Node would load its HTTP client for them. Node 22.20 has neither. */
const WITHOUT_PROXY = process.allowedNodeEnvironmentFlags.has("--use-env-proxy")
  ? ["--no-use-env-proxy"]
  : [];
const MB = 2 ** 20;
/** The kernel's limit on a process also counts memory that a runtime such as V8 only reserves. */
const RESERVED_MB = 1024;

export interface SandboxOptions {
  readonly bwrap: string;
  readonly folder: string;
  readonly settings: SandboxSettings;
  readonly folders: SharedFolders;
  /** The host's environment. */
  readonly env: Environment;
  readonly permitHost: PermitHost;
  /** A conversation's own attachments on the host, which are then mounted rather than copied. */
  readonly attachments?: string;
}

/** One open sandbox: its folders, its gateway, and the commands that run a program inside. */
export class BubblewrapSandbox implements Sandbox {
  readonly id: string;
  readonly home: string;
  readonly readable: readonly string[];
  readonly writable: readonly string[];
  readonly readOnly: readonly string[];
  readonly hidden: readonly string[];
  readonly hosts: readonly string[];
  readonly layout: Layout;
  /** One entry for each session that has it open. */
  readonly conversations: string[] = [];
  readonly #options: SandboxOptions;
  readonly #gateway: Gateway;
  readonly #mounts: readonly Mount[];
  readonly #env: Record<string, string>;
  readonly #seenAt: string;

  constructor(options: SandboxOptions) {
    const { settings, folders, env, permitHost } = options;
    const { hosts = [] } = settings;
    const shared = sharedMounts(folders);
    this.#options = options;
    this.layout = createLayout(options.folder);
    const { home, work, results, run } = this.layout;
    const attachments = options.attachments ?? this.layout.attachments;
    const own: Mount[] = [
      { path: home, access: "write" },
      { path: work, access: "write" },
      { path: attachments, access: "read" },
      { path: results, access: "read" },
    ];
    const pathsOf = (access: Mount["access"]): string[] =>
      [...own, ...shared].filter((mount) => mount.access === access).map(({ path }) => path);
    this.id = `${basename(options.folder)}/${basename(run)}`;
    this.home = home;
    this.hosts = hosts;
    this.writable = pathsOf("write");
    this.readOnly = pathsOf("read");
    this.readable = [...this.writable, ...this.readOnly];
    this.hidden = hidingMounts(shared, folders.hidden).map(({ path }) => path);
    const around = [...systemMounts(), ...this.#supportMounts(), ...shared];
    this.#seenAt = secondPlace(this.layout.root, settings.seenAt, [...around, ...own]);
    const again = [home, work].map((from): Mount => ({ path: this.seenInside(from), from, access: "write" }));
    this.#env = sandboxEnvironment(env, this.seenInside(home), hosts);
    this.#mounts = [...around, ...own, ...again.filter(({ path, from }) => path !== from)];
    this.#gateway = new Gateway({ hosts, env, permit: (...args) => permitHost(this.conversations, ...args) });
  }

  listen(): Promise<void> {
    return this.#gateway.listen(join(this.layout.run, SOCKET));
  }

  seenInside(path: string): string {
    return rebase(path, this.layout.root, this.#seenAt);
  }

  seenOutside(path: string): string {
    return rebase(path, this.#seenAt, this.layout.root);
  }

  wrap({ command, args, env, cwd = this.home, read = [] }: SandboxProgram): ReturnType<Sandbox["wrap"]> {
    const installs = [installOf(command), ...read].map((path): Mount => ({ path, access: "read" }));
    // Its own, since it has other mounts than the shell or another program.
    const temp = mkdtempSync(`${this.layout.temp}-`);
    const prefix = [...this.#bubblewrap(installs, temp, this.seenInside(cwd)), ...this.#init()];
    // The variables are not among the arguments, which the host's other users can read.
    return {
      command: this.#options.bwrap,
      args: [...prefix, realpathSync(command), ...args],
      env: { ...env, ...this.#env },
    };
  }

  shell(cwd: string): Command {
    const variables = Object.entries(this.#env).flatMap((variable) => ["--setenv", ...variable]);
    return {
      command: this.#options.bwrap,
      args: [...this.#bubblewrap([], this.layout.temp, cwd), ...variables, ...this.#init()],
    };
  }

  model(endpoint: ModelEndpoint): { url: string; key: string } {
    return this.#gateway.addModel(endpoint);
  }

  proxy(url: string): string {
    return this.#gateway.addToolProxy(url);
  }

  put(files: readonly SandboxFile[]): Promise<void> {
    return putInHome(this.#options.bwrap, this.layout, files);
  }

  async deliver(attachments: readonly Attachment[]): Promise<Attachment[]> {
    if (this.#options.attachments !== undefined) return [...attachments];
    // One that cannot be copied stays a link, and the agent can say that the file is missing.
    return Promise.all(
      attachments.map((file) => (file.copied ? copyAttachment(this.layout, file).catch(() => file) : file)),
    );
  }

  close(): Promise<void> {
    this.#gateway.close();
    return removeRun(this.#options.bwrap, this.layout.run);
  }

  /** What makes it a place that programs can work in: Node, a user's name, certificates and the gateway. */
  #supportMounts(): Mount[] {
    const { run } = this.layout;
    const programs = nodePrograms();
    linkPrograms(this.layout, programs);
    const certificates = Object.entries(certificatesOf(this.#options.env)).filter(([, file]) =>
      existsSync(file),
    );
    const placed = {
      ...writeIdentity(this.layout),
      ...Object.fromEntries(certificates.map(([name, file]) => [`${INSIDE}/${name}.pem`, file])),
      [`${INSIDE}/bin`]: join(run, "bin"),
      [`${INSIDE}/${SOCKET}`]: join(run, SOCKET),
      [INIT_INSIDE]: INIT,
    };
    const installs = [
      process.execPath,
      ...Object.values(programs)
        .filter((path) => path !== process.execPath)
        .map(installOf),
    ];
    return [
      ...installs.map((path): Mount => ({ path, access: "read" })),
      ...Object.entries(placed).map(([path, from]): Mount => ({ path, from, access: "read" })),
    ];
  }

  #bubblewrap(installs: readonly Mount[], temp: string, cwd: string): string[] {
    const isWritable = ({ path }: Mount): boolean => this.writable.some((folder) => isWithin(path, folder));
    const mounts = [...this.#mounts, ...installs.filter((mount) => !isWritable(mount))];
    const temporary = ["/tmp", "/dev/shm"].flatMap((path) => temporaryMounts(path, temp, mounts));
    return bubblewrapArgs(
      [...temporary, ...mounts, ...hidingMounts(mounts, this.#options.folders.hidden)],
      cwd,
    );
  }

  #init(): string[] {
    const { hosts = [], limits } = this.#options.settings;
    const { memoryMB, processes, fileSizeMB } = { ...DEFAULT_LIMITS, ...limits };
    const init: InitSettings = {
      socket: `${INSIDE}/${SOCKET}`,
      port: GATEWAY_PORT,
      forwards: loopbackEntries(hosts).filter(({ port }) => port !== 0),
      memoryBytes: memoryMB * MB,
    };
    const caps = [
      `--data=${(memoryMB + RESERVED_MB) * MB}`,
      `--nproc=${processes}`,
      `--fsize=${fileSizeMB * MB}`,
      "--core=0",
    ];
    return [
      "--",
      process.execPath,
      "--disable-sigusr1",
      "--no-warnings",
      ...WITHOUT_PROXY,
      INIT_INSIDE,
      JSON.stringify(init),
      "prlimit",
      ...caps,
      "--",
    ];
  }
}

/**
 * A writable folder at `path`, kept on disk below `temp`. bubblewrap follows links on its way to a mount point, so
 * the way to each of `mounts` that lies below begins with a mount of its own, which nothing inside can replace.
 */
function temporaryMounts(path: string, temp: string, mounts: readonly Mount[]): Mount[] {
  if (mounts.some((mount) => mount.path === path)) return [];
  const from = join(temp, basename(path));
  mkdirSync(from, { recursive: true });
  const below = mounts.filter((mount) => isWithin(mount.path, path)).map((mount) => mount.path);
  const tops = new Set(below.map((inner) => join(path, relative(path, inner).split("/")[0] ?? "")));
  const ways = [...tops].filter((top) => !below.includes(top));
  return [{ path, from, access: "write" }, ...ways.map((top): Mount => ({ path: top, access: "hide" }))];
}
