import { existsSync, mkdirSync, realpathSync, rmdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { Checkouts } from "./checkouts/checkouts.ts";
import { fence, fenceOff } from "./dotenv-fence.ts";
import { CHECKOUTS, folderName, isConversationFolder } from "./names.ts";
import { isOlder, pruneFolder, subfolders } from "./prune.ts";
import { ATTACHMENTS, RESULTS } from "./sandbox/layout.ts";
import type { Sandboxes } from "./sandbox/sandboxes.ts";
import type { SandboxSettings } from "./sandbox/settings.ts";
import type { Workspace, WorkspacesOptions } from "./workspace.ts";

/** The places where conversations work, on the host or in a sandbox. */
export class Workspaces {
  readonly #options: Required<Pick<WorkspacesOptions, "sandboxes">> & WorkspacesOptions;
  /** By the conversation's directory on the host, the latest last. */
  readonly #open = new Map<string, Workspace[]>();
  #sandboxes: Promise<Sandboxes> | undefined;
  #checkouts: Promise<Checkouts> | undefined;

  constructor(options: WorkspacesOptions) {
    this.#options = { sandboxes: join(options.home, "sandboxes"), ...options };
  }

  /** Where the files that people send to a conversation are kept. */
  attachmentsOf(conversation: string): string {
    return join(this.#directoryOf(conversation), ATTACHMENTS);
  }

  /** The workspace that the conversation opened last, if it is still open. */
  current(conversation: string): Workspace | undefined {
    return this.#open.get(this.#directoryOf(conversation))?.at(-1);
  }

  /** Makes a conversation's directory on the host ready for an agent. */
  open(conversation: string, cwd?: string): Workspace {
    const directory = this.#prepare(conversation);
    return this.#keep(directory, {
      directory,
      cwd: cwd ?? directory,
      own: directory,
      shared: cwd,
      release() {},
    });
  }

  /** The same, with the conversation's own checkout of a project as its `cwd`. */
  async openProject(conversation: string, project: string, repository: string): Promise<Workspace> {
    const key = { conversation, project, repository: realpathSync(repository) };
    const { checkout, release } = await (await this.checkouts()).open(key);
    try {
      const directory = this.#prepare(conversation);
      return this.#keep(directory, { directory, cwd: checkout.path, own: directory, checkout, release });
    } catch (error) {
      release();
      throw error;
    }
  }

  /** Loaded with the first checkout. */
  checkouts(): Promise<Checkouts> {
    const { root, env = {} } = this.#options;
    this.#checkouts ??= import("./checkouts/checkouts.ts")
      .then(({ Checkouts }) => new Checkouts(join(root, CHECKOUTS), env))
      .catch((error) => {
        this.#checkouts = undefined;
        throw error;
      });
    return this.#checkouts;
  }

  /**
   * Opens the conversation's sandbox. A `cwd` that is a git repository appears there as a clone of what is
   * committed, and any other is read-only unless `settings.write` names it. Ask `whyNoSandbox` first.
   */
  async openSandboxed(
    conversation: string,
    cwd?: string,
    settings: SandboxSettings = {},
  ): Promise<Workspace> {
    const onHost = this.#directoryOf(conversation);
    // Held meanwhile, so that pruning leaves the folder of attachments that is about to be mounted.
    const held = this.#keep(onHost, { directory: onHost, cwd: onHost, own: onHost, release() {} });
    try {
      return this.#keep(
        onHost,
        await (await this.#loadSandboxes()).open(conversation, onHost, cwd, settings),
      );
    } finally {
      held.release();
    }
  }

  /** Keeps a process that starts in `cwd` from finding the home's `.env` above it. */
  hideDotenvFrom(cwd: string): void {
    fenceOff(this.#options.home, cwd);
  }

  /** Removes the attachments, results, empty directories and published checkouts last used before `cutOff`, except the paths in `keep`. */
  async prune(cutOff: number, keep: ReadonlySet<string>, signal: AbortSignal): Promise<void> {
    for await (const directory of subfolders(this.#options.root, signal)) {
      await pruneFolder(join(directory, ATTACHMENTS), cutOff, keep);
      await pruneFolder(join(directory, RESULTS), cutOff, keep);
      if (isConversationFolder(directory) && isOlder(directory, cutOff)) this.#removeIfEmpty(directory);
    }
    if (existsSync(this.#options.sandboxes)) await (await this.#loadSandboxes()).prune(cutOff, signal);
    if (existsSync(join(this.#options.root, CHECKOUTS))) await (await this.checkouts()).prune(cutOff, signal);
  }

  /**
   * Removes the directories, checkouts and sandboxes of these conversations and sandbox owners, none of which may be
   * open. The folders of attachments in `keep` stay. Each project, named here or in a checkout, has sandboxes of its own.
   */
  async erase(
    keys: ReadonlySet<string>,
    keep: ReadonlySet<string>,
    projects: readonly string[] = [],
  ): Promise<void> {
    const { root, sandboxes, env = {} } = this.#options;
    const { eraseDirectories, eraseSandboxes } = await import("./erase.ts");
    await this.close();
    await eraseDirectories(root, keys, keep);
    const checkouts = existsSync(join(root, CHECKOUTS)) ? await this.checkouts() : undefined;
    const inProjects = [...projects, ...(checkouts?.projects() ?? [])].flatMap((name) =>
      [...keys].map((key) => `${key}\n${name}`),
    );
    await eraseSandboxes(sandboxes, new Set([...keys, ...inProjects]), env);
    await checkouts?.erase(keys);
  }

  /** Waits until the sandboxes that were released have been cleared away. */
  async close(): Promise<void> {
    await (await this.#sandboxes)?.settled();
  }

  #prepare(conversation: string): string {
    const directory = this.#directoryOf(conversation);
    const isNew = mkdirSync(directory, { recursive: true, mode: 0o700 }) !== undefined;
    // Pruning goes by the time of last use, also in another daemon that shares the disk.
    if (!isNew) utimesSync(directory, new Date(), new Date());
    fence(this.#options.root);
    return directory;
  }

  #directoryOf(conversation: string): string {
    return join(this.#options.root, folderName(conversation));
  }

  /** Loaded with the first sandbox, since a home that only its owner uses has none. */
  #loadSandboxes(): Promise<Sandboxes> {
    this.#sandboxes ??= import("./sandbox/sandboxes.ts").then(
      ({ Sandboxes }) => new Sandboxes(this.#options, () => this.checkouts()),
    );
    return this.#sandboxes;
  }

  #keep(directory: string, opened: Omit<Workspace, "results">): Workspace {
    const release = (): void => {
      const all = this.#open.get(directory) ?? [];
      if (!all.includes(workspace)) return;
      all.splice(all.indexOf(workspace), 1);
      if (all.length === 0) this.#open.delete(directory);
      opened.release();
    };
    const workspace = { results: join(directory, RESULTS), ...opened, release };
    this.#open.set(directory, [...(this.#open.get(directory) ?? []), workspace]);
    return workspace;
  }

  /** Synchronous, so that no session can open in between. The next one makes the directory again. */
  #removeIfEmpty(directory: string): void {
    if (this.#open.has(directory)) return;
    for (const path of [join(directory, ATTACHMENTS), join(directory, RESULTS), directory]) {
      try {
        rmdirSync(path);
      } catch {
        // It holds something, or is not there.
      }
    }
  }
}
