import { expect, test } from "vitest";
import { open } from "../../test/nodes.ts";
import { query, usePostgres } from "../../test/postgres.ts";

const postgres = usePostgres();
const KEY = { name: "work", owner: "chat" };
const never = new AbortController().signal;

function put({ folders }, claim, texts, { key = KEY, lasting = false, before } = {}) {
  return folders.write(claim, key, async (writer) => {
    await writer.putParts(texts.map((text, part) => ({ path: "a\0b", part, bytes: Buffer.from(text) })));
    await writer.putEntries([{ path: "a\0b", entry: texts.length || undefined, parts: texts.length }]);
    writer.putFacts({ some: "facts" }, lasting);
    await before?.();
  });
}

function texts({ folders }, name = KEY.name, meanwhile = undefined) {
  return folders.read(name, async (reader) => {
    const entries = await reader.entries();
    await meanwhile?.();
    const keys = [...entries].flatMap(([path, length]) =>
      Array.from({ length }, (_, part) => ({ path, part })),
    );
    return (await reader.parts(keys)).map(String);
  });
}

test("a file that shrinks or goes leaves no part behind, and a reader sees one revision", async () => {
  const url = await postgres.database();
  const node = await open(url, "a");
  const claim = await node.folders.claim("chat", "a");
  await put(node, claim, ["one", "", "three"]);
  expect(await texts(node, "work", () => put(node, claim, ["uno"]))).toEqual(["one", "", "three"]);
  expect(await query(url, "SELECT part FROM hooman.folder_parts")).toEqual([{ part: 0 }]);
  await put(node, claim, []);
  expect(
    await query(url, "SELECT FROM hooman.folder_parts UNION ALL SELECT FROM hooman.folder_files"),
  ).toEqual([]);
});

test("a save that is under way when another node claims the conversation stores nothing", async () => {
  const url = await postgres.database();
  const [a, b] = [await open(url, "a"), await open(url, "b")];
  const claim = await a.folders.claim("chat", "a");
  await put(a, claim, ["in time"]);
  await a.folders.note(claim, { turn: 1 });

  const overtaken = put(a, claim, ["too late"], { before: () => b.folders.claim("chat", "b") });
  await expect(overtaken).rejects.toMatchObject({ code: "lease_lost" });
  await expect(a.folders.note(claim, { turn: 2 })).rejects.toMatchObject({ code: "lease_lost" });
  expect(await texts(b)).toEqual(["in time"]);
  const back = await a.folders.claim("chat", "a");
  expect(back).toMatchObject({ arrival: back.token, notes: { turn: 1 } });
  expect(await a.folders.claim("chat", "a")).toMatchObject({ arrival: back.token });
});

test("pruning spares what is lasting or in use, and erasing spares only other people", async () => {
  const node = await open(await postgres.database(), "a");
  const { folders } = node;
  const [claim, others] = [await folders.claim("chat", "a"), await folders.claim("other", "a")];
  await put(node, claim, ["old"]);
  await put(node, claim, ["unpublished"], { key: { ...KEY, name: "checkout" }, lasting: true });
  await put(node, others, ["used"], { key: { name: "theirs", owner: "other" } });
  const cutOff = Date.now() + 1;
  await expect.poll(Date.now).toBeGreaterThan(cutOff + 1);
  await folders.describe(["theirs"], true);
  const all = () => Promise.all(["work", "checkout", "theirs"].map((name) => texts(node, name)));

  await folders.prune(cutOff, never);
  expect(await all()).toEqual([[], ["unpublished"], ["used"]]);
  expect(await folders.describe(["work"])).toMatchObject([{ expired: true }]);

  await folders.erase(["chat"]);
  await expect(put(node, claim, ["again"])).rejects.toMatchObject({ code: "lease_lost" });
  expect(await all()).toEqual([[], [], ["used"]]);
  expect(await folders.describe(["checkout"])).toMatchObject([{ erasures: 1, facts: undefined }]);
});
