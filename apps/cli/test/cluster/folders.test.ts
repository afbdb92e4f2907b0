// What is stored of a conversation's files, and what another node makes of it.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { query, usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { homesOn } from "./homes.ts";
import { storedText, written } from "./saved.ts";

const postgres = usePostgres();
const never = new AbortController().signal;
const LIST = "find . -mindepth 1 -printf '%p %y %l\\n' -type f -printf '%m ' -exec cksum {} \\; | sort";
const twoHomes = async (options) => homesOn(await postgres.database(), options);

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

test("what a tool call wrote is stored without waiting for the turn's end", async () => {
  const { url, a } = await twoHomes();
  const session = await a.session();
  for (const word of ["heron", "egret"]) {
    await session.run(`echo ${word} > file`);
    session.saveSoon();
    await expect.poll(() => storedText(url)).toContain(word);
  }
  await session.close();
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

test("retention takes a person's attachments, and neither their files nor their agent's history", async () => {
  const { url, a, b } = await twoHomes();
  const shared = { sandbox: { owner: "person::chat:ana" } };
  const session = await a.session("chat:c:ana", shared);
  await session.run("echo words > file; echo history > ~/transcript");
  writeFileSync(join(session.directory, "../../attachments/photo"), "a-sent-photo");
  await session.close();
  await a.turn("echo plan > file", "chat:c:olga", { onHost: true });
  expect(await storedText(url)).toContain("a-sent-photo");

  await a.moves.prune(Date.now() + 1000, never);
  expect(await storedText(url)).not.toContain("a-sent-photo");
  expect(await b.turn("cat file ~/transcript", "chat:c:ana", shared)).toBe("words\nhistory");
  expect(await b.turn("cat file", "chat:c:olga", { onHost: true })).toBe("plan");
});

test("a copy from before an erasure is removed, and what is written afterwards is not", async () => {
  const { a, b } = await twoHomes();
  await a.turn("echo erased > ~/old; echo erased > old");
  await b.cluster.folders.erase(["chat:c:ana"]);
  expect(await a.turn("ls ~; ls; touch new")).toBe("");
  await a.moves.prune(0, never);
  for (const node of [a, b]) expect(await node.turn("ls")).toBe("new");
});
