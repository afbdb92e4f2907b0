import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

/** What has to be mounted for a program to run: the packages around a script, or else the file alone. */
export function installOf(program: string): string {
  const real = realpathSync(program);
  return /^.*?\/node_modules(?=\/)/.exec(real)?.[0] ?? real;
}

/** This Node, and the npm beside it, by name. They may be in a home directory, which no sandbox sees. */
export function nodePrograms(): Record<string, string> {
  const beside = ["npm", "npx"].map((name) => [name, join(dirname(process.execPath), name)] as const);
  const found = beside
    .filter(([, path]) => existsSync(path))
    .map(([name, path]) => [name, realpathSync(path)]);
  return { node: process.execPath, ...Object.fromEntries(found) };
}
