import { join } from "node:path";
import type { FolderStore } from "@hooman/core";
import type { Checkout, CheckoutKey } from "../checkouts/checkout.ts";
import { folderName } from "../names.ts";
import type { CheckoutFacts } from "./contents/checkout-site.ts";
import { Copies } from "./copies.ts";
import { Folders, type FoldersOptions } from "./folders.ts";
import { Sync } from "./sync.ts";
import { type Destination, Visit } from "./visit.ts";

export interface MovesOptions extends FoldersOptions {
  readonly store: FolderStore;
  /** Whether a turn or background work is running in the conversation. */
  isBusy(conversation: string): boolean;
  /** A save has failed, and will be tried again while the session is open. */
  onProblem(conversation: string, error: unknown): void;
}

/** What tells one of a conversation's checkouts from the others, on any node. */
export interface CheckoutName extends Pick<CheckoutKey, "project" | "lane"> {
  /** The name of the repository's folder. */
  readonly repository: string;
}

/** Lets conversations move between the daemons that share a `FolderStore`, with their files and their agents' history. */
export class Moves {
  readonly #options: MovesOptions;
  readonly #folders: Folders;
  readonly #sync: Sync;

  constructor(options: MovesOptions) {
    this.#options = options;
    this.#folders = new Folders(options);
    this.#sync = new Sync(options.store, new Copies(join(options.root, "copies")));
  }

  /** Names this node in checkpoints. */
  get disk(): string {
    return this.#sync.copies.disk;
  }

  /** Takes a conversation over for a session that is about to open. No other node saves for it from here on. */
  async visit(destination: Destination): Promise<Visit> {
    const { store, root, maxBytes, isBusy, onProblem } = this.#options;
    const { conversation } = destination;
    const options = {
      sync: this.#sync,
      folders: this.#folders,
      maxBytes: maxBytes(),
      directory: join(root, folderName(conversation)),
      isBusy: () => isBusy(conversation),
      onProblem: (error: unknown) => onProblem(conversation, error),
    };
    return new Visit(options, await store.claim(conversation, this.disk), destination);
  }

  /**
   * Brings a checkout here to be read, without taking the conversation over. It is the last one used for which
   * `repositoryOf` gives this node's repository.
   */
  async fetchCheckout(
    conversation: string,
    repositoryOf: (name: CheckoutName) => string | undefined,
  ): Promise<Checkout | undefined> {
    for (const folder of await this.#options.store.foldersOf(conversation)) {
      const facts = folder.facts as Partial<CheckoutFacts> | undefined;
      if (!facts?.checkout || facts.repository === undefined) continue;
      const { project, lane } = facts.checkout;
      const repository = repositoryOf({ project, lane, repository: facts.repository });
      if (repository === undefined) continue;
      const key = { conversation, repository, project, lane };
      const contents = this.#folders.checkout(key, facts.sandbox);
      if (!this.#sync.copies.isInUse(contents.name)) await this.#sync.restore(contents, folder);
      const { records, file } = this.#folders.siteOf(key, facts.sandbox);
      return records.read(file);
    }
    return undefined;
  }

  /** Deletes the stored files last used before `cutOff`, and this node's copies of what has been erased. */
  async prune(cutOff: number, signal: AbortSignal): Promise<void> {
    await this.#options.store.prune(cutOff, signal);
    await this.#sync.sweep();
  }

  /** Removes this node's copies of the folders that have been erased from the store. */
  removeErased(): Promise<void> {
    return this.#sync.sweep();
  }
}
