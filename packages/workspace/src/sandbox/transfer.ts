// Every way in which the host puts something into a sandbox's folders, or removes it from them.
import { constants, existsSync } from "node:fs";
import { copyFile, cp, mkdir, mkdtemp, readdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Attachment, SandboxFile } from "@hooman/core";
import { type Mount, runConfined } from "./bubblewrap.ts";
import { ATTACHMENTS, type Layout, RESULTS } from "./layout.ts";
import { isWithin } from "./shared-folders.ts";

export async function putInHome(
  bwrap: string,
  { run, home }: Layout,
  files: readonly SandboxFile[],
): Promise<void> {
  const staged = await mkdtemp(join(run, "put-"));
  try {
    const [replacing, missing] = [join(staged, "replacing"), join(staged, "missing")];
    await Promise.all([mkdir(replacing), mkdir(missing)]);
    for (const file of files) {
      const folder = file.overwrite ? replacing : missing;
      const path = join(folder, file.to);
      if (!isWithin(path, folder)) throw new Error(`${file.to} is not below the sandbox's home.`);
      await mkdir(dirname(path), { recursive: true });
      await ("text" in file ? writeFile(path, file.text) : cp(file.from, path, { recursive: true }));
    }
    // `cp -u` copies a file from 1970 only where there is none. `cp -n` fails if there is one, in coreutils 9.2.
    for (const name of await readdir(missing, { recursive: true })) await utimes(join(missing, name), 0, 0);
    const script = 'cp -R --remove-destination "$1/." "$3"; cp -Ru "$2/." "$3"';
    await runConfined(bwrap, between(staged, home), script, [replacing, missing, home]);
  } finally {
    await rm(staged, { recursive: true, force: true });
  }
}

/** Copies in what a conversation's directory on the host has gained since the last time, but for attachments and results. */
export async function bringDirectory(
  bwrap: string,
  { root, work }: Layout,
  from: string,
  to: string,
): Promise<void> {
  const names = existsSync(from) ? await readdir(from) : [];
  if (names.every((name) => name === ATTACHMENTS || name === RESULTS)) return;
  const marker = join(root, `brought-${basename(to)}`);
  if (existsSync(marker) && (await stat(marker)).mtimeMs >= (await stat(from)).mtimeMs) return;
  const script = `find "$1" -mindepth 1 -maxdepth 1 ! -name ${ATTACHMENTS} ! -name ${RESULTS} -exec cp -au -t "$2" {} +`;
  await runConfined(bwrap, between(from, work), script, [from, to]);
  await writeFile(marker, from);
}

/** For a sandbox that several conversations share, and whose mounts were fixed before some of them began. */
export async function copyAttachment({ attachments }: Layout, attachment: Attachment): Promise<Attachment> {
  const path = join(attachments, basename(dirname(attachment.path)), basename(attachment.path));
  await mkdir(dirname(path), { recursive: true });
  await copyFile(attachment.path, path, constants.COPYFILE_FICLONE);
  return { ...attachment, path };
}

/** Removes a sandbox's `run` folder, in which a process that is still ending may yet swap a link. */
export async function removeRun(bwrap: string, run: string): Promise<void> {
  await runConfined(
    bwrap,
    [{ path: run, access: "write" }],
    'chmod -R u+rwX "$1"; find "$1" -mindepth 1 -delete',
    [run],
  );
  await rm(run, { recursive: true, force: true });
}

function between(from: string, to: string): Mount[] {
  return [
    { path: from, access: "read" },
    { path: to, access: "write" },
  ];
}
