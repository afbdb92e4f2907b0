import type { FolderKey, FolderReader } from "@hooman/core";
import type { Copy } from "../copies.ts";
import type { Entries } from "../files/download.ts";
import type { Scan } from "../files/scan.ts";

/** Something of a conversation's on this node, and how it is turned into a stored folder and back. */
export interface Contents extends FolderKey {
  /** The paths that hold it here. One that ends in a slash stands for all in a directory but its attachments. */
  remains(): string[];
  /** Whether a copy that this node once had is still there. */
  exists(copy: Copy): boolean;
  /** Undefined if there is nothing to save. */
  scan(copy: Copy): Promise<Snapshot | undefined>;
  restore(restoration: Restoration): Promise<Restored>;
}

/** What is now known of each of the stored files, and what else has changed about the copy. */
type Restored = Pick<Copy, "files"> & Partial<Pick<Copy, "setAside" | "leftOut">>;

export interface Snapshot extends Omit<Scan, "files"> {
  /** Absent if what is stored has to stay as it is. */
  readonly files?: Scan["files"];
  readonly facts?: unknown;
  /** Retention may delete it, as it would on a single daemon. */
  readonly expires?: boolean;
}

export interface Restoration {
  readonly reader: FolderReader;
  readonly entries: Entries;
  readonly copy: Copy;
  /** Only what has changed in the store is taken over. Otherwise this node's own changes are undone too. */
  readonly merges: boolean;
}
