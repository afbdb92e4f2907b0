import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { inTurn } from "../in-turn.ts";
import type { Known } from "./files/entry.ts";

/** What a node knows of its own copy of a stored folder. */
export interface Copy {
  /** The last revision that it has all of. */
  readonly revision: string;
  readonly erasures: number;
  readonly files: ReadonlyMap<string, Known>;
  readonly facts?: unknown;
  /** The paths that a chat has been told will not follow. */
  readonly leftOut: readonly string[];
  /** What to remove from this node if the folder is erased on another. */
  readonly remains: readonly string[];
  /** When it was last made to match the store, which undid all that had not been saved. */
  readonly resetAt?: number;
  /** The folder in which an earlier copy was kept for its commits, until a session has been told of it. */
  readonly setAside?: string;
}

export const NO_COPY: Copy = { revision: "", erasures: 0, files: new Map(), leftOut: [], remains: [] };

/** Tells the paths that the store lacks because they stayed behind, and not because they were deleted. */
export function stayedBehind({ leftOut }: Copy): (path: string) => boolean {
  const tops = new Set(leftOut);
  return (path) =>
    tops.size > 0 && path.split("/").some((_, index, names) => tops.has(names.slice(0, index + 1).join("/")));
}

/** A file for each `Copy`, and the turns that this node takes at each folder. */
export class Copies {
  /** Names this disk. A node that comes back with an empty one is another. */
  readonly disk: string;
  readonly #folder: string;
  readonly #busy = new Map<string, Promise<unknown>>();
  readonly #users = new Map<string, number>();
  /** Those of the folders in use. */
  readonly #cached = new Map<string, Copy | undefined>();

  constructor(folder: string) {
    this.#folder = folder;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const file = join(folder, "disk");
    if (!existsSync(file)) writeFileSync(file, randomUUID(), { flush: true });
    this.disk = readFileSync(file, "utf8");
  }

  names(): string[] {
    return readdirSync(this.#folder).flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);
  }

  async read(name: string): Promise<Copy | undefined> {
    if (this.#cached.has(name)) return this.#cached.get(name);
    const file = this.#fileOf(name);
    const copy = existsSync(file) ? parse(await readFile(file, "utf8")) : undefined;
    if (this.isInUse(name)) this.#cached.set(name, copy);
    return copy;
  }

  async write(name: string, copy: Copy | undefined): Promise<void> {
    const file = this.#fileOf(name);
    if (this.isInUse(name)) this.#cached.set(name, copy);
    if (!copy) return rm(file, { force: true });
    await writeFile(`${file}.new`, JSON.stringify({ ...copy, files: [...copy.files] }));
    await rename(`${file}.new`, file);
  }

  /** Whether an open session works in the folder. */
  isInUse(name: string): boolean {
    return this.#users.has(name);
  }

  use(name: string, change: 1 | -1): void {
    const users = (this.#users.get(name) ?? 0) + change;
    if (users > 0) this.#users.set(name, users);
    else for (const map of [this.#users, this.#cached]) map.delete(name);
  }

  inTurn<T>(name: string, action: () => Promise<T>): Promise<T> {
    return inTurn(this.#busy, name, action);
  }

  #fileOf(name: string): string {
    return join(this.#folder, `${name}.json`);
  }
}

function parse(text: string): Copy {
  try {
    const copy = JSON.parse(text);
    return { ...copy, files: new Map(copy.files) };
  } catch {
    // A power cut has damaged it, and perhaps the files too. They are restored.
    return NO_COPY;
  }
}
