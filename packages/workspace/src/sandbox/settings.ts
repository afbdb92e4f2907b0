import type { Head } from "@hooman/core";
import type { Destination } from "@hooman/network/egress";
import type { SharedFolders } from "./shared-folders.ts";

export interface SandboxLimits {
  /** For each process, and for all of them together. */
  readonly memoryMB: number;
  /** Threads count as processes. */
  readonly processes: number;
  readonly fileSizeMB: number;
}

export const DEFAULT_LIMITS: SandboxLimits = { memoryMB: 4096, processes: 1024, fileSizeMB: 2048 };

/** What a sandbox may reach beside its own folders and its model. */
export interface SandboxSettings extends Partial<SharedFolders> {
  /** Conversations with the same owner share a sandbox. Without one, each has its own. */
  readonly owner?: string;
  /** The name of the project that `cwd` is. Each project has a sandbox of its own. */
  readonly project?: string;
  /** The commit to which the checkout of `cwd` moves, with the work that is in it. */
  readonly head?: Head;
  /** Keeps this sandbox apart from the conversation's others, which serve people with other rights. */
  readonly lane?: string;
  /** Leaves the files of the conversation's directory on the host where they are. */
  readonly leavesFiles?: boolean;
  /** It has taken along the conversation's files and checkout on the host already, perhaps on another node. */
  readonly hasHostFiles?: boolean;
  /** Where its folder was when it was made. Its agent sees it there too, so the paths that it knows stay true. */
  readonly seenAt?: string;
  /** Reached without asking: `example.com`, `*.example.com` or `10.0.0.5:5432`. */
  readonly hosts?: readonly string[];
  readonly limits?: Partial<SandboxLimits>;
}

/** Decides a host that is not listed. `conversations` are those that have the sandbox open. */
export type PermitHost = (
  conversations: readonly string[],
  destination: Destination,
  signal: AbortSignal,
) => Promise<boolean>;
