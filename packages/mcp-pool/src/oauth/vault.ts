import { hash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readPrivate, writePrivate } from "../private-file.ts";

/** Longer than any refresh may take, so a lock that is held longer was left by a process that died. */
const STALE_LOCK_MS = 45_000;

/** Where logins are kept: JSON values, each under a name in its holder's folder. Several processes may share one. */
export interface LoginVault {
  read(folder: string, name: string): Promise<unknown>;
  /** The value of that name in each folder that has one. */
  readAll(name: string): Promise<[folder: string, value: unknown][]>;
  /** `undefined` deletes. It is durable once this resolves, because a rotating refresh token is the only copy. */
  write(folder: string, name: string, value: unknown): Promise<void>;
  clear(folder: string): Promise<void>;
  /** Runs `work` while nobody else does for that name. */
  exclusively<T>(folder: string, name: string, work: () => Promise<T>): Promise<T>;
}

export function folderOf(user: string): string {
  return hash("sha256", user).slice(0, 32);
}

/** Where users' own logins are kept by default. */
export function personalLoginFiles(stateDirectory: string): FileVault {
  return new FileVault(join(stateDirectory, "logins", "people"));
}

/** Logins in files that only this user can read. */
export class FileVault implements LoginVault {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  async read(folder: string, name: string): Promise<unknown> {
    return readPrivate(join(this.#root, folder, name));
  }

  async readAll(name: string): Promise<[folder: string, value: unknown][]> {
    return this.folders().flatMap((folder) => {
      const value = readPrivate(join(this.#root, folder, name));
      return value === undefined ? [] : [[folder, value]];
    });
  }

  async write(folder: string, name: string, value: unknown): Promise<void> {
    const path = join(this.#root, folder, name);
    if (value === undefined) rmSync(path, { force: true });
    else writePrivate(path, value, { flush: true });
  }

  async clear(folder: string): Promise<void> {
    rmSync(join(this.#root, folder), { recursive: true, force: true });
  }

  async exclusively<T>(folder: string, name: string, work: () => Promise<T>): Promise<T> {
    const lock = join(this.#root, folder, `${name}.lock`);
    mkdirSync(dirname(lock), { recursive: true, mode: 0o700 });
    let holder = { mark: Number.NaN, seenAt: 0 };
    // With `recursive`, mkdir returns undefined when the directory was there already.
    while (mkdirSync(lock, { recursive: true }) === undefined) {
      // The lock's time only tells holders apart. By the wall clock, a sleep or a jump would make it look stale.
      const mark = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Number.NaN;
      if (mark !== holder.mark) holder = { mark, seenAt: performance.now() };
      if (performance.now() - holder.seenAt > STALE_LOCK_MS) rmSync(lock, { recursive: true, force: true });
      else await sleep(25);
    }
    try {
      return await work();
    } finally {
      rmSync(lock, { recursive: true, force: true });
    }
  }

  folders(): string[] {
    const entries = existsSync(this.#root) ? readdirSync(this.#root, { withFileTypes: true }) : [];
    return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  }

  /** For a move to another vault. */
  *everything(): Generator<[folder: string, name: string, value: unknown]> {
    for (const folder of this.folders()) {
      for (const name of readdirSync(join(this.#root, folder)).filter((each) => !each.endsWith(".tmp"))) {
        const value = readPrivate(join(this.#root, folder, name));
        if (value !== undefined) yield [folder, name, value];
      }
    }
  }
}
