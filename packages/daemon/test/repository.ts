import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A scratch git repository with one commit. */
export function repository() {
  const app = realpathSync(mkdtempSync(join(tmpdir(), "hooman-app-")));
  onTestFinished(() => rmSync(app, { recursive: true }));
  const identity = ["-c", "user.name=Owner", "-c", "user.email=owner@example.com"];
  const git = (...args) =>
    execFileSync("git", ["-C", app, ...identity, ...args], {
      env: { PATH: process.env.PATH },
      encoding: "utf8",
    });
  git("init", "-q", "-b", "main");
  git("commit", "-q", "--allow-empty", "-m", "First");
  return { app, git };
}
