// A checkout's git state as a few files, and back. For a sandbox's checkout, git runs only in a confined process.
import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import type { Checkout } from "../../checkouts/checkout.ts";
import { gitEnvironment, MAX_OUTPUT, OBJECT_ID } from "../../checkouts/git.ts";
import { type Inspector, inspect } from "../../checkouts/inspect.ts";
import { requireBubblewrap, runConfined } from "../../sandbox/bubblewrap.ts";

/**
 * In the order in which `READ` prints them. `changed` lists the paths that differ from `HEAD`, `gitlinks` those that
 * git tracks as other repositories, and `tips` the commits.
 */
const SECTIONS = [
  "HEAD",
  "refs",
  "stash",
  "staged",
  "origin",
  "tips",
  "changed",
  "gitlinks",
  "pack",
] as const;
export type GitState = Record<(typeof SECTIONS)[number], Buffer>;

/** Leaves room for the other sections in what a process may print. */
export const MAX_PACK_BYTES: number = 0.9 * MAX_OUTPUT;

/** Tags from before the checkout began are the repository's. What is staged becomes a commit that no ref names. */
const READ = `
  out=$2/out && mkdir "$out"
  head=$(git rev-parse -q --verify HEAD || true)
  cat "$GIT_DIR/HEAD" > "$out/HEAD"
  format='--format=update %(refname) %(objectname)'
  { git for-each-ref "$format" refs/heads refs/stash refs/notes refs/remotes/pull; git for-each-ref "$format" \${3:+--contains "$3"} refs/tags; } > "$out/refs"
  if [ -f .git/logs/refs/stash ]; then cat .git/logs/refs/stash; fi > "$out/stash"
  git rev-parse -q --verify refs/remotes/origin/HEAD > "$out/origin" || true
  git update-index -q --refresh > /dev/null || true
  if tree=$(git write-tree) && [ "$tree" != "$(git rev-parse -q --verify 'HEAD^{tree}' || echo $empty)" ]; then
    GIT_AUTHOR_DATE='@0 +0000' GIT_COMMITTER_DATE='@0 +0000' git -c user.name=Hooman -c user.email=hooman@localhost \\
      commit-tree --no-gpg-sign -m staged \${head:+-p $head} "$tree"
  fi > "$out/staged"
  { echo "$head"; cut -d' ' -f3 "$out/refs"; cut -d' ' -f2 "$out/stash"; cat "$out/staged"; } | sort -u | sed '/^$/d' > "$out/tips"
  { git diff-index -z --name-only "\${head:-$empty}"; git ls-files -z --others --exclude-standard; } > "$out/changed"
  git ls-files -z --stage | tr '\\0\\n' '\\n\\0' | LC_ALL=C grep -a '^160000 ' | cut -f2- | tr '\\0\\n' '\\n\\0' > "$out/gitlinks"
  { cat "$out/tips"; printf '%s\\n' $3 $stored | git cat-file --batch-check='^%(objectname)' | sed '/ missing$/d'; } > "$2/revisions"
  git pack-objects -q --revs --thin --stdout < "$2/revisions" > "$2/pack"
  head -c "$most" "$2/pack" > "$out/pack"
  cd "$out"
  for name in ${SECTIONS.join(" ")}; do printf '%d ' $(wc -c < $name); done
  echo
  cat ${SECTIONS.join(" ")}`;

/** Leaves the files as `HEAD` has them. A merge or a rebase that was under way here is from an older state. */
const APPLY = `
  cd "$1"
  git() { command git -c core.fsmonitor=false -c core.hooksPath=/dev/null "$@"; }
  (cd .git && rm -rf index.lock rebase-merge rebase-apply sequencer MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD)
  for pack in "$2"/packs/*; do
    if [ -f "$pack" ]; then git index-pack --stdin --fix-thin < "$pack" > /dev/null; fi
  done
  git for-each-ref --format='delete %(refname)' refs/heads refs/stash | git update-ref --no-deref --stdin
  git update-ref --no-deref --stdin < "$2/git/refs"
  cp "$2/git/HEAD" .git/HEAD
  if [ -s "$2/git/stash" ]; then mkdir -p .git/logs/refs; cp "$2/git/stash" .git/logs/refs/stash; fi
  if git cat-file -e "$(cat "$2/git/origin")" 2> /dev/null; then git update-ref refs/remotes/origin/HEAD "$(cat "$2/git/origin")"; fi
  git read-tree --reset -u "$(git rev-parse -q --verify HEAD || git hash-object -t tree /dev/null)"
  if [ -s "$2/git/staged" ]; then git read-tree --reset "$(cat "$2/git/staged")"; fi`;

/** Its `pack` has the objects that neither the checkout's base nor the `stored` commits lead to, up to `most` bytes. */
export async function readGitState(
  inspector: Inspector,
  checkout: Checkout,
  stored: readonly string[],
  most: number,
): Promise<GitState> {
  const given = `stored='${stored.filter((id) => OBJECT_ID.test(id)).join(" ")}' most=${Math.floor(most)}`;
  const output = await inspect(inspector, checkout, given + READ);
  let start = output.indexOf("\n") + 1;
  const lengths = output.toString("latin1", 0, start).split(" ").map(Number);
  const sections = SECTIONS.map((name, index) => {
    const from = start;
    start += lengths[index] ?? 0;
    return [name, output.subarray(from, start)];
  });
  return Object.fromEntries(sections);
}

/** `folder` has the packs in `packs`, to be read in the order of their names, and the other sections in `git`. */
export async function applyGitState(
  { env }: Inspector,
  { path, sandboxed }: Checkout,
  folder: string,
): Promise<void> {
  if (!sandboxed) {
    await promisify(execFile)("sh", ["-ec", APPLY, "sh", path, folder], { env: gitEnvironment(env) });
    return;
  }
  const mounts = [
    { path: dirname(path), access: "write" },
    { path: folder, access: "read" },
  ] as const;
  await runConfined(requireBubblewrap(env), mounts, APPLY, [path, folder]);
}
