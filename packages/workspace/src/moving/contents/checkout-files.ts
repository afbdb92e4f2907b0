// The files of a checkout that its commits do not hold. The checkout may be a link, so each tree begins above it.
import { lstatSync, renameSync, type Stats } from "node:fs";
import { basename, dirname } from "node:path";
import { hasCode } from "@hooman/core";
import type { Checkout } from "../../checkouts/checkout.ts";
import { digestOf } from "../files/entry.ts";
import { type Scan, scan } from "../files/scan.ts";
import { isGone, Tree } from "../files/tree.ts";
import type { GitState } from "./git-state.ts";

/** By their paths in the checkout, what differs from `HEAD`, up to `maxBytes`. */
export async function scanChanged(
  { path }: Checkout,
  { changed, gitlinks }: GitState,
  maxBytes: number,
): Promise<Scan & { readonly deleted: string[] }> {
  const [tree, top] = [new Tree(dirname(path)), `${basename(path)}/`];
  const gitOf = (name: string): Stats | undefined => statsAt(tree, `${top}${name}/.git`);
  // A clone that was committed by its id alone is saved whole. A submodule's commits are in the checkout's own `.git`.
  const clones = namesIn(gitlinks).filter((name) => gitOf(name)?.isDirectory());
  const submodules = namesIn(gitlinks).filter((name) => gitOf(name)?.isFile());
  const listed = [...namesIn(changed), ...clones].filter((name) => !submodules.includes(name));
  const paths = [...new Set(listed.map((name) => top + name.replace(/\/$/, "")))];
  const found = await scan(tree, { maxBytes, paths });
  const relative = <T>(map: Map<string, T>) =>
    new Map([...map].map(([name, each]) => [name.slice(top.length), each]));
  const [files, leftOut] = [relative(found.files), relative(found.leftOut)];
  for (const name of submodules) leftOut.set(name, "submodule");
  const isDeleted = (name: string): boolean => !name.endsWith("/") && !files.has(name) && !leftOut.has(name);
  return { files, leftOut, deleted: listed.filter(isDeleted) };
}

/** Keeps these files from git while `reset` runs. If that is cut short, the next call puts them back. */
export async function keepingFiles(
  { path }: Checkout,
  names: readonly string[],
  reset: () => Promise<void>,
): Promise<void> {
  const [tree, top] = [new Tree(dirname(path)), basename(path)];
  const places = names.map(
    (name) => [`${top}/${name}`, `${top}/.git/kept-${digestOf(Buffer.from(name))}`] as const,
  );
  const move = (from: string, to: string): void =>
    tree.at(from, (source) => tree.at(to, (target) => renameSync(source, target), "write"), "write");
  for (const [own, kept] of places) if (statsAt(tree, own)?.isFile() && !statsAt(tree, kept)) move(own, kept);
  try {
    await reset();
  } finally {
    for (const [own, kept] of places)
      if (statsAt(tree, kept) && !statsAt(tree, own)?.isDirectory()) move(kept, own);
  }
}

function namesIn(list: Buffer): string[] {
  return list.toString().split("\0").filter(Boolean);
}

function statsAt(tree: Tree, path: string): Stats | undefined {
  try {
    return tree.at(path, (address) => lstatSync(address));
  } catch (error) {
    if (isGone(error) || hasCode(error, "EACCES", "ENAMETOOLONG")) return undefined;
    throw error;
  }
}
