import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stage } from "../../test/stage.ts";

/** The owner's clone of `acme/app`, and a stranger whose commits reach that only as a pull request. */
async function pullRequest() {
  const { user, write, git, workspaces, open } = stage();
  const [app, fork] = [join(user, "app"), join(user, "fork")];
  write("app/a.txt", "one\n");
  git(user, "init", "-q", "--bare", "-b", "main", "acme/app.git");
  for (const command of [
    "init -q -b main",
    "add .",
    "commit -qm First",
    "remote add upstream ../acme/app.git",
    "push -q upstream main",
  ])
    git(app, ...command.split(" "));
  git(user, "clone", "-q", "acme/app.git", "fork");
  // The pull request began before this.
  git(app, "commit", "-q", "--allow-empty", "-m", "Later");
  function push(file, text, ...flags) {
    write(`fork/${file}`, text);
    git(fork, "add", ".");
    git(fork, "commit", "-qm", `Change ${file}`, ...flags);
    git(fork, "push", "-qf", "origin", "HEAD:refs/pull/1/head");
    return git(fork, "rev-parse", "HEAD").trim();
  }
  const at = (commit, repository = "Acme/App") =>
    open("a", app, { project: "app", head: { repository, commit } });
  return { app, git, open, push, at, workspaces, checkouts: await workspaces.checkouts() };
}

const LOOK = "git log --format=%s; git status --short";

test("a checkout is at the commit that was named, and no other checkout gets that", async () => {
  const { app, git, open, push, at, checkouts } = await pullRequest();
  const named = push("b.txt", "two\n");
  push("b.txt", "pushed after the mention\n", "--amend");
  const { run, checkout } = await at(named);
  expect(await run("git rev-parse HEAD; git branch --show-current; cat b.txt")).toBe(
    `${named}\n${checkout.branch}\ntwo`,
  );
  expect((await checkouts.diff(checkout)).patch).toBe("");
  expect(git(app, "status", "--short", "--branch")).toBe("## main\n");
  expect(await (await open("b", app, { project: "app" })).run(`git cat-file -t ${named}`)).toContain("fatal");

  await run("echo three >> b.txt && git commit -qam Mine");
  const { commits } = await checkouts.publish(checkout, { approve: async () => true });
  expect(commits).toEqual([expect.stringMatching(/Mine$/)]);
});

test("commits and uncommitted files go along when the head moves, also by force", async () => {
  const { push, at } = await pullRequest();
  const first = await at(push("b.txt", "two\n"));
  await first.run("echo mine > c.txt && git add . && git commit -qm Mine && echo more >> a.txt && touch new");
  const work = "M a.txt\n?? new";
  expect(await (await at(push("d.txt", "x"))).run(LOOK)).toBe(
    `Mine\nChange d.txt\nChange b.txt\nFirst\n ${work}`,
  );
  const { run, checkout } = await at(push("e.txt", "x", "--amend"));
  expect(await run(LOOK)).toBe(`Mine\nChange e.txt\nChange b.txt\nFirst\n ${work}`);
  expect(await run("git branch --list 'kept/*'")).toBe("");
  expect(checkout.setAside).toBeUndefined();
});

test("work that conflicts with the new head stays on a branch, and is not pruned", async () => {
  const { push, at, workspaces } = await pullRequest();
  const first = await at(push("b.txt", "two\n"));
  await first.run("echo mine > b.txt && git commit -qam Mine && echo draft > new");
  const commit = push("b.txt", "theirs\n");
  const { run, checkout, release } = await at(commit);
  expect(await run("git rev-parse HEAD; git status --short")).toBe(commit);
  expect(await run(`git show ${checkout.setAside}:b.txt ${checkout.setAside}:new`)).toBe("mine\ndraft");
  first.release();
  release();
  await workspaces.prune(Date.now() + 60_000, new Set(), new AbortController().signal);
  expect(existsSync(checkout.path)).toBe(true);
});

test("a checkout without work is pruned, and the repository keeps no ref for it", async () => {
  const { app, git, push, at, workspaces } = await pullRequest();
  const { cwd, release } = await at(push("b.txt", "two\n"));
  release();
  await workspaces.prune(Date.now() + 60_000, new Set(), new AbortController().signal);
  expect([existsSync(cwd), git(app, "for-each-ref", "refs/hooman")]).toEqual([false, ""]);
});

test("a head comes only from a remote of the project, and a failure changes nothing", async () => {
  const { push, at } = await pullRequest();
  const commit = push("b.txt", "two\n");
  await expect(at(commit, "acme/site")).rejects.toThrow("no remote for acme/site");
  const { cwd } = await at(commit);
  await expect(at("f".repeat(40))).rejects.toThrow("could not be fetched");
  expect(readFileSync(join(cwd, "b.txt"), "utf8")).toBe("two\n");
});
