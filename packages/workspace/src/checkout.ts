import { execFile } from "node:child_process";
import { existsSync, lstatSync } from "node:fs";
import { mkdtemp, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Environment } from "./sandbox/bubblewrap.ts";

/** Whether `folder` is the top of a git repository or of one of its worktrees. */
export function isRepository(folder: string): boolean {
  const git = join(folder, ".git");
  return existsSync(join(git, "HEAD")) || lstatSync(git, { throwIfNoEntry: false })?.isFile() === true;
}

/**
 * Makes `to` a clone of what is committed in `repository`, unless something is there already. It is made in
 * `staging` and then moved, so git never runs on the host in a folder that a sandbox can write to.
 */
export async function ensureClone(
  repository: string,
  to: string,
  staging: string,
  { PATH, HOME }: Environment,
): Promise<void> {
  if (lstatSync(to, { throwIfNoEntry: false })) return;
  const draft = await mkdtemp(join(staging, "clone-"));
  const identity = ["--config", "user.name=Hooman", "--config", "user.email=hooman@localhost"];
  // A local clone would share the owner's object files by hard links, and bring their stashes and staged files.
  const args = ["clone", "--quiet", "--no-local", "--template=", ...identity, "--", repository, draft];
  try {
    await promisify(execFile)("git", args, { env: { PATH, HOME, GIT_TERMINAL_PROMPT: "0" } });
    await rename(draft, to);
  } catch (cause) {
    await rm(draft, { recursive: true, force: true });
    const { stderr, message } = cause as Error & { stderr?: string };
    throw new Error(`${repository} could not be cloned for the sandbox: ${stderr?.trim() || message}`, {
      cause,
    });
  }
}
