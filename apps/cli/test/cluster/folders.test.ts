// What is stored of a conversation's files, and what another node makes of it.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { query, usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { homeOn } from "./homes.ts";
import { storedText } from "./saved.ts";

const postgres = usePostgres();
const never = new AbortController().signal;
const LIST = "find . -mindepth 1 -printf '%p %y %l\\n' -type f -printf '%m ' -exec cksum {} \\; | sort";

async function twoHomes(options = {}) {
  const url = await postgres.database();
  return { url, a: await homeOn(url, "a", options), b: await homeOn(url, "b", options) };
}

/** How many bytes of files were written to the store by `action`. */
async function written(url, action) {
  const [{ before }] = await query(url, "SELECT txid_current() AS before");
  await action();
  const sql = `SELECT coalesce(sum(length(bytes)), 0) AS bytes FROM hooman.folder_parts WHERE xmin::text::bigint > ${before}`;
  return Number((await query(url, sql))[0].bytes);
}

test("after any changes on either node, the next one has the same files", async () => {
  const { a, b } = await twoHomes();
  const path = fc
    .array(fc.constantFrom("x", "y", "'é z'"), { minLength: 1, maxLength: 3 })
    .map((names) => names.join("/"));
  const change = fc.oneof(
    fc
      .tuple(path, fc.constantFrom(0, 5, 65_536, 140_000))
      .map(([p, size]) => `rm -rf ${p}; mkdir -p "$(dirname ${p})"; head -c ${size} /dev/urandom > ${p}`),
    path.map((p) => `echo more >> ${p}`),
    path.map((p) => `truncate -s 70000 ${p}`),
    path.map((p) => `rm -rf ${p}; mkdir -p ${p}`),
    path.map((p) => `rm -rf ${p}; ln -s nowhere/at/all ${p}`),
    path.map((p) => `chmod u+x ${p}`),
    path.map((p) => `rm -rf ${p}`),
    fc.tuple(path, path).map(([from, to]) => `mv ${from} ${to}`),
  );
  let runs = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.boolean(), fc.array(change, { minLength: 1, maxLength: 5 })), {
        minLength: 4,
        maxLength: 8,
      }),
      async (turns) => {
        const conversation = `chat:c:${++runs}`;
        let expected = "";
        for (const [isOnA, changes] of turns) {
          const session = await (isOnA ? a : b).session(conversation, { onHost: true });
          expect(await session.run(LIST)).toBe(expected);
          expected = await session.run(`set +e; ${changes.join("; ")}; ${LIST}`);
          await session.close();
        }
      },
    ),
    { seed: 25, numRuns: 20 },
  );
});

test("a growing transcript is stored from its last part on, and an unchanged file not again", async () => {
  const { url, a, b } = await twoHomes();
  await a.turn("head -c 5000000 /dev/urandom > ~/transcript; head -c 1000000 /dev/urandom > data");
  for (const node of [a, b, a])
    expect(await written(url, () => node.turn("echo more >> ~/transcript; touch data"))).toBeLessThan(65_536);
  expect(await b.turn("wc -c < ~/transcript")).toBe("5000015");
});

test("no link is followed, and no special file, key or login is stored", async () => {
  const { url, a, b } = await twoHomes();
  for (const { user } of [a, b]) {
    mkdirSync(join(user, "outside"));
    writeFileSync(join(user, "outside/secret"), "PRIVATE-host");
  }
  const session = await a.session();
  await session.run(`
    ln -s ${a.user}/outside ours; ln -s ${b.user}/outside theirs; ln -s ${a.user}/outside/secret file; mkfifo pipe
    echo PRIVATE-env > .env; mkdir ~/.cache; echo PRIVATE-cache > ~/.cache/x; echo > tool; chmod 4755 tool
    git init -q own; git -C own remote add origin https://me:PRIVATE-token@example.com/own; touch "$(printf '\\377')"`);
  await session.close();
  expect(await storedText(url)).not.toContain("PRIVATE");
  expect(session.told).toEqual([expect.stringMatching(/`.env` \(may hold keys\).*\(cannot be read\)/)]);
  expect(await b.turn("ls -A | xargs; stat -c %a tool; git -C own remote get-url origin")).toBe(
    "file ours own theirs tool\n755\nhttps://example.com/own",
  );

  // The second node's copy now has links where the first one's has directories.
  await a.turn("rm theirs ours; mkdir theirs; echo planted > theirs/secret; echo planted > theirs/new");
  expect(await b.turn("cat theirs/*")).toBe("planted\nplanted");
  expect(await b.sh("cat outside/*")).toBe("PRIVATE-host");
});

test("a stored path that leads out of its folder is refused", async () => {
  const { url, a, b } = await twoHomes();
  await a.turn("echo text > file");
  await query(url, "UPDATE hooman.folder_files SET path = '../../../escaped' WHERE entry LIKE '%directory%'");
  await expect(b.session()).rejects.toThrow("does not stay inside its folder");
  expect(readdirSync(b.user, { recursive: true }).join()).not.toContain("escaped");
});

test("past the limit the largest things stay on their node, whole, and the rest follows", async () => {
  const { a, b } = await twoHomes({ maxBytes: 2 ** 20 });
  const session = await a.session();
  await session.run(`
    mkdir -p app/node_modules/one app/node_modules/two many; echo code > app/index.js; echo kept > ~/transcript
    truncate -s 900K app/node_modules/one/big app/node_modules/two/big; cd many; touch $(seq 400)`);
  await session.close();
  expect(session.told).toEqual([
    expect.stringMatching(/`app\/node_modules` \(over the limit of 1 MB\), `many` /),
  ]);
  expect(await b.turn("find . -type f; cat ~/transcript; rm app/index.js")).toBe("./app/index.js\nkept");
  expect(await a.turn("ls app; ls many | wc -l")).toBe("node_modules\n400");
});

test("what a node writes after it has lost a conversation is neither stored nor kept", async () => {
  const { a, b } = await twoHomes();
  await a.turn("echo one > file");
  const frozen = await a.session();
  await b.turn("echo two > file");
  await frozen.run("echo late > file; touch ghost");
  await frozen.close();
  for (const node of [b, a]) expect(await node.turn("ls; cat file")).toBe("file\ntwo");
});

test("one person's conversations share a sandbox on two nodes at once, and neither undoes the other", async () => {
  const { a, b } = await twoHomes();
  const shared = { sandbox: { owner: "person::chat:ana" } };
  const [first, second] = [await a.session("chat:c:one", shared), await b.session("chat:c:two", shared)];
  await first.run("echo one > ~/one; echo one > mine");
  await second.run("echo two > ~/two; echo two > mine");
  await second.close();
  // It arrives where the first is still at work, and has not been saved yet.
  expect(await a.turn("cat mine ~/one ~/two; rm ~/two", "chat:c:two", shared)).toBe("two\none\ntwo");
  await first.close();
  expect(await b.turn("cat mine; ls ~", "chat:c:one", shared)).toBe("one\none");
});

test("after retention the last node saves its files again, and another tells the chat", async () => {
  const { url, a, b } = await twoHomes();
  await a.turn("echo old-words > file");
  await a.moves.prune(Date.now() + 1000, never);
  expect(await storedText(url)).toBe("");
  await a.turn("true");
  expect(await b.turn("cat file; echo more >> file")).toBe("old-words");

  await a.moves.prune(Date.now() + 1000, never);
  const session = await a.session();
  expect([session.told, await session.run("ls")]).toEqual([[expect.stringContaining("no longer kept")], ""]);
  await session.close();
});

test("a copy from before an erasure is removed, and what is written afterwards is not", async () => {
  const { a, b } = await twoHomes();
  await a.turn("echo erased > ~/old; echo erased > old");
  await b.cluster.folders.erase(["chat:c:ana"]);
  expect(await a.turn("ls ~; ls; touch new")).toBe("");
  await a.moves.prune(0, never);
  for (const node of [a, b]) expect(await node.turn("ls")).toBe("new");
});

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
