// Every way in which the host reads a checkout. One that a sandbox can write to is read in a confined process.
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { hasCode } from "@hooman/core";
import { confined, type Environment, requireBubblewrap, SYSTEM_PATH } from "../sandbox/bubblewrap.ts";
import type { Checkout } from "./checkout.ts";
import { gitEnvironment, hashOf, MAX_OUTPUT } from "./git.ts";

export interface Inspector {
  readonly env: Environment;
  /** A folder of the host's, for temporary files. */
  readonly scratch: string;
}

export interface Diff {
  /** Such as `2 files changed, 5 insertions(+)`. */
  readonly summary: string;
  readonly patch: string;
}

export interface Work {
  /** It has changes that are in no commit, or a worktree or submodule that may have. */
  readonly uncommitted: boolean;
  /** What its `HEAD`, branches, tags and stash point to. */
  readonly tips: readonly string[];
  /** Changes whenever any of that does. */
  readonly text: string;
}

const TIMEOUT_MS = 120_000;
const LIMITS = ["prlimit", `--fsize=${2 ** 31}`, `--data=${2 ** 32}`, "--core=0"];

/**
 * Git gets a repository of its own that borrows the checkout's objects. So it obeys none of the checkout's settings
 * or hooks, and changes nothing there.
 */
const SET_UP = `
trap 'chmod -R u+rwX "$2"' EXIT
cd "$1"
export GIT_DIR="$2/git" GIT_WORK_TREE="$PWD" GIT_DEFAULT_HASH="$4"
git() { command git -c core.fsmonitor=false -c core.hooksPath=/dev/null -c core.quotePath=false "$@"; }
git init --quiet --template=
echo "$PWD/.git/objects" > "$GIT_DIR/objects/info/alternates"
for part in .git/HEAD .git/refs .git/packed-refs .git/index .git/sharedindex.* .git/shallow; do
  if [ -e "$part" ]; then cp -Rp "$part" "$GIT_DIR/"; fi
done
empty=$(git hash-object -t tree /dev/null)
base=\${3:-$empty}
`;

/** All that differs from where the checkout began, or from what it has merged since. New files count. */
export async function readDiff(inspector: Inspector, checkout: Checkout): Promise<Diff> {
  const script = `
    git add --all --ignore-errors || unread=", and some files that git could not read"
    base=$(git merge-base HEAD refs/remotes/${checkout.followsHead ? "pull/head" : "origin/HEAD"} || echo "$base")
    echo "$(git diff --cached --shortstat "$base")$unread"
    git diff --cached --no-ext-diff --no-textconv --no-color "$base"`;
  const [summary, patch] = firstLine(await inspect(inspector, checkout, script));
  return { summary: summary.replace(/^\W+/, ""), patch: patch.toString() };
}

export async function readWork(inspector: Inspector, checkout: Checkout): Promise<Work> {
  const script = `
    staged=$(git write-tree || echo conflict)
    git add --all || staged=unreadable
    for linked in .git/worktrees .git/modules; do if [ -e $linked ]; then staged=linked; fi; done
    echo "$(git rev-parse -q --verify 'HEAD^{tree}' || echo $empty) $staged $(git write-tree || true)"
    git rev-parse -q --verify HEAD || true
    git for-each-ref --format='%(objectname)' refs/heads refs/tags refs/stash refs/notes`;
  const text = (await inspect(inspector, checkout, script)).toString();
  const [trees = "", ...tips] = text.trimEnd().split("\n");
  return { uncommitted: new Set(trees.split(" ")).size > 1, tips, text };
}

/** The commits that `HEAD` has gained, as a bundle. It is empty if there are none. */
export async function readBundle(
  inspector: Inspector,
  checkout: Checkout,
): Promise<{ readonly bundle: Buffer; readonly leftOut: number }> {
  const script = `
    git status --porcelain --untracked-files=all --ignore-submodules | wc -l
    if [ -n "$(git rev-list -n 1 HEAD \${3:+"^$3"})" ]; then git bundle create --quiet - HEAD \${3:+"^$3"}; fi`;
  const [count, bundle] = firstLine(await inspect(inspector, checkout, script));
  return { bundle, leftOut: Number(count) };
}

function firstLine(output: Buffer): [line: string, rest: Buffer] {
  const end = output.indexOf("\n");
  return [output.subarray(0, end).toString(), output.subarray(end + 1)];
}

/** Only standard output comes back, so the host opens no file that a confined process made. */
export async function inspect(
  { env, scratch }: Inspector,
  checkout: Checkout,
  script: string,
): Promise<Buffer> {
  const { path, base = "", sandboxed } = checkout;
  const temp = await mkdtemp(join(scratch, "read-"));
  const shell = ["sh", "-ec", SET_UP + script, "sh", path, temp, base, hashOf(base)];
  // The sandbox could swap the checkout for a link, but not the folder around it, which is its mount.
  const mounts = [
    { path: dirname(path), access: "read" },
    { path: temp, access: "write" },
  ] as const;
  const [command = "", ...args] = sandboxed
    ? [requireBubblewrap(env), ...confined(mounts, [...LIMITS, ...shell])]
    : shell;
  try {
    const { stdout } = await promisify(execFile)(command, args, {
      env: gitEnvironment(sandboxed ? { PATH: SYSTEM_PATH } : env),
      encoding: "buffer",
      maxBuffer: MAX_OUTPUT,
      timeout: TIMEOUT_MS,
      killSignal: "SIGKILL",
    });
    return stdout;
  } catch (cause) {
    throw new Error(`The checkout could not be read: ${reasonOf(cause)}`, { cause });
  } finally {
    await rm(temp, { recursive: true, force: true });
  }
}

function reasonOf(error: unknown): string {
  if (hasCode(error, "ERR_CHILD_PROCESS_STDIO_MAXBUFFER")) return "its changes are larger than 100 MiB.";
  const { killed, stderr, code } = error as { killed?: boolean; stderr?: Buffer; code?: unknown };
  if (killed) return "that took over two minutes.";
  return stderr?.toString().trim().split("\n").at(-1) || `git ended with ${code}.`;
}
