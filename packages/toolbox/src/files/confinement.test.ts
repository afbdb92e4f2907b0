import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { callerOf, scratch } from "../../test/caller.ts";
import { fileTools } from "../index.ts";
import { readBytes, writeText } from "./contents.ts";
import { locate } from "./roots.ts";
import { readDirectory } from "./safe-open.ts";

function start() {
  const top = scratch();
  const at = (path: string) => join(top, path);
  for (const folder of ["work/docs", "work/inbox", "shared", "outside"]) {
    mkdirSync(at(folder), { recursive: true });
    writeFileSync(at(`${folder}/note`), folder === "outside" ? "SECRET" : folder);
  }
  writeFileSync(at("outside/SECRET-name"), "");
  const confinement = { read: [at("shared"), at("work/inbox")], write: [at("work")] };
  const options = { roots: [at("work"), at("outside")] as const, confinement };
  const outside = () => [readdirSync(at("outside")).sort(), readFileSync(at("outside/note"), "utf8")];
  return { at, options, outside, call: callerOf(fileTools(options)) };
}

const UNTOUCHED = [["SECRET-name", "note"], "SECRET"];

test("only the sandbox's folders are reached, and only its writable ones are changed", async () => {
  const { call } = start();
  expect(await call("file_read", { path: "../shared/note" })).toBe("shared");
  expect(await call("file_write", { path: "new/a", content: "x" })).toMatch(/^Wrote/);
  for (const path of ["../shared/note", "inbox/note"])
    expect(await call("file_append", { path, content: "x" })).toBe(`ERROR ${path} is read-only.`);
  // The same words for all three, so that they do not tell what exists there.
  for (const path of ["../outside/note", "../outside/none", "../outside/note/below"])
    expect(await call("file_read", { path })).toContain("leads outside");
});

test("a folder that the sandbox replaced with a link does not become a way out", async () => {
  const { at, call } = start();
  rmSync(at("work/inbox"), { recursive: true });
  symlinkSync("../outside", at("work/inbox"));
  expect(await call("file_read", { path: "inbox/note" })).toContain("leads outside");
});

test("folders may be given through the owner's own links", async () => {
  const { at } = start();
  symlinkSync("work", at("alias"));
  const tools = fileTools({ roots: [at("alias")], confinement: { read: [], write: [at("alias")] } });
  expect(await callerOf(tools)("file_read", { path: "docs/note" })).toBe("work/docs");
});

describe.runIf(process.platform === "linux")("a link that is swapped in", () => {
  test.each(["docs", "docs/note"])("for %s after the check is not followed", async (swapped) => {
    const { at, options, outside } = start();
    const [file, deep, folder] = await Promise.all(
      ["docs/note", "docs/new/deep", "docs"].map((path) => locate(options, path, "write")),
    );
    renameSync(at(`work/${swapped}`), at("work/aside"));
    symlinkSync(at(swapped.replace("docs", "outside")), at(`work/${swapped}`));
    const attempts = [
      () => readBytes(file),
      () => writeText(file, "x"),
      () => writeText(file, "x", "append"),
    ];
    if (swapped === "docs")
      attempts.push(
        () => writeText(deep, "x"),
        () => readDirectory(folder),
      );
    for (const attempt of attempts) expect(attempt).toThrow("changed while it was being opened");
    expect(outside()).toEqual(UNTOUCHED);
  });

  test("again and again by another process never leads a tool outside", async () => {
    const { at, call, outside } = start();
    symlinkSync("../outside", at("work/link"));
    mkdirSync(at("work/real"));
    const script = `const fs = require("node:fs"); console.log("swapping");
      for (;;) for (const name of ["link", "real"]) try {
        fs.renameSync(name, "swapped");
        fs.renameSync("swapped", name);
      } catch { try { fs.renameSync("swapped", "stray-" + Math.random()); } catch {} }`;
    const swapper = spawn(process.execPath, ["-e", script], { cwd: at("work"), env: {} });
    try {
      await once(swapper.stdout, "data");
      for (let round = 0; round < 60; round++) {
        const results = await Promise.all([
          call("file_read", { path: "swapped/note" }),
          call("file_list", { path: "swapped" }),
          call("file_search", { pattern: "S.CRET" }),
          call("file_append", { path: "swapped/note", content: "x" }),
          call("file_write", { path: "swapped/new/deep", content: "x" }),
        ]);
        expect(results.join()).not.toContain("SECRET");
      }
    } finally {
      swapper.kill();
      await once(swapper, "exit");
    }
    expect(outside()).toEqual(UNTOUCHED);
  });
});

test("hidden and read-only paths hold inside an open folder, and an open folder holds inside them", async () => {
  const { at } = start();
  symlinkSync("docs", at("work/link"));
  const confinement = {
    read: [at(".")],
    write: [at("work")],
    hidden: [at("outside"), at("work/inbox/note")],
    readOnly: [at("work/link"), at("work/.git")],
  };
  const call = callerOf(fileTools({ roots: [at("work")], confinement }));
  for (const path of ["../outside/note", "inbox/note"])
    expect(await call("file_read", { path })).toContain("is private");
  expect(await call("file_search", { pattern: "SECRET", path: ".." })).toBe("[No matches]");
  for (const path of ["docs/note", ".git/hooks/pre-commit"])
    expect(await call("file_write", { path, content: "" })).toContain("is read-only");
  const inner = callerOf(
    fileTools({ roots: [at("work")], confinement: { ...confinement, read: [], hidden: [at(".")] } }),
  );
  expect(await inner("file_write", { path: "a", content: "" })).toMatch(/^Wrote/);
});
