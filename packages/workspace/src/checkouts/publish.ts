// How a checkout's branch gets into the owner's repository: as a bundle, checked in a repository of its own first.
import { existsSync } from "node:fs";
import { copyFile, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { BRANCH_PREFIX, type Checkout } from "./checkout.ts";
import { type Git, hashOf, orNothing, withoutLogins } from "./git.ts";
import { type Inspector, readBundle } from "./inspect.ts";

export interface PublishRequest {
  /** The branch's name below `hooman/`. By default, the checkout's own. */
  readonly name?: string;
  /** It also goes to the repository's remote `origin`. */
  readonly push?: boolean;
  /** Gets what would be published, as the host has read it from the bundle. Nothing is changed unless it says yes. */
  approve(publication: Publication): Promise<boolean>;
}

export interface Publication {
  readonly branch: string;
  readonly commit: string;
  /** Where it is pushed, without any login. */
  readonly remote?: string;
  /** One line for each commit that is new where it goes, the latest first. */
  readonly commits: readonly string[];
  /** The files that those change, with their counts of lines. */
  readonly files: string;
  /** The commit of an earlier publication that this one does not build on. */
  readonly replaces?: string;
  /** How many files have changes that are not committed, and so are not published. */
  readonly leftOut: number;
}

interface Publisher extends Inspector {
  readonly git: Git;
  /** Remembers that the checkout has put `commit` on `ref`. */
  note(ref: string, commit: string): Promise<void>;
}

const REMOTE = "origin";
const INCOMING = "refs/heads/incoming";

/** Returns what was published, or nothing if it was not approved. */
export async function publish(
  publisher: Publisher,
  checkout: Checkout,
  { name, push, approve }: PublishRequest,
): Promise<Publication | undefined> {
  const { git, scratch, note } = publisher;
  const { repository, published } = checkout;
  const branch = name === undefined ? checkout.branch : BRANCH_PREFIX + name.replace(BRANCH_PREFIX, "");
  const ref = `refs/heads/${branch}`;
  if (
    !/^[\w./-]{1,100}$/.test(branch) ||
    (await orNothing(git(repository, ["check-ref-format", ref]))) === undefined
  )
    throw new Error("That is no name for a branch. Use letters, digits and dashes.");
  await checkIsOurs(git, checkout, ref);
  const remote = push ? await remoteOf(git, repository) : undefined;
  const { bundle, leftOut } = await readBundle(publisher, checkout);
  if (bundle.length === 0) throw new Error("There is nothing to publish. Commit the work first.");

  const quarantine = await mkdtemp(join(scratch, "publish-"));
  try {
    const commit = await unpack(git, checkout, bundle, quarantine);
    const facts = await describe(git, checkout, { quarantine, commit, ref, push });
    const publication = { branch, commit, remote, leftOut, ...facts };
    if (!(await approve(publication))) return undefined;

    const checked = ["-c", "fetch.fsckObjects=true", "-c", "protocol.file.allow=always"];
    const only = ["--no-tags", "--no-recurse-submodules", "--no-write-fetch-head"];
    await git(repository, [...checked, "fetch", "--quiet", ...only, quarantine, INCOMING]);
    const old = await checkIsOurs(git, checkout, ref);
    await git(repository, ["update-ref", "--no-deref", "-m", "Published by Hooman", ref, commit, old]);
    await note(ref, commit);
    if (remote === undefined) return publication;

    // The lease lets it create the branch, or replace what this checkout pushed, and nothing else.
    const lease = `--force-with-lease=${ref}:${published[`${REMOTE} ${ref}`] ?? ""}`;
    const alone = ["--no-follow-tags", "--recurse-submodules=no"];
    await git(repository, ["push", "--quiet", lease, ...alone, REMOTE, `${commit}:${ref}`]).catch((cause) => {
      const reason = withoutLogins(cause.message);
      throw new Error(`${branch} is in the repository, but the push failed: ${reason}`, { cause });
    });
    await note(`${REMOTE} ${ref}`, commit);
    return publication;
  } finally {
    await rm(quarantine, { recursive: true, force: true });
  }
}

/** Returns what `ref` points to, which is empty if it is new. @throws if anyone else has made, moved or checked it out. */
async function checkIsOurs(git: Git, { repository, published }: Checkout, ref: string): Promise<string> {
  const tip = await orNothing(git(repository, ["rev-parse", "--quiet", "--verify", ref]));
  const worktrees = await git(repository, ["worktree", "list", "--porcelain"]);
  if (worktrees.split("\n").includes(`branch ${ref}`))
    throw new Error("That branch is checked out in the repository. Publish under another name.");
  if (tip !== undefined && tip !== published[ref])
    throw new Error("That branch holds someone else's work. Publish under another name.");
  return tip ?? "";
}

async function remoteOf(git: Git, repository: string): Promise<string> {
  const urls = await orNothing(git(repository, ["remote", "get-url", "--push", "--all", REMOTE]));
  if (!urls) throw new Error(`The repository has no remote "${REMOTE}" to push to. Publish without a push.`);
  return withoutLogins(urls);
}

/** Fetches the bundle into an empty repository that borrows the owner's objects, and returns its commit. */
async function unpack(
  git: Git,
  { repository, base }: Checkout,
  bundle: Buffer,
  into: string,
): Promise<string> {
  await git(into, ["init", "--quiet", "--bare", "--template=", `--object-format=${hashOf(base)}`]);
  const objects = await git(repository, ["rev-parse", "--path-format=absolute", "--git-path", "objects"]);
  await writeFile(join(into, "objects/info/alternates"), `${objects}\n`);
  await writeFile(join(into, "bundle"), bundle);
  // A repository that was itself cloned with --depth lacks the parents of these commits.
  const shallow = await git(repository, ["rev-parse", "--path-format=absolute", "--git-path", "shallow"]);
  if (existsSync(shallow)) await copyFile(shallow, join(into, "shallow"));
  await git(into, ["--git-dir=.", "fetch", "--quiet", "--no-tags", "./bundle", `HEAD:${INCOMING}`]);
  // Before git 2.46, a fetch from a bundle ignores `fetch.fsckObjects`.
  for (const pack of (await readdir(join(into, "objects/pack"))).filter((name) => name.endsWith(".pack")))
    await git(into, ["--git-dir=.", "index-pack", "--strict", "--verify", join("objects/pack", pack)]);
  return git(into, ["--git-dir=.", "rev-parse", "--verify", `${INCOMING}^{commit}`]);
}

async function describe(
  git: Git,
  { repository, base, published }: Checkout,
  { quarantine, commit, ref, push }: { quarantine: string; commit: string; ref: string; push?: boolean },
): Promise<Pick<Publication, "commits" | "files" | "replaces">> {
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: join(quarantine, "objects") };
  const read = (...args: string[]): Promise<string> => git(repository, args, { env, input: "" });
  // A push also gives away the owner's own commits that the remote lacks.
  const known = push ? [`--remotes=${REMOTE}`] : base === undefined ? [] : [base];
  const range = [commit, "--not", ...known];
  const commits = await read("rev-list", "--no-commit-header", "--format=%h %s", ...range);
  const edges = (await read("rev-list", "--boundary", ...range)).split("\n");
  const from = edges.find((line) => line.startsWith("-"))?.slice(1);
  const before = from ?? (await read("hash-object", "-t", "tree", "--stdin"));
  const earlier = published[push ? `${REMOTE} ${ref}` : ref];
  const buildsOnIt =
    earlier === undefined ||
    (await orNothing(read("merge-base", "--is-ancestor", earlier, commit))) !== undefined;
  return {
    commits: commits.split("\n").filter(Boolean),
    files:
      commits && (await read("diff-tree", "-r", "-M", "--stat=100", "--stat-graph-width=10", before, commit)),
    replaces: buildsOnIt ? undefined : earlier,
  };
}
