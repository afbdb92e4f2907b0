import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stage } from "./stage.ts";

const NEVER = new AbortController().signal;

/** The owner's repository `app` with its remote, and a way to open a checkout of it. */
export async function project(sandboxed) {
  const set = stage({ parent: sandboxed ? undefined : "/tmp" });
  const { user, write, git, workspaces } = set;
  const app = join(user, "app");
  write("app/a.txt", "one\n");
  write("app/.gitignore", ".env\n");
  git(user, "init", "-q", "--bare", "remote.git");
  for (const command of [
    "init -q -b main",
    "add .",
    "commit -qm First",
    "remote add origin ../remote.git",
    "push -q origin main",
  ])
    git(app, ...command.split(" "));
  write("app/a.txt", "the owner's draft\n");
  const checkouts = await workspaces.checkouts();

  async function open(conversation = "a", inSandbox = sandboxed) {
    if (inSandbox) return set.open(conversation, app, { project: "app" });
    const workspace = await workspaces.openProject(`chat:c:${conversation}`, "app", app);
    const options = { cwd: workspace.cwd, env: { PATH: process.env.PATH, HOME: user }, encoding: "utf8" };
    return { ...workspace, run: async (script) => execSync(`(${script}) 2>&1`, options).trim() };
  }
  const publish = ({ checkout }, request) =>
    checkouts.publish(checkout, { approve: async () => true, ...request });
  const prune = () => workspaces.prune(Date.now() + 60_000, new Set(), NEVER);
  return { ...set, app, checkouts, open, publish, prune };
}

export const COMMIT = "echo two >> a.txt && git commit -qam Second";

/** What holds for a checkout wherever it is. */
export function checkCheckouts(sandboxed) {
  test("each conversation has its own branch, and its diff has commits, edits and new files", async () => {
    const { open, checkouts } = await project(sandboxed);
    const [one, other] = await Promise.all([open("a"), open("b")]);
    expect(one.checkout.branch).not.toBe(other.checkout.branch);
    await one.run(`${COMMIT} && echo three >> a.txt && echo new > 'né w.txt' && echo KEY > .env`);
    const { summary, patch } = await checkouts.diff(one.checkout);
    expect(summary).toBe("2 files changed, 3 insertions(+)");
    expect(patch).toMatch(/\+two\n\+three\n.*b\/né w\.txt.*\+new\n$/s);
    expect(await one.run("git diff --cached --name-only")).toBe("");
    expect(await checkouts.diff(other.checkout)).toEqual({ summary: "", patch: "" });
  });

  test("what was approved is published, whatever happens meanwhile, and nothing before", async () => {
    const { open, publish, git, app } = await project(sandboxed);
    const one = await open();
    await expect(publish(one)).rejects.toThrow("nothing to publish");
    const commit = await one.run(`${COMMIT} && touch later && git rev-parse HEAD`);
    expect(await publish(one, { approve: async () => false })).toBeUndefined();
    expect(() => git(app, "cat-file", "-e", commit)).toThrow();
    const approve = () => one.run("git add . && git commit -qm Unseen").then(() => true);
    expect(await publish(one, { name: "fix", push: true, approve })).toMatchObject({
      branch: "hooman/fix",
      commits: [expect.stringMatching(/ Second$/)],
      files: expect.stringContaining("a.txt | 1 +"),
      leftOut: 1,
    });
    for (const repository of [app, join(app, "../remote.git")])
      expect(git(repository, "rev-parse", "hooman/fix").trim()).toBe(commit);
    expect(git(app, "status", "--short", "--branch")).toBe("## main\n M a.txt\n");
  });

  test("a checkout replaces only its own publication, and only while nobody else has touched it", async () => {
    const { open, publish, git, app } = await project(sandboxed);
    const one = await open();
    await one.run(COMMIT);
    git(app, "branch", "hooman/taken");
    git(app, "push", "-q", "origin", "main:refs/heads/hooman/remote");
    await expect(publish(one, { name: "taken" })).rejects.toThrow("someone else's");
    await expect(publish(one, { name: "../main" })).rejects.toThrow("no name for a branch");
    await expect(publish(one, { name: "remote", push: true })).rejects.toThrow("the push failed");
    const { commit, branch } = await publish(one);
    await one.run("git commit -q --amend -m Better");
    expect(await publish(one)).toMatchObject({ replaces: commit });
    git(app, "worktree", "add", "-q", "../review", branch);
    await expect(publish(one)).rejects.toThrow("checked out");
  });

  test("a malformed commit is refused before anyone is asked", async () => {
    const { open, publish } = await project(sandboxed);
    const one = await open();
    await one.run(`tree=$(printf '100644 blob %s\\t.git\\n' $(git rev-parse HEAD:a.txt) | git mktree)
      git update-ref HEAD $(git commit-tree -p HEAD -m Odd $tree)`);
    await expect(publish(one, { approve: () => expect.unreachable() })).rejects.toThrow("hasDotgit");
  });

  test("pruning takes only idle checkouts whose work is all published", async () => {
    const { open, publish, prune } = await project(sandboxed);
    const work = {
      edited: "echo x >> a.txt",
      untracked: "touch new",
      staged: "echo x >> a.txt && git add . && git restore --source=HEAD a.txt",
      stashed: "echo x >> a.txt && git stash -q",
      branch: `git switch -qc aside && ${COMMIT.replace("Second", "Aside")} && git switch -q -`,
      damaged: "rm .git/HEAD",
      open: "true",
      clean: "touch .env",
      published: COMMIT,
    };
    const paths = {};
    for (const [name, script] of Object.entries(work)) {
      const each = await open(name);
      await each.run(script);
      if (name === "published") await publish(each);
      if (name !== "open") each.release();
      paths[name] = each.cwd;
    }
    await prune();
    expect(Object.keys(work).filter((name) => !existsSync(paths[name]))).toEqual(["clean", "published"]);
    expect(readFileSync(join((await open("clean")).cwd, "a.txt"), "utf8")).toBe("one\n");
  }, 60_000);
}
