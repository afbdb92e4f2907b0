// How a checkout follows a pull request. The host fetches the commit into the owner's repository, with the owner's
// login. Its files, which may be a stranger's, are written only by a confined process.
import { mkdtemp, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Head } from "@hooman/core";
import { requireBubblewrap, runConfined } from "../sandbox/bubblewrap.ts";
import type { Checkout } from "./checkout.ts";
import { type Git, OBJECT_ID, orNothing, withoutLogins } from "./git.ts";
import type { Inspector } from "./inspect.ts";
import { digestOf } from "./records.ts";

/**
 * All that is in the checkout goes on a branch before anything is changed, so nothing is lost wherever this is cut
 * off. That branch is deleted only once its work has been rebased. Otherwise it prints its name.
 */
const MOVE = `
cd "$1"
old=$2 new=$3 bundle=$4 name=$5
git() {
  command git -c core.fsmonitor=false -c core.hooksPath=/dev/null -c commit.gpgSign=false -c gc.auto=0 \\
    -c user.name=Hooman -c user.email=hooman@localhost "$@"
}
has() { git merge-base --is-ancestor "$1" "$2" 2>/dev/null; }
rm -f .git/index.lock
if [ -e "$bundle" ]; then git bundle unbundle "$bundle"; fi
git update-ref refs/remotes/pull/head "$new"
if has "$new" HEAD && has "$old" "$new"; then exit 0; fi
if ! tip=$(git rev-parse -q --verify HEAD); then git checkout -q -B "$name" "$new"; exit 0; fi

git add --all --ignore-errors || true
tree=$(git write-tree)
work=$tip
if [ "$tree" != "$(git rev-parse 'HEAD^{tree}')" ]; then work=$(git commit-tree -p "$tip" -m "Uncommitted work" "$tree"); fi
kept=kept/$(git rev-parse --short=12 "$work")
git update-ref "refs/heads/$kept" "$work"
branch=$(git symbolic-ref -q --short HEAD || true)
git rebase --quit 2>/dev/null || true
git checkout -q -f --detach "$work"

# After a forced push, the old head's commits must not come back as work.
if has "$old" "$new"; then upstream=$new; else upstream=$old; fi
if has "$old" "$work" && git rebase -q --onto "$new" "$upstream"; then
  if [ "$work" != "$tip" ] && ! has HEAD "$new" && [ "$(git log -1 --format=%s)" = "Uncommitted work" ]; then
    git reset -q HEAD~
  fi
  git checkout -q -B "\${branch:-$name-$(git rev-parse --short HEAD)}"
  git update-ref -d "refs/heads/$kept"
else
  git rebase --abort 2>/dev/null || true
  git checkout -q -f -B "\${branch:-$name-$(git rev-parse --short "$new")}" "$new"
  echo "$kept"
fi`;

/** Moves a checkout in a sandbox to `head`, with its work on top, and returns its new record. */
export async function followHead(
  { git, env, scratch }: Inspector & { readonly git: Git },
  checkout: Checkout,
  head: Head,
): Promise<Checkout> {
  const { repository, path, base = "", branch } = checkout;
  const ref = await fetchHead(git, checkout, head);
  if (checkout.followsHead && base === head.commit) return checkout;
  const temp = await mkdtemp(join(scratch, "head-"));
  try {
    const bundle = join(temp, "bundle");
    const range = ["--ignore-missing", ref, ...(base ? [`^${base}`] : [])];
    if (await git(repository, ["rev-list", "-n", "1", ...range]))
      await git(repository, ["bundle", "create", "--quiet", bundle, ...range]);
    const mounts = [
      { path: dirname(path), access: "write" },
      { path: temp, access: "read" },
    ] as const;
    const said = await runConfined(requireBubblewrap(env), mounts, MOVE, [
      path,
      base,
      head.commit,
      bundle,
      branch,
    ]);
    const setAside = /^kept\/[\da-f]{12,64}$/m.exec(said)?.[0];
    return { ...checkout, base: head.commit, followsHead: true, head, setAside };
  } finally {
    await rm(temp, { recursive: true, force: true });
  }
}

/** Lets the owner's repository drop the heads that were fetched for a checkout. */
export async function forgetHeads(git: Git, checkout: Checkout): Promise<void> {
  if (!checkout.followsHead) return;
  const { repository } = checkout;
  // The repository may be gone.
  const input = await orNothing(
    git(repository, ["for-each-ref", "--format=delete %(refname)", refsOf(checkout)]),
  );
  if (input) await git(repository, ["update-ref", "--stdin"], { input: `${input}\n` });
}

/** They are no branches, so other checkouts do not get them. Publishing needs their commits in the repository. */
function refsOf(checkout: Checkout): string {
  return `refs/hooman/${digestOf(checkout)}`;
}

/** By its id, so that it is the commit that the event named, whatever has been pushed since. Returns its ref. */
export async function fetchHead(git: Git, checkout: Checkout, head: Head): Promise<string> {
  const { repository } = checkout;
  const { commit } = head;
  if (!OBJECT_ID.test(commit)) throw new Error("The pull request's head is not a commit's id.");
  const ref = `${refsOf(checkout)}/${commit}`;
  if (await orNothing(git(repository, ["rev-parse", "--quiet", "--verify", ref]))) return ref;
  const remote = await remoteOf(git, checkout, head);
  const only = ["--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--refmap="];
  await git(repository, [
    "-c",
    "fetch.fsckObjects=true",
    "fetch",
    "--quiet",
    ...only,
    "--",
    remote,
    `${commit}:${ref}`,
  ]).catch((cause) => {
    throw new Error(`The pull request's head could not be fetched: ${withoutLogins(cause.message)}`, {
      cause,
    });
  });
  return ref;
}

/** An event chooses among the owner's own remotes, and can name no address. A fork's commits come from there too. */
async function remoteOf(git: Git, { repository }: Checkout, head: Head): Promise<string> {
  const listed = (await orNothing(git(repository, ["config", "--get-regexp", "^remote\\..*\\.url$"]))) ?? "";
  for (const [, name, url = ""] of listed.matchAll(/^remote\.(\S+)\.url (.*)$/gm)) {
    const path = url.replace(/(\.git)?\/*$/, "").replaceAll(":", "/");
    if (name && path.toLowerCase().endsWith(`/${head.repository.toLowerCase()}`)) return name;
  }
  throw new Error(
    `The project has no remote for ${head.repository}. Add one with \`git remote add\`, or give the route another project.`,
  );
}
