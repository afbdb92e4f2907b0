import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { stage } from "../../../test/stage.ts";
import { PermanentError } from "../errors.ts";
import { removeOldDownloads, saveDownload, sendableFile } from "./downloads.ts";

function scratch() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "kit-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  return { root, env: { HOOMAN_ATTACHMENTS: join(root, "downloads") } };
}

test.each([
  ["..", "file"],
  ["a/../b.txt", "a_.._b.txt"],
  ["-rf Grüße\n.pdf", "rf_Grüße_.pdf"],
  [`${"𠀀".repeat(300)}.png`, `${"𠀀".repeat(56)}.png`],
])("a download called %j is private and stays in its directory", async (name, saved) => {
  const { env } = scratch();
  const path = await saveDownload(env, new Response("x"), { name, maxBytes: 1 });
  expect([dirname(dirname(path)), basename(path)]).toEqual([env.HOOMAN_ATTACHMENTS, saved]);
  expect(statSync(path).mode & 0o077).toBe(0);
});

test("an endless download is cut off and leaves nothing", async () => {
  const { env } = scratch();
  const endless = new Response(
    new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(2 ** 16)) }),
  );
  await expect(saveDownload(env, endless, { name: "a", maxBytes: 2 ** 20 })).rejects.toEqual(
    new PermanentError("The file is larger than 1 MB."),
  );
  expect(readdirSync(env.HOOMAN_ATTACHMENTS)).toEqual([]);
});

test("only old downloads are removed", async () => {
  const { env } = scratch();
  const save = async () => dirname(await saveDownload(env, new Response("x"), { name: "a", maxBytes: 1 }));
  const [old, recent, foreign] = [await save(), await save(), join(env.HOOMAN_ATTACHMENTS, "mine")];
  mkdirSync(foreign);
  for (const path of [old, foreign]) utimesSync(path, 0, 0);
  await removeOldDownloads(env);
  expect(readdirSync(env.HOOMAN_ATTACHMENTS)).toEqual([basename(recent), "mine"]);
});

test("a tool may send a file from a listed directory, but not through a link out of it", async () => {
  const { root, env } = scratch();
  const [shared, inside, outside, link] = ["shared", "shared/a", "shared-not", "shared/link"].map((name) =>
    join(root, name),
  );
  mkdirSync(shared);
  for (const path of [inside, outside]) writeFileSync(path, "x");
  symlinkSync(outside, link);
  await expect(sendableFile(env, inside)).rejects.toThrow("HOOMAN_FILE_ROOTS");
  const allowed = { ...env, HOOMAN_FILE_ROOTS: shared };
  expect(await sendableFile(allowed, inside)).toBe(inside);
  for (const path of [outside, link, shared])
    await expect(sendableFile(allowed, path)).rejects.toThrow(PermanentError);
});

test("a download that meets a disk fault shows in the status until one works", async () => {
  const directory = mkdtempSync(join(tmpdir(), "kit-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const blocked = join(directory, "blocked");
  writeFileSync(blocked, "a file where a directory should be");
  const { host, channel } = await stage({ env: { HOOMAN_ATTACHMENTS: join(blocked, "files") } });
  const download = () => channel.download(new Response("pixels"), { name: "a.png", maxBytes: 100 });
  await expect(download()).rejects.toThrow();
  channel.status("ok", "@bot");
  expect((await host.status("degraded")).detail).toContain("its file cannot be saved");
  rmSync(blocked);
  await download();
  expect((await host.status("ok")).detail).toBe("@bot");
});
