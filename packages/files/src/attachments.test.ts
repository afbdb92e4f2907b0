import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findFile, keepCopy } from "./attachments.ts";

/** Runs just before each use of a path, as another process could. */
const before = vi.hoisted(() => ({ use: (_call: string) => {} }));

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  const spied = ["realpath", "stat", "open"].map((name) => [
    name,
    (...args) => {
      before.use(name);
      return real[name](...args);
    },
  ]);
  return { ...real, ...Object.fromEntries(spied) };
});

function folders() {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "files-")));
  onTestFinished(() => {
    before.use = () => {};
    rmSync(base, { recursive: true });
  });
  const at = (path: string) => join(base, path);
  for (const folder of ["work/out", "home"]) {
    mkdirSync(at(folder), { recursive: true });
    writeFileSync(at(`${folder}/file`), folder);
  }
  return at;
}

test.runIf(process.platform === "linux")(
  "a folder that is a link whenever the file is opened, and never when its path is checked, leads nowhere",
  async () => {
    const at = folders();
    let isLink = false;
    before.use = (call) => {
      if (isLink === (call !== "realpath")) return;
      isLink = !isLink;
      if (isLink) {
        renameSync(at("work/out"), at("work/aside"));
        symlinkSync(at("home"), at("work/out"));
      } else {
        rmSync(at("work/out"));
        renameSync(at("work/aside"), at("work/out"));
      }
    };
    const file = await findFile(at("work/out/file"), [at("work")]);
    await expect(keepCopy(file, at("kept"))).rejects.toThrow("was replaced");
  },
);

test("a file that has grown past the limit since it was found is not copied", async () => {
  const at = folders();
  const file = await findFile(at("work/out/file"), [at("work")]);
  appendFileSync(file.path, "x".repeat(100));
  await expect(keepCopy(file, at("kept"), 50)).rejects.toThrow("the limit is 50");
});
