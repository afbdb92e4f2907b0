// What is stored of a conversation's checkout, and what another node makes of it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { homesOn } from "./homes.ts";
import { storedText, written } from "./saved.ts";

const postgres = usePostgres();
const never = new AbortController().signal;
const twoHomes = async (options) => homesOn(await postgres.database(), options);

describe.each([{ onHost: false }, { onHost: true }])("a checkout, with onHost $onHost", (where) => {
  const STATE = `git symbolic-ref -q HEAD || git rev-parse HEAD; git for-each-ref refs/heads refs/tags; git stash list
    git status --porcelain; git diff; git diff --cached; git fsck --no-dangling --no-progress; cat new/* inner/file`;

  async function twoClones(options = {}) {
    const homes = await twoHomes(options);
    await homes.a.sh(`
      git init -q app; cd app; head -c 2000000 /dev/urandom > big; echo ignored > .gitignore; touch one two three
      git add .; git -c user.name=O -c user.email=o@example.com commit -qm Begin; git clone -q . ${homes.b.repository}`);
    const [a, b] = [homes.a, homes.b].map((home) => (script) => home.turn(script, undefined, where));
    return { ...homes, onA: a, onB: b };
  }

  test("arrives with its commits, branches, stashes and changes, and without what the repository has", async () => {
    const { url, onA, onB } = await twoClones();
    let state = "";
    const work = `
      echo a > one; git commit -qam First; git tag mark; git branch side; echo s1 > two; git stash -q; echo s2 > two; git stash -q
      echo staged > two; git add two; echo unstaged >> two; rm three; mkdir new; echo n > new/file; echo local > ignored
      git init -q inner; echo nested > inner/file; ${STATE}`;
    expect(await written(url, async () => (state = await onA(work)))).toBeLessThan(100_000);
    expect(await onB(`${STATE}; test ! -e ignored`)).toBe(state);

    state = await onB(
      `git stash drop -q; git branch -qD side; git add new; git commit -qam Second; git checkout -q --detach; ${STATE}`,
    );
    expect(await onA(`${STATE}; test -e ignored`)).toBe(state);
  });

  test("stores each commit once, and is not pruned while it is unpublished", async () => {
    const { url, a, onA, onB } = await twoClones();
    await onA("head -c 1000000 /dev/urandom > more; git add more; git commit -qm Large");
    for (const on of [onA, onB, onA])
      expect(
        await written(url, () => on("echo line >> one; echo line >> big; git commit -qam Small")),
      ).toBeLessThan(10_000);
    await a.moves.prune(Date.now() + 1000, never);
    expect(await onB("git rev-list --count HEAD")).toBe("5");
  });

  test("keeps on its node what does not fit beside its commits, and tells of commits that do not fit", async () => {
    const { a, onA, onB } = await twoClones({ maxBytes: 2 ** 20 });
    const commit = (name) => `head -c 700000 /dev/urandom > ${name}; git add ${name}; git commit -qm ${name}`;
    await onA(`${commit("fits")}; truncate -s 700K stays`);
    await onB("test ! -e stays; echo there > one");
    const session = await a.session(undefined, where);
    await session.run(`test -e stays; ${commit("over")}`);
    await session.close();
    expect(session.told).toEqual([expect.stringContaining("`.git` (over the limit of 1 MB)")]);
    expect(await onB("git log -1 --format=%s; cat one")).toBe("fits\nthere");
    expect(await onA("git log -1 --format=%s")).toBe("over");

    await onB("echo later > one");
    // Reading it here, as `/diff` does, must not use up the notice.
    await a.moves.fetchCheckout("chat:c:ana", () => a.repository);
    const back = await a.session(undefined, where);
    const [, aside] = /too large to follow .* `(.*)`/.exec(back.told.join());
    expect(await back.run(`cat one; git -C ${aside} log -1 --format=%s`)).toBe("later\nover");
    await back.close();
  });

  test("still has its change to a tracked file that stayed behind, when it returns", async () => {
    const { onA, onB } = await twoClones();
    await onA("echo one > .env.test; git add .; git commit -qm Settings; echo two > .env.test");
    expect(await onB("cat .env.test; echo there > one")).toBe("one");
    expect(await onA("cat .env.test one")).toBe("two\nthere");
  });

  test("takes a committed clone along, and tells of a submodule, which stays whole on its node", async () => {
    const { a, onA, onB } = await twoClones();
    const session = await a.session(undefined, where);
    await session.run(`
      commit() { git -C $1 -c user.name=A -c user.email=a@example.com commit -qam "$2"; }
      git init -q lib; echo code > lib/file; git -C lib add file; commit lib Library
      git -c protocol.file.allow=always submodule -q add "$PWD/lib" module; git add lib; git commit -qm Both
      echo mended > module/file; commit module Mended; echo draft > module/new`);
    await session.close();
    expect(session.told).toEqual([expect.stringContaining("will not follow: `module` (a submodule).")]);
    expect(await onB("git status --porcelain; git -C lib log --format=%s; echo there > one")).toBe("Library");
    expect(await onA("cat one module/new; git -C module log -1 --format=%s")).toBe("there\ndraft\nMended");
  });

  test("is made afresh without a word once retention has taken one with no work in it", async () => {
    const { url, a, b, onA } = await twoClones();
    await onA("true");
    await a.moves.prune(Date.now() + 1000, never);
    expect(await storedText(url)).not.toContain("git/HEAD");
    const session = await b.session(undefined, where);
    expect([session.told, await session.run("git log --format=%s")]).toEqual([[], "Begin"]);
    await session.close();
  });

  test("leaves its settings and hooks behind, and none of them runs", async () => {
    const { url, a, onA, onB } = await twoClones();
    const plant = `
      echo '* filter=own' > .gitattributes; mkdir -p .git/hooks; echo changed > one; git config own.token PRIVATE-token
      for key in filter.own.clean filter.own.smudge core.fsmonitor; do git config $key 'touch ${a.user}/ran; cat'; done`;
    await onA(plant);
    expect(await onB("cat one; git config own.token || true")).toBe("changed");
    expect(await storedText(url)).not.toContain("PRIVATE");
    expect(existsSync(join(a.user, "ran"))).toBe(false);
  });

  test("names the commit that a node's repository lacks, and arrives once that is fetched", async () => {
    const { a, b, onA, onB } = await twoClones();
    await a.sh("cd app; git -c user.name=O -c user.email=o@example.com commit -q --allow-empty -m Later");
    await onA("echo work > one");
    await expect(onB("true")).rejects.toThrow(`Run git fetch in ${b.repository}.`);
    await b.sh("git -C app fetch -q");
    expect(await onB("git log -1 --format=%s; cat one")).toBe("Later\nwork");
  });
});

test("a checkout of a pull request arrives on a node that has never fetched its head", async () => {
  const { a, b } = await twoHomes();
  const commit = await a.sh(`
    git init -q acme/app; cd acme/app; git config user.name O; git config user.email o@example.com
    git commit -q --allow-empty -m Begin; git clone -q "$PWD" ${a.repository}; git clone -q "$PWD" ${b.repository}
    git commit -q --allow-empty -m Proposed; git rev-parse HEAD`);
  await a.turn("git commit -q --allow-empty -m Mended", undefined, {
    sandbox: { head: { repository: "acme/app", commit } },
  });
  expect(await b.turn("git log --format=%s; git rev-parse pull/head")).toBe(
    `Mended\nProposed\nBegin\n${commit}`,
  );
});

test("the checkout that is read on another node is the sandbox's, once the work has gone on there", async () => {
  const { a, b } = await twoHomes();
  await a.sh(`
    git init -q app; git -C app -c user.name=O -c user.email=o@example.com commit -q --allow-empty -m Begin
    git clone -q app ${b.repository}`);
  await a.turn("echo host > file", undefined, { onHost: true });
  await a.turn("echo sandbox > file");
  for (let turn = 0; turn < 3; turn++) {
    await a.turn("true");
    expect(await b.moves.fetchCheckout("chat:c:ana", () => b.repository)).toMatchObject({ sandboxed: true });
  }
});

test.each([
  ["a filter", (outside) => `git config filter.own.smudge 'touch ${outside}/ran; cat'`],
  ["a work tree elsewhere", (outside) => `git config core.worktree ${outside}`],
  ["a link for a tracked folder", (outside) => `rm -r lib; ln -s ${outside} lib`],
  ["a link for .git", (outside) => `rm -rf .git; ln -s ${outside}/.git .git`],
  ["a link for itself", (outside) => `own=$PWD; cd ..; rm -rf "$own"; ln -s ${outside} "$own"`],
])("a sandbox's checkout that was left with %s changes nothing outside when it returns", async (_, leave) => {
  const { a, b } = await twoHomes();
  await a.sh(`
    git init -q app; cd app; mkdir lib; echo owners | tee lib/file > lib/.env.test; echo '* filter=own' > .gitattributes
    git add .; git -c user.name=O -c user.email=o@example.com commit -qm Begin; git clone -q . ${b.repository}`);
  const owners = () => a.sh("find app -type f -exec cksum {} + | sort");
  const before = await owners();
  await a.turn("echo stays > lib/.env.test");
  const overtaken = await a.session();
  await b.turn("echo committed > lib/file; git commit -qam Change; echo new > file");
  await overtaken.run(leave(a.repository));
  // Whether its last save fails or is refused is beside the point.
  await overtaken.close().catch(() => {});
  expect(await a.turn("cat lib/file file")).toBe("committed\nnew");
  expect(await owners()).toBe(before);
});
