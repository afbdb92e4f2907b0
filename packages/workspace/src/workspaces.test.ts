import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Workspaces } from "./index.ts";

test("a workspace is pruned only if it is a conversation's, and holds no file and no session", async () => {
  const root = mkdtempSync(join(tmpdir(), "hooman-workspaces-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const workspaces = new Workspaces({ root, home: root });
  const all = ["empty", "written", "open"].map((name) => workspaces.open(`chat:c:${name}`));
  const [empty, written] = all;
  mkdirSync(workspaces.attachmentsOf("chat:c:empty"));
  writeFileSync(join(written.directory, "notes.md"), "");
  all.push({ directory: join(root, "mcp") });
  mkdirSync(join(root, "mcp"));
  for (const workspace of [empty, written, workspaces.open("chat:c:open")]) workspace.release();

  await workspaces.prune(Date.now() + 60_000, new Set(), new AbortController().signal);
  expect(all.map(({ directory }) => existsSync(directory))).toEqual([false, true, true, true]);
});
