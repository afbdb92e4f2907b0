import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { allPages, elementsOf, ROOT } from "./markdown.ts";

// Under the daemon, which depends on every library. `test:install` has the packages' own READMEs.
const CACHE = join(ROOT, "packages/daemon/.cache");

test("the manual's TypeScript type-checks against the source", () => {
  mkdirSync(CACHE, { recursive: true });
  const project = mkdtempSync(join(CACHE, "manual-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  for (const page of allPages().filter((path) => !path.startsWith("packages/"))) {
    const examples = elementsOf(page, "code").filter(({ lang }) => lang === "ts" || lang === "typescript");
    for (const [index, { text }] of examples.entries())
      writeFileSync(join(project, `${page.replaceAll("/", "-")}-${index}.ts`), text);
  }
  const settings = {
    extends: join(ROOT, "tsconfig.json"),
    include: ["*.ts"],
    compilerOptions: { rootDir: ROOT },
  };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify(settings));

  const tsc = spawnSync(join(ROOT, "node_modules/.bin/tsc"), { cwd: project, encoding: "utf8" });
  expect(tsc).toMatchObject({ stdout: "", status: 0 });
});
