import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import type { Head } from "@hooman/core";

/** Whose checkout of what. An agent's `cwd` that is cloned for a sandbox has no `project`. */
export interface CheckoutKey {
  readonly conversation: string;
  readonly repository: string;
  readonly project?: string;
  /** Which of the conversation's sandboxes holds it, if its routes have one each. */
  readonly lane?: string;
}

/** A conversation's own clone of a repository. All of this is the host's knowledge, kept where no sandbox sees it. */
export interface Checkout extends CheckoutKey {
  readonly path: string;
  /** A sandbox can write to it, and to the folder that holds it. */
  readonly sandboxed: boolean;
  readonly branch: string;
  /** The commit that it began at, or the head that it last moved to. Absent if the repository had none. */
  readonly base?: string;
  /** `base` is the head of a pull request. */
  readonly followsHead?: boolean;
  /** That head, by which another node's repository fetches it. */
  readonly head?: Head;
  /** The branch that holds the work which its last move could not take along. */
  readonly setAside?: string;
  /** The commit that it last put on each ref, such as `refs/heads/hooman/fix` or `origin refs/heads/hooman/fix`. */
  readonly published: Readonly<Record<string, string>>;
  /** A digest of the host checkout's work when that was last brought here. */
  readonly brought?: string;
}

/** Every branch that Hooman makes is below this, which keeps it apart from the owner's. */
export const BRANCH_PREFIX = "hooman/";

/** Whether `folder` is the top of a git repository or of one of its worktrees. */
export function isRepository(folder: string): boolean {
  const git = join(folder, ".git");
  return existsSync(join(git, "HEAD")) || lstatSync(git, { throwIfNoEntry: false })?.isFile() === true;
}
