import { hash } from "node:crypto";
import { mkdirSync, rmdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { serverSlug } from "@hooman/core";
import { fence, fenceOff } from "./dotenv-fence.ts";
import { isOlder, pruneFolder, subfolders } from "./prune.ts";

/** Inside each workspace, where the agent may read them without asking. */
const ATTACHMENTS = "attachments";

/** How a conversation's directory ends. Others, such as that of `hooman mcp`, are not ours to remove. */
const DIGEST = /-[0-9a-f]{24}$/;

export interface WorkspacesOptions {
  /** Holds a directory for each conversation. */
  readonly root: string;
  /** The folder with your own `.env`, which no agent may load. */
  readonly home: string;
}

/** Where one session works. It is not pruned until it is released. */
export interface Workspace {
  /** The conversation's private directory. */
  readonly directory: string;
  /** The session's working directory: the private one, unless the agent has a `cwd`. */
  readonly cwd: string;
  release(): void;
}

/** The places where conversations work. */
export class Workspaces {
  readonly #options: WorkspacesOptions;
  readonly #open = new Set<Workspace>();

  constructor(options: WorkspacesOptions) {
    this.#options = options;
  }

  /** A conversation's private directory. Its name is readable, and a digest keeps it apart from all others. */
  directoryOf(conversation: string): string {
    const name = serverSlug(conversation.replace(/:[^:]*/, "")).slice(0, 40);
    return join(this.#options.root, `${name}-${hash("sha256", conversation).slice(0, 24)}`);
  }

  /** Where the files that people send to a conversation are kept. */
  attachmentsOf(conversation: string): string {
    return join(this.directoryOf(conversation), ATTACHMENTS);
  }

  /** Makes a conversation's directory ready for an agent. */
  open(conversation: string, cwd?: string): Workspace {
    const directory = this.directoryOf(conversation);
    const isNew = mkdirSync(directory, { recursive: true, mode: 0o700 }) !== undefined;
    // Pruning goes by the time of last use, also in another daemon that shares the disk.
    if (!isNew) utimesSync(directory, new Date(), new Date());
    fence(this.#options.root);
    const workspace: Workspace = {
      directory,
      cwd: cwd ?? directory,
      release: () => void this.#open.delete(workspace),
    };
    this.#open.add(workspace);
    return workspace;
  }

  /** Keeps a process that starts in `cwd` from finding the home's `.env` above it. */
  hideDotenvFrom(cwd: string): void {
    fenceOff(this.#options.home, cwd);
  }

  /** Removes the attachments and empty directories last used before `cutOff`, except the paths in `keep`. */
  async prune(cutOff: number, keep: ReadonlySet<string>, signal: AbortSignal): Promise<void> {
    for await (const directory of subfolders(this.#options.root, signal)) {
      await pruneFolder(join(directory, ATTACHMENTS), cutOff, keep);
      if (DIGEST.test(directory) && isOlder(directory, cutOff)) this.#removeIfEmpty(directory);
    }
  }

  /** Synchronous, so that no session can open in between. The next one makes the directory again. */
  #removeIfEmpty(directory: string): void {
    if ([...this.#open].some((workspace) => workspace.directory === directory)) return;
    for (const path of [join(directory, ATTACHMENTS), directory]) {
      try {
        rmdirSync(path);
      } catch {
        // It holds something, or is not there.
      }
    }
  }
}
