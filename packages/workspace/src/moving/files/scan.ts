// Finds what there is to save below a root, and what has to stay behind.
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { hasCode } from "@hooman/core";
import type { Found, Reason } from "./entry.ts";
import { foundAt } from "./found.ts";
import { pace } from "./pace.ts";
import { isGone, type Tree } from "./tree.ts";

export interface Scan {
  /** A directory comes before what it holds. */
  readonly files: Map<string, Found>;
  readonly leftOut: Map<string, Reason>;
}

export interface ScanOptions {
  readonly maxBytes: number;
  /** Whether a path is passed over without a word, with all below it. */
  skips?(path: string): boolean;
  /** Where to look, if not everywhere. */
  readonly paths?: readonly string[];
}

interface Node {
  readonly path: string;
  readonly found: Found;
  readonly children: Node[];
  weight: number;
  count: number;
}

/** Each path counts as this much more than its size, as on a disk, which also limits their number. */
const BYTES_PER_PATH = 4096;
const MAX_DEPTH = 100;
const NAMES_AT_ONCE = 200;
const HOLDS_KEYS =
  /^(\.env(\.(?!example|sample|template).+)?|\.netrc|\.git-credentials|\.pgpass|\.ssh|id_(rsa|ecdsa|ed25519))$/;
/** A part of one of these is worse than none. */
const INDIVISIBLE = ["node_modules", ".git", ".venv", "venv"];

export async function scan(tree: Tree, { maxBytes, skips, paths }: ScanOptions): Promise<Scan> {
  const leftOut = new Map<string, Reason>();
  const breathe = pace();
  /** A directory with more is given up without looking further, which bounds the time and the memory. */
  const mostPaths = Math.max(4 * (maxBytes / BYTES_PER_PATH), 10_000);

  function attempt<T>(path: string, look: () => T): T | undefined {
    try {
      return look();
    } catch (error) {
      // A name that is not UTF-8 is listed under another, and then not found.
      if (hasCode(error, "EACCES", "ENAMETOOLONG") || path.includes("\uFFFD"))
        leftOut.set(path, "unreadable");
      else if (!isGone(error)) throw error;
      return undefined;
    }
  }

  function nodeAt(path: string, look: () => Found | undefined): Node[] {
    if (skips?.(path)) return [];
    const found = attempt(path, look);
    if (found && HOLDS_KEYS.test(basename(path))) leftOut.set(path, "keys");
    if (!found || leftOut.has(path)) return [];
    const weight = BYTES_PER_PATH + (found.kind === "file" ? found.size : 0);
    return [{ path, found, children: [], weight, count: 1 }];
  }

  async function adopt(parent: Node, children: readonly Node[], depth: number): Promise<void> {
    for (const child of children) {
      if (child.found.kind === "directory" && depth < MAX_DEPTH) await fill(child, depth + 1);
      if (child.count > mostPaths || depth === MAX_DEPTH) leftOut.set(child.path, "size");
      if (leftOut.has(child.path)) continue;
      parent.children.push(child);
      parent.weight += child.weight;
      parent.count += child.count;
      if (depth > 0 && parent.count > mostPaths) return;
    }
    await breathe();
  }

  async function fill(parent: Node, depth: number): Promise<void> {
    const inside = <T>(use: (address: string) => T) =>
      attempt(parent.path, () => tree.inside(parent.path, use));
    const names = inside((address) => readdirSync(address)) ?? [];
    for (
      let start = 0;
      start < names.length && (depth === 0 || parent.count <= mostPaths);
      start += NAMES_AT_ONCE
    ) {
      const children = inside((address) =>
        names.slice(start, start + NAMES_AT_ONCE).flatMap((name) => {
          const path = parent.path === "" ? name : `${parent.path}/${name}`;
          return nodeAt(path, () => foundAt(tree, path, `${address}/${name}`));
        }),
      );
      await adopt(parent, children ?? [], depth);
    }
  }

  const root: Node = { path: "", found: { kind: "directory" }, children: [], weight: 0, count: 0 };
  if (!paths) await fill(root, 0);
  for (const path of paths ?? [])
    await adopt(
      root,
      nodeAt(path, () => tree.at(path, (address) => foundAt(tree, path, address))),
      0,
    );
  while (root.weight > maxBytes)
    for (const { path } of shed(root, root.weight - maxBytes)) leftOut.set(path, "size");
  return { files: new Map(flatten(root)), leftOut };
}

/** Takes out the largest things in `node`, up to `excess`. Where one thing makes a directory large, only that goes. */
function shed(node: Node, excess: number): Node[] {
  const { children } = node;
  const dropped: Node[] = [];
  const before = node.weight;
  children.sort((a, b) => a.weight - b.weight);
  for (let largest = children.at(-1); largest && before - node.weight < excess; largest = children.at(-1)) {
    const { weight, path } = largest;
    if (
      !INDIVISIBLE.includes(basename(path)) &&
      largest.children.some((child) => child.weight > weight / 4)
    ) {
      dropped.push(...shed(largest, 1));
      node.weight -= weight - largest.weight;
      break;
    }
    dropped.push(largest);
    children.pop();
    node.weight -= weight;
  }
  return dropped;
}

function* flatten({ children }: Node): Iterable<[string, Found]> {
  for (const child of children) {
    yield [child.path, child.found];
    yield* flatten(child);
  }
}
