import { hash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** The `stateDirectory` of one user's own logins and tool lists. */
export function personalDirectory(stateDirectory: string, user: string): string {
  return join(rootIn(stateDirectory), hash("sha256", user).slice(0, 32));
}

export function personalDirectories(stateDirectory: string): string[] {
  const root = rootIn(stateDirectory);
  return existsSync(root) ? readdirSync(root).map((name) => join(root, name)) : [];
}

function rootIn(stateDirectory: string): string {
  return join(stateDirectory, "logins", "people");
}
