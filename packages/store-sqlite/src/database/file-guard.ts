import { statSync } from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import { StoreError } from "./errors.ts";

const CHECK_MS = 1000;

/** SQLite goes on writing to a database or a log that has been deleted, and all of that would be lost. */
export class FileGuard {
  readonly #connection: DatabaseSync;
  readonly #inodes: readonly (readonly [path: string, inode: number | undefined])[];
  readonly #timer: NodeJS.Timeout;
  #state: "in place" | "displaced" | "saved" = "in place";

  constructor(connection: DatabaseSync, path: string) {
    this.#connection = connection;
    this.#inodes = [path, `${path}-wal`].map((file) => [file, inodeOf(file)]);
    this.#timer = setInterval(() => this.save(), CHECK_MS).unref();
  }

  /** The last check failed. */
  get isDisplaced(): boolean {
    return this.#state !== "in place";
  }

  check(): void {
    const path = this.#displaced();
    if (path)
      throw new StoreError("store_replaced", `${path} was deleted or replaced while in use. Restart Hooman.`);
  }

  /**
   * If a file is displaced, empties the log into the open database. That saves what only a deleted log still
   * holds, and keeps the next start from applying this log to a database that was restored meanwhile.
   */
  save(): void {
    if (!this.#displaced() || this.#state === "saved") return;
    try {
      if (!this.#connection.prepare("PRAGMA wal_checkpoint(TRUNCATE)").get()?.busy) this.#state = "saved";
    } catch {
      // Every write reports the displaced file already, and the timer tries again.
    }
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #displaced(): string | undefined {
    const [path] = this.#inodes.find(([file, inode]) => inodeOf(file) !== inode) ?? [];
    if (!path) this.#state = "in place";
    else if (this.#state === "in place") this.#state = "displaced";
    return path;
  }
}

function inodeOf(path: string): number | undefined {
  try {
    return statSync(path).ino;
  } catch {
    // Whatever hides the file from this process hides it from the next one too.
    return undefined;
  }
}
