import { mkdirSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * A sandbox's folders on the host. The sandbox can write to `home`, `work` and `temp`, so the host never reads
 * or writes below those by path. It cannot replace them, since they are its mounts.
 */
export interface Layout {
  readonly root: string;
  readonly home: string;
  /** Holds each of its conversations' private directory and checkout. */
  readonly work: string;
  /** Both are read-only inside. */
  readonly attachments: string;
  readonly results: string;
  /** What lasts only while the sandbox is open: the gateway's socket, `temp`, and files on their way in. */
  readonly run: string;
  readonly temp: string;
}

export const RUNS = "run";
export const ATTACHMENTS = "attachments";
export const RESULTS = "tool-results";

export function createLayout(folder: string): Layout {
  mkdirSync(join(folder, RUNS), { recursive: true, mode: 0o700 });
  const root = realpathSync(folder);
  const run = mkdtempSync(join(root, RUNS, "/"));
  const layout = {
    root,
    home: join(root, "home"),
    work: join(root, "work"),
    attachments: join(root, ATTACHMENTS),
    results: join(root, RESULTS),
    run,
    temp: join(run, "tmp"),
  };
  const inRun = ["bin", "etc"].map((name) => join(run, name));
  for (const path of [layout.home, layout.work, layout.attachments, layout.results, layout.temp, ...inRun])
    mkdirSync(path, { recursive: true, mode: 0o700 });
  return layout;
}

/** The files of /etc that would name the host's users and neighbours, in versions of the sandbox's own. */
export function writeIdentity({ run, home }: Layout): Record<string, string> {
  const [uid, gid] = [process.getuid?.(), process.getgid?.()];
  const files = {
    passwd: `agent:x:${uid}:${gid}::${home}:/bin/sh\n`,
    group: `agent:x:${gid}:\n`,
    hosts: "127.0.0.1 localhost sandbox\n::1 localhost\n",
  };
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => {
      writeFileSync(join(run, "etc", name), text);
      return [`/etc/${name}`, join(run, "etc", name)];
    }),
  );
}

/** Puts `programs` on the sandbox's `PATH` under their names, wherever they are installed. */
export function linkPrograms({ run }: Layout, programs: Readonly<Record<string, string>>): void {
  for (const [name, path] of Object.entries(programs)) symlinkSync(path, join(run, "bin", name));
}
