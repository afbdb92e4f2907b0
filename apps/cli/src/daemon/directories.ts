import { hash } from "node:crypto";
import { mkdirSync, rmdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { serverSlug } from "@hooman/channel-protocol";
import type { HomePaths } from "@hooman/config";
import { fence } from "../dotenv-fence.ts";

/** Inside each workspace, where the agent may read them without asking. */
export const ATTACHMENTS = "attachments";

/** How a conversation's directory ends. Others, such as that of `hooman mcp`, are not ours to remove. */
const DIGEST = /-[0-9a-f]{24}$/;

/** The conversations' private directories. */
export class Workspaces {
  readonly #root: string;
  /** One for each session that an agent holds. */
  readonly #uses = new Set<{ readonly directory: string }>();

  constructor(root: string) {
    this.#root = root;
  }

  /** The name is for people, and the digest keeps it apart from all others. */
  of(conversation: string): string {
    const name = serverSlug(conversation.replace(/:[^:]*/, "")).slice(0, 40);
    return join(this.#root, `${name}-${hash("sha256", conversation).slice(0, 24)}`);
  }

  /** Makes a conversation's directory ready for an agent. It stays at least until it is released. */
  use(conversation: string): { readonly directory: string; release(): void } {
    const use = { directory: this.of(conversation), release: () => void this.#uses.delete(use) };
    const isNew = mkdirSync(use.directory, { recursive: true, mode: 0o700 }) !== undefined;
    // Its age is that of its last use, also to another daemon that shares the disk.
    if (!isNew) utimesSync(use.directory, new Date(), new Date());
    fence(this.#root);
    this.#uses.add(use);
    return use;
  }

  /** Synchronous, so that no session can open in between. The next one makes the directory again. */
  removeIfEmpty(directory: string): void {
    if (!DIGEST.test(directory) || [...this.#uses].some((use) => use.directory === directory)) return;
    for (const path of [join(directory, ATTACHMENTS), directory]) {
      try {
        rmdirSync(path);
      } catch {
        // It holds something, or is not there.
      }
    }
  }
}

/** Where the files of replies wait for their channel. */
export function outgoingOf(paths: HomePaths): string {
  return join(paths.state, "outgoing");
}
