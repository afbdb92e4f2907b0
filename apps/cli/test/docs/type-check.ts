import { spawnSync } from "node:child_process";
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { ROOT } from "./markdown.ts";

// Inside the checkout, where Node's types and zod are found.
const CACHE = join(ROOT, "apps/cli/.cache");

/** Checks `files`, which are pairs of a name and its TypeScript, against the libraries' source. */
export function expectToTypeCheck(files) {
  mkdirSync(CACHE, { recursive: true });
  const project = mkdtempSync(join(CACHE, "types-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  mkdirSync(join(project, "node_modules/@hooman"), { recursive: true });
  for (const manifest of globSync(join(ROOT, "packages/{*,channels/*}/package.json")))
    symlinkSync(
      dirname(manifest),
      join(project, "node_modules", JSON.parse(readFileSync(manifest, "utf8")).name),
    );
  for (const [name, text] of files) writeFileSync(join(project, `${name.replaceAll("/", "-")}.ts`), text);
  const settings = {
    extends: join(ROOT, "tsconfig.json"),
    include: ["*.ts"],
    compilerOptions: { rootDir: ROOT },
  };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify(settings));

  const tsc = spawnSync(join(ROOT, "node_modules/.bin/tsc"), { cwd: project, encoding: "utf8" });
  expect(tsc).toMatchObject({ stdout: "", status: 0 });
}
