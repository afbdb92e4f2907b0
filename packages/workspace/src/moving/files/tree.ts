import {
  chmodSync,
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmdirSync,
  unlinkSync,
} from "node:fs";
import { join } from "node:path";
import { hasCode } from "@hooman/core";

/** Linux's `O_PATH`, which opens a directory whatever its permissions. Node has no name for it. */
const O_PATH = 0o10000000;
const DIRECTORY = (process.platform === "linux" ? O_PATH : 0) | constants.O_DIRECTORY | constants.O_NOFOLLOW;

/**
 * The files below a root, reached without following a link, even one that a running sandbox swaps in meanwhile.
 * Each directory on the way is opened, and the next name is looked up through that descriptor. Only Linux can do
 * that, and only Linux has sandboxes.
 */
export class Tree {
  readonly root: string;

  /** No sandbox may be able to replace `root`, or anything above it. */
  constructor(root: string) {
    this.root = root;
  }

  /** Calls `use` with an address of the directory at `path`, which holds until it returns. `""` is the root. */
  inside<T>(path: string, use: (address: string) => T, purpose: "read" | "write" = "read"): T {
    const opened: number[] = [];
    const enter = (next: string): string => {
      if (purpose === "write") makeDirectory(next);
      const descriptor = openSync(next, DIRECTORY);
      opened.push(descriptor);
      const address = process.platform === "linux" ? `/proc/self/fd/${descriptor}` : next;
      if (purpose === "write" && (fstatSync(descriptor).mode & 0o700) !== 0o700) chmodSync(address, 0o700);
      return address;
    };
    try {
      return use(namesIn(path).reduce((address, name) => enter(join(address, name)), enter(this.root)));
    } finally {
      for (const descriptor of opened) closeSync(descriptor);
    }
  }

  /** The same for any file. `use` must not follow it if it is a link. To write, the directories above it are made. */
  at<T>(path: string, use: (address: string) => T, purpose?: "read" | "write"): T {
    const names = namesIn(path);
    const name = names.pop();
    if (name === undefined) throw new Error("A saved file has no name.");
    return this.inside(names.join("/"), (address) => use(join(address, name)), purpose);
  }

  /** Removes whatever is at `path`. Unless it is to go `whole`, a directory stays if it holds anything. */
  remove(path: string, whole = false): void {
    try {
      const isDirectory = this.at(path, (address) => lstatSync(address)).isDirectory();
      const names = isDirectory && whole ? this.inside(path, (address) => readdirSync(address), "write") : [];
      for (const name of names) this.remove(`${path}/${name}`, true);
      this.at(path, isDirectory ? rmdirSync : unlinkSync, "write");
    } catch (error) {
      if (!isGone(error) && !hasCode(error, "ENOTEMPTY")) throw error;
    }
  }
}

/** Whether an error says that a path leads to nothing, or only through a link. */
export function isGone(error: unknown): boolean {
  return hasCode(error, "ENOENT", "ENOTDIR", "ELOOP");
}

function namesIn(path: string): string[] {
  const names = path === "" ? [] : path.split("/");
  if (names.some((name) => name === "" || name === "." || name === ".."))
    throw new Error(`The saved path ${JSON.stringify(path)} does not stay inside its folder.`);
  return names;
}

function makeDirectory(address: string): void {
  const stats = lstatSync(address, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return;
  if (stats) unlinkSync(address);
  mkdirSync(address);
}
