import { hash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { Checkout, CheckoutKey } from "./checkout.ts";

/** A file for each checkout, beside the checkouts themselves. Its time of change is when that was last used. */
export class CheckoutRecords {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  }

  fileOf(key: CheckoutKey, sandboxed: boolean): string {
    return join(this.#folder, `${digestOf(key)}.${sandboxed ? "sandbox" : "host"}.json`);
  }

  files(): string[] {
    const names = readdirSync(this.#folder).filter((name) => name.endsWith(".json"));
    return names.map((name) => join(this.#folder, name));
  }

  read(file: string): Checkout | undefined {
    return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  }

  /** The one that was used last, of those in `files`. */
  latest(files: readonly string[], accepts?: (checkout: Checkout) => boolean): Checkout | undefined {
    return files
      .filter((file) => existsSync(file))
      .toSorted((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)
      .flatMap((file) => this.read(file) ?? [])
      .find((checkout) => accepts?.(checkout) ?? true);
  }

  write(checkout: Checkout): void {
    const file = this.fileOf(checkout, checkout.sandboxed);
    writeFileSync(`${file}.new`, JSON.stringify(checkout), { flush: true });
    renameSync(`${file}.new`, file);
  }
}

export function digestOf({ conversation, repository, project, lane }: CheckoutKey): string {
  return hash("sha256", JSON.stringify([conversation, repository, project, lane])).slice(0, 24);
}
