import { statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { expandTilde } from "@hooman/config";
import { serveMcp } from "@hooman/daemon/mcp";
import { onStdio } from "./stdio.ts";

export async function mcp(argv: object, roots: readonly string[] = []): Promise<void> {
  const hint = "Waiting for an MCP client on stdin. Add this command to your client's servers.";
  await serveMcp(onStdio(argv, hint), roots.map(existingDirectory));
  process.stdin.destroy();
}

/** MCP clients start us without a shell, so `~` is ours to expand. */
function existingDirectory(root: string): string {
  const path = resolve(expandTilde(root, homedir()));
  if (root !== "" && statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
  throw new Error(`--root "${root}" is not a directory. Create it, or name another.`);
}
