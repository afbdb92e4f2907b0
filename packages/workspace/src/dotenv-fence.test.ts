import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { fenceOff } from "./dotenv-fence.ts";

function folders() {
  const root = mkdtempSync(join(tmpdir(), "fence-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const folder of ["home/projects/app", "home-too"]) mkdirSync(join(root, folder), { recursive: true });
  symlinkSync(join(root, "home/projects/app"), join(root, "link"));
  return root;
}

it.each([
  ["home/projects/app", ["home/projects/.env"]],
  ["home/later/app", ["home/later/.env"]],
  ["link", ["home/projects/.env"]],
  ["home-too", []],
  ["home", []],
])("for a cwd of %s, writes %j", (cwd, fences) => {
  const root = folders();
  fenceOff(join(root, "home"), join(root, cwd));
  expect(globSync("**/.env", { cwd: root })).toEqual(fences);
});

it("leaves a project's own .env as it is", () => {
  const home = join(folders(), "home");
  writeFileSync(join(home, "projects/.env"), "MINE=1");
  fenceOff(home, join(home, "projects"));
  expect(readFileSync(join(home, "projects/.env"), "utf8")).toBe("MINE=1");
});
