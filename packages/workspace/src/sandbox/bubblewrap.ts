// How bubblewrap is called: a new namespace of every kind, and nothing mounted that is not listed.
import { execFile, spawnSync } from "node:child_process";
import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";

export type Environment = Readonly<Record<string, string | undefined>>;

/** One thing in the sandbox's file system. It is at `path` inside, and comes from the same path unless `from` is set. */
export interface Mount {
  readonly path: string;
  /** `hide` covers the path with an empty folder or file. */
  readonly access: "read" | "write" | "hide";
  readonly from?: string;
}

export const SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin";

const ISOLATION = [
  "--unshare-all",
  "--unshare-user",
  "--die-with-parent",
  "--new-session",
  "--cap-drop",
  "ALL",
];
/** On most systems these are links into /usr. */
const SYSTEM_FOLDERS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
/** What programs need of /etc. The rest may hold keys and passwords. */
const SYSTEM_SETTINGS = [
  ...[
    "alternatives",
    "ld.so.cache",
    "ld.so.conf",
    "ld.so.conf.d",
    "localtime",
    "os-release",
    "fonts",
    "terminfo",
  ],
  ...[
    "mime.types",
    "protocols",
    "services",
    "ssl/certs",
    "ssl/cert.pem",
    "ssl/openssl.cnf",
    "ca-certificates",
  ],
  ...["pki/tls/certs", "pki/tls/cert.pem", "pki/tls/openssl.cnf", "pki/ca-trust", "crypto-policies"],
].map((name) => `/etc/${name}`);
const ONE_OFF_MS = 10 * 60_000;

/** The system's programs, which every sandbox has. */
export function systemMounts(): Mount[] {
  const folders = SYSTEM_FOLDERS.filter((path) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory());
  return [...folders, ...SYSTEM_SETTINGS.filter(existsSync)].map((path) => ({ path, access: "read" }));
}

/** The arguments up to the program. A mount goes over those above it, and over earlier ones at its own path. */
export function bubblewrapArgs(mounts: readonly Mount[], cwd: string): string[] {
  const links = SYSTEM_FOLDERS.filter((path) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink());
  const ordered = mounts.toSorted((a, b) => a.path.length - b.path.length);
  const emptied = ordered.filter(
    ({ path, access }) =>
      access === "hide" && lstatSync(path, { throwIfNoEntry: false })?.isDirectory() !== false,
  );
  const mountArgs = (mount: Mount): string[] => {
    const { path, access, from = path } = mount;
    if (emptied.includes(mount)) return ["--tmpfs", path];
    return [access === "write" ? "--bind" : "--ro-bind", access === "hide" ? "/dev/null" : from, path];
  };
  return [
    ...ISOLATION,
    ...["--hostname", "sandbox", "--proc", "/proc", "--dev", "/dev"],
    ...links.flatMap((path) => ["--symlink", readlinkSync(path), path]),
    ...ordered.flatMap(mountArgs),
    // These are in memory, where files would escape the limits.
    ...["/", "/dev", ...emptied.map(({ path }) => path)].flatMap((path) => ["--remount-ro", path]),
    ...["--chdir", cwd],
  ];
}

/** The path of `bwrap`, looked for on the `PATH` of `env`. */
export function findBubblewrap(env: Environment): string | undefined {
  const folders = (env.PATH ?? SYSTEM_PATH).split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, "bwrap")).find(existsSync);
}

export function requireBubblewrap(env: Environment): string {
  const bwrap = findBubblewrap(env);
  if (!bwrap) throw new Error("bubblewrap is not installed.");
  return bwrap;
}

/** The arguments with which bubblewrap runs `program` where it sees only the system's programs and `mounts`. */
export function confined(mounts: readonly Mount[], program: readonly string[]): string[] {
  return [...bubblewrapArgs([...systemMounts(), ...mounts], "/"), "--", ...program];
}

/** Why this machine can have no sandbox, with the fix. It really starts one, since only that tells. */
export function whyNoSandbox(env: Environment): string | undefined {
  if (process.platform !== "linux")
    return "A sandbox needs Linux. Run Hooman there, or in a Linux virtual machine.";
  const bwrap = findBubblewrap(env);
  if (!bwrap)
    return "bubblewrap is not installed. Install it, for example with `sudo apt install bubblewrap`.";
  const args = confined([], ["prlimit", "--", "true"]);
  const { status, stderr, error } = spawnSync(bwrap, args, {
    env: { PATH: SYSTEM_PATH },
    encoding: "utf8",
    timeout: 10_000,
  });
  if (status === 0) return undefined;
  const said = error?.message ?? stderr.trim().split("\n")[0];
  if (said?.includes("prlimit")) return "prlimit is not installed. Install the package util-linux.";
  return `bubblewrap cannot make a sandbox here (${said}). Allow user namespaces: Ubuntu needs the AppArmor profile bwrap-userns-restrict, and a container needs a seccomp profile that permits them.`;
}

/**
 * Runs a shell script that sees only `mounts`, with `args` as `$1` and so on. This is how the host works in
 * a folder that a sandbox can write to: a link that was planted there leads nowhere. Returns what it printed.
 */
export async function runConfined(
  bwrap: string,
  mounts: readonly Mount[],
  script: string,
  args: readonly string[],
): Promise<string> {
  const all = confined(mounts, ["sh", "-ec", script, "sh", ...args]);
  const { stdout } = await promisify(execFile)(bwrap, all, {
    env: { PATH: SYSTEM_PATH },
    timeout: ONE_OFF_MS,
  }).catch((cause) => {
    throw new Error(`The sandbox's files could not be prepared: ${cause.stderr?.trim() || cause.message}`, {
      cause,
    });
  });
  return stdout;
}
