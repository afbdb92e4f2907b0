import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DENY, ONCE, stage } from "../../test/stage.ts";
import type { Permissions } from "../policy/policy.ts";

function withFiles(hasCwd: boolean, permissions: Partial<Permissions> = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "hooman-")));
  onTestFinished(() => rmSync(base, { recursive: true }));
  const at = (path: string) => join(base, path);
  for (const name of ["own", "repo", "home"]) {
    mkdirSync(at(name));
    writeFileSync(at(`${name}/file.txt`), name);
  }
  const directories = () => ({
    private: at("own"),
    cwd: hasCwd ? at("repo") : undefined,
    outgoing: at("outgoing"),
  });
  const staged = stage(permissions, {}, { directories });
  return { ...staged, at, send: (path: unknown) => staged.use("send_file", { path }) };
}

test("a file from the private directory is attached unasked, as it was at that moment", async () => {
  const { allowed, send, attached, at, by } = withFiles(false);
  expect(await allowed("send_file", { path: "file.txt" })).toBe(true);
  expect(await send("file.txt")).toEqual({ text: "file.txt will be attached to your reply." });
  writeFileSync(at("own/file.txt"), "changed");
  expect(attached.map((copy) => [basename(copy), readFileSync(copy, "utf8")])).toEqual([["file.txt", "own"]]);
  expect(by).toEqual(["private directory"]);
});

test("a file from a configured cwd needs approval, of where its path really leads", async () => {
  const { send, attached, at, channels } = withFiles(true);
  symlinkSync(at("repo/file.txt"), at("own/harmless.txt"));
  channels.script.push(DENY, ONCE);
  expect((await send(at("own/harmless.txt"))).isError).toBe(true);
  expect((await send("file.txt")).isError).toBeUndefined();
  expect(channels.shown).toMatchObject(Array(2).fill({ preview: `path: ${at("repo/file.txt")}` }));
  expect(attached).toHaveLength(1);
});

test("a file that is swapped for a link while the person thinks is not sent", async () => {
  const { send, attached, at, channels } = withFiles(true);
  const result = send("file.txt");
  await channels.next();
  rmSync(at("repo"), { recursive: true });
  symlinkSync(at("home"), at("repo"));
  channels.answer(ONCE);
  expect([(await result).isError, attached]).toEqual([true, []]);
});

test("a base that has been swapped for a link opens nothing", async () => {
  const { at } = withFiles(false);
  const directories = () => ({ private: at("own"), base: at("own/work"), outgoing: at("outgoing") });
  const { use, attached } = stage({}, {}, { directories });
  symlinkSync(at("own"), at("own/work"));
  await use("send_file", { path: "file.txt" });
  rmSync(at("own/work"));
  symlinkSync(at("home"), at("own/work"));
  await use("send_file", { path: "file.txt" });
  expect(attached.map((copy) => readFileSync(copy, "utf8"))).toEqual(["own"]);
});

test("anything else is refused, even under yolo", async () => {
  const { send, attached, at } = withFiles(false, { yolo: true });
  symlinkSync(at("home/file.txt"), at("own/link"));
  truncateSync(at("own/file.txt"), 101 * 1024 * 1024);
  for (const path of [at("home/file.txt"), "../repo/file.txt", "link", ".", "missing", "file.txt", 7]) {
    expect((await send(path)).isError, String(path)).toBe(true);
  }
  expect(attached).toEqual([]);
});

test("a deny rule and a channel without files both stop it", async () => {
  const { allowed, send, begin } = withFiles(false, { deny: ["send_file"] });
  expect(await allowed("send_file")).toBe(false);
  begin({ origin: { server: "jira" } });
  expect(await send("file.txt")).toEqual({ text: "This chat's channel cannot carry files.", isError: true });
});
