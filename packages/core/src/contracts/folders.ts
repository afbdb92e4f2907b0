/** Keeps the folders that conversations work in, so that any daemon of a cluster can continue one. */
export interface FolderStore {
  /**
   * Makes `node` the only one that may save for a conversation, until the next claim. A save under an earlier claim
   * has either been committed by now, or never will be. It rejects on a node that has lost its lease.
   */
  claim(conversation: string, node: string): Promise<Claim>;
  /** Replaces the notes that the next claim gets. */
  note(claim: Claim, notes: unknown): Promise<void>;
  /** Those of these folders that are stored. `use` starts their retention afresh. */
  describe(names: readonly string[], use?: boolean): Promise<StoredFolder[]>;
  /** The folders of a conversation or a person, the one that was used last first. */
  foldersOf(owner: string): Promise<StoredFolder[]>;
  /** Gives a folder these facts unless it has some, and returns the ones that it has. */
  settleFacts(folder: FolderKey, facts: unknown): Promise<unknown>;
  /** All that `work` reads is of one revision. */
  read<T>(name: string, work: (reader: FolderReader) => Promise<T>): Promise<T>;
  /**
   * Commits all that `work` writes as a new revision, which it returns, or none of it. Writers of a folder take turns.
   * @throws an error with the code `lease_lost` if the conversation has been claimed again or erased, as `note` does.
   */
  write(claim: Claim, folder: FolderKey, work: (writer: FolderWriter) => Promise<void>): Promise<string>;
  /** Deletes the files of the folders last used before `cutOff`, except those that are lasting. */
  prune(cutOff: number, signal: AbortSignal): Promise<void>;
  /** Deletes the files of these conversations and people, and ends their claims. */
  erase(owners: readonly string[]): Promise<void>;
}

export interface Claim {
  readonly conversation: string;
  readonly token: string;
  /** The token of the first of the claims that this node has made in a row. */
  readonly arrival: string;
  readonly notes?: unknown;
}

export interface FolderKey {
  readonly name: string;
  /** The conversation or the person with whom it is erased. */
  readonly owner: string;
}

export interface StoredFolder extends FolderKey {
  /** Changes with each save. It is empty before the first. */
  readonly revision: string;
  readonly facts?: unknown;
  /** Retention has deleted the files of this revision. */
  readonly expired: boolean;
  /** How often it has been erased. A copy from before the last time must go too. */
  readonly erasures: number;
}

/** A file's content is stored in parts, which are numbered from 0. */
export interface PartKey {
  readonly path: string;
  readonly part: number;
}

export interface FolderReader {
  readonly folder: StoredFolder | undefined;
  /** By path, the entries of these files or of all. */
  entries(paths?: readonly string[]): Promise<Map<string, unknown>>;
  parts(keys: readonly PartKey[]): Promise<Buffer[]>;
}

export interface FolderWriter extends FolderReader {
  putParts(parts: readonly (PartKey & { readonly bytes: Buffer })[]): Promise<void>;
  /** Deletes each file's parts beyond its count of `parts`, and its entry if none is given. */
  putEntries(
    files: readonly { readonly path: string; readonly entry?: unknown; readonly parts: number }[],
  ): Promise<void>;
  /** Undefined leaves the facts as they are. A `lasting` folder is never pruned. */
  putFacts(facts: unknown, lasting: boolean): void;
}
