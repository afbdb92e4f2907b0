import { randomBytes } from "node:crypto";
import { lstatSync } from "node:fs";
import { cp, mkdir, readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { BRANCH_PREFIX, type Checkout } from "./checkout.ts";
import { type Git, orNothing } from "./git.ts";

/** What holds a clone's history, branches, stashes and staged changes. Its settings may hold a credential. */
const WORK_IN_GIT = ["objects", "refs", "packed-refs", "logs", "HEAD", "index", "shallow"];
const IDENTITY = { "user.name": "Hooman", "user.email": "hooman@localhost" };

/** Fills the empty folder `draft` with a clone of what is committed in `repository`, on a new branch. */
export async function cloneInto(
  git: Git,
  draft: string,
  { repository, sandboxed }: Pick<Checkout, "repository" | "sandboxed">,
): Promise<Pick<Checkout, "branch" | "base">> {
  // A local clone would share the owner's object files by hard links, and bring their stashes and staged files.
  await git(draft, [
    "clone",
    "--quiet",
    "--no-local",
    "--template=",
    "--origin=origin",
    "--",
    repository,
    ".",
  ]);
  for (const [key, ours] of Object.entries(IDENTITY)) {
    const owners = sandboxed ? undefined : await orNothing(git(repository, ["config", key]));
    await git(draft, ["config", key, owners ?? ours]);
  }
  // The name says nothing of the chat, since it may be pushed where anyone can read it.
  const branch = `${BRANCH_PREFIX}${randomBytes(4).toString("hex")}`;
  await git(draft, ["checkout", "--quiet", "-b", branch]);
  return { branch, base: await orNothing(git(draft, ["rev-parse", "--verify", "HEAD"])) };
}

/** Gives a new clone all the work of a checkout on the host, except its ignored files, such as a `.env`. */
export async function bringWork(git: Git, from: string, draft: string): Promise<void> {
  for (const name of await readdir(draft))
    if (name !== ".git") await rm(join(draft, name), { recursive: true });
  for (const name of WORK_IN_GIT) {
    await rm(join(draft, ".git", name), { recursive: true, force: true });
    await copy(join(from, ".git", name), join(draft, ".git", name));
  }
  const listed = await git(from, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const name of new Set(listed.split("\0").filter(Boolean))) {
    await mkdir(dirname(join(draft, name)), { recursive: true });
    // A folder here is another repository, whose settings stay behind too.
    await copy(join(from, name), join(draft, name), (path) => !path.endsWith("/.git"));
  }
}

async function copy(from: string, to: string, filter?: (path: string) => boolean): Promise<void> {
  if (!lstatSync(from, { throwIfNoEntry: false })) return;
  await cp(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, filter });
}
