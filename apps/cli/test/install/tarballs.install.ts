import { readFileSync } from "node:fs";
import { join } from "node:path";
import { publint } from "publint";
import { describe, expect, inject, test } from "vitest";
import { ROOT } from "../docs/markdown.ts";
import { run } from "./shell.ts";

const CLI = join(ROOT, "apps/cli");
const packages = inject("packages");
const unpack = (tarball: string, file: string) => run("tar", ["-xzOf", tarball, `package/${file}`], ROOT);

describe.concurrent.each(packages)("the tarball of $name", ({ tarball, manifest }) => {
  test("has its licence and README, and no test or fixture", async () => {
    const files = (await run("tar", ["-tzf", tarball], ROOT)).trim().split("\n");
    expect(files).toContain("package/README.md");
    expect(await unpack(tarball, "LICENSE")).toBe(readFileSync(join(ROOT, "LICENSE"), "utf8"));
    expect(files.filter((file) => /\.test\.|\/(test|bench|fixtures|node_modules)\//.test(file))).toEqual([]);
  });

  test("passes publint", async () => {
    const pack = { tarball: new Uint8Array(readFileSync(tarball)).buffer };
    expect((await publint({ pack, level: "warning" })).messages).toEqual([]);
  });

  if (manifest.exports) {
    test("asks for a Node that the CLI is tried on", () => {
      expect(manifest.engines.node).toBe("^22.20 || >=24.7");
    });

    test("passes attw", async () => {
      const args = [tarball, "--profile=esm-only", "--no-definitely-typed", "--format=json"];
      const report = JSON.parse(await run(join(CLI, "node_modules/.bin/attw"), args, CLI));
      expect(report.analysis.types).toEqual({ kind: "included" });
    });
  }
});

test("the CLI carries the licences of what it bundles, indirect dependencies included", async () => {
  const { tarball } = packages.find(({ name }) => name === "hooman");
  const bundles = ["dist", "dist/daemon", "dist/channel"].map((folder) =>
    unpack(tarball, `${folder}/THIRD-PARTY-NOTICES.txt`),
  );
  const notices = (await Promise.all(bundles)).join("\n");
  for (const name of ["yargs", "yargs-parser", "prom-client", "bintrees", "zod", "@agentclientprotocol/sdk"])
    expect(notices).toMatch(new RegExp(`^${name} \\d`, "m"));
  expect(notices).toContain(readFileSync(join(CLI, "node_modules/yargs/LICENSE"), "utf8").trim());
});

test("the CLI carries the console's pages, with their licences", async () => {
  const { tarball } = packages.find(({ name }) => name === "hooman");
  expect(await unpack(tarball, "dist/console/index.html")).toContain("/assets/");
  expect(await unpack(tarball, "dist/console/THIRD-PARTY-NOTICES.txt")).toMatch(/@mantine\/core.*chart\.js/s);
});

test("the lockfile names no registry, so that it works behind any", () => {
  expect(readFileSync(join(ROOT, "pnpm-lock.yaml"), "utf8")).not.toMatch(/tarball:|registry\.|\.tgz/);
});
