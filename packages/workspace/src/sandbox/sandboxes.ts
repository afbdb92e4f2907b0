import { existsSync, lstatSync, mkdirSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { isRepository } from "../checkouts/checkout.ts";
import type { Checkouts } from "../checkouts/checkouts.ts";
import { folderName, sandboxName } from "../names.ts";
import { isOlder, pruneFolder, subfolders } from "../prune.ts";
import type { Workspace, WorkspacesOptions } from "../workspace.ts";
import { findBubblewrap, requireBubblewrap } from "./bubblewrap.ts";
import { ATTACHMENTS, RESULTS, RUNS } from "./layout.ts";
import { BubblewrapSandbox } from "./sandbox.ts";
import type { SandboxSettings } from "./settings.ts";
import { resolveShared, type SharedFolders } from "./shared-folders.ts";
import { bringDirectory, removeRun } from "./transfer.ts";

interface Opened {
  readonly sandbox: BubblewrapSandbox;
  readonly listening: Promise<void>;
}

/** The open sandboxes. One stays open for as long as any session works in it. */
export class Sandboxes {
  readonly #options: WorkspacesOptions;
  readonly #root: string;
  readonly #checkouts: () => Promise<Checkouts>;
  readonly #open = new Map<string, Opened>();
  /** By the name of its `run` folder, which is being removed. */
  readonly #closing = new Map<string, Promise<void>>();

  constructor(
    options: WorkspacesOptions & { readonly sandboxes: string },
    checkouts: () => Promise<Checkouts>,
  ) {
    this.#checkouts = checkouts;
    this.#options = options;
    this.#root = options.sandboxes;
  }

  /** `onHost` is the conversation's directory outside, whose files it takes along. */
  async open(
    conversation: string,
    onHost: string,
    cwd: string | undefined,
    { hasHostFiles, ...settings }: SandboxSettings,
  ): Promise<Workspace> {
    const { env = {}, permitHost = async () => false } = this.#options;
    const bwrap = requireBubblewrap(env);
    const given = this.#foldersOf(settings);
    const project = cwd === undefined ? undefined : resolveShared(cwd, given);
    const repository = project !== undefined && isRepository(project) ? project : undefined;
    const folders = project && !repository ? { ...given, read: [...given.read, project] } : given;
    const folder = join(this.#root, sandboxName(conversation, settings));

    const key = JSON.stringify([folder, settings, folders.read]);
    let opened = this.#open.get(key);
    if (!opened) {
      const attachments = settings.owner === undefined ? attachmentsIn(onHost) : undefined;
      const sandbox = new BubblewrapSandbox({
        bwrap,
        folder,
        settings,
        folders,
        env,
        permitHost,
        attachments,
      });
      opened = { sandbox, listening: sandbox.listen() };
      this.#open.set(key, opened);
    }
    const { sandbox, listening } = opened;
    const { layout } = sandbox;
    sandbox.conversations.push(conversation);
    const release = (): void => this.#leave(key, sandbox, conversation);

    const directory = join(layout.work, folderName(conversation));
    const [own, results] = [layout.work, join(layout.results, folderName(conversation))];
    try {
      await listening;
      if (!lstatSync(directory, { throwIfNoEntry: false })) mkdirSync(directory);
      if (!settings.leavesFiles && !hasHostFiles) await bringDirectory(bwrap, layout, onHost, directory);
      if (!repository)
        return { directory, cwd: project ?? directory, own, results, shared: project, sandbox, release };
      const checkouts = await this.#checkouts();
      const held = await checkouts.open(
        { conversation, repository, project: settings.project, lane: settings.lane },
        { ...layout, hasHostFiles },
        settings.head,
      );
      const releaseBoth = (): void => {
        held.release();
        release();
      };
      return {
        directory,
        cwd: held.checkout.path,
        own,
        results,
        checkout: held.checkout,
        sandbox,
        release: releaseBoth,
      };
    } catch (error) {
      release();
      throw error;
    }
  }

  /** Removes old copies of attachments, old results, and the temporary files of sandboxes that a crash left open. */
  async prune(cutOff: number, signal: AbortSignal): Promise<void> {
    const bwrap = findBubblewrap(this.#options.env ?? {});
    for await (const folder of subfolders(this.#root, signal)) {
      await pruneFolder(join(folder, ATTACHMENTS), cutOff, new Set());
      for await (const results of subfolders(join(folder, RESULTS), signal))
        await pruneFolder(results, cutOff, new Set());
      for await (const run of subfolders(join(folder, RUNS), signal)) {
        const isOpen = [...this.#open.values()].some(
          ({ sandbox }) => basename(sandbox.layout.run) === basename(run),
        );
        const isLeftOver = !isOpen && !this.#closing.has(basename(run)) && isOlder(run, cutOff);
        if (bwrap && isLeftOver) await removeRun(bwrap, run);
      }
    }
  }

  /** Resolves once the sandboxes that have been left are cleared away. */
  async settled(): Promise<void> {
    await Promise.all(this.#closing.values());
  }

  #leave(key: string, sandbox: BubblewrapSandbox, conversation: string): void {
    sandbox.conversations.splice(sandbox.conversations.indexOf(conversation), 1);
    if (sandbox.conversations.length > 0) return;
    this.#open.delete(key);
    const run = basename(sandbox.layout.run);
    // Pruning removes whatever this leaves.
    const closing = sandbox
      .close()
      .catch(() => {})
      .finally(() => this.#closing.delete(run));
    this.#closing.set(run, closing);
  }

  #foldersOf({
    read = [],
    write = [],
    hidden = [],
    untrusted = [],
    projects,
  }: SandboxSettings): SharedFolders {
    const { home, root } = this.#options;
    mkdirSync(this.#root, { recursive: true, mode: 0o700 });
    return {
      read,
      write,
      hidden: [home, root, this.#root, ...hidden].filter(existsSync).map((path) => realpathSync(path)),
      untrusted: [...write, ...untrusted].filter(existsSync),
      projects: projects ?? { folders: [], settings: [] },
    };
  }
}

/** An agent on the host may have left a link in its place, and what that leads to must not be mounted. */
function attachmentsIn(directory: string): string | undefined {
  const path = join(directory, ATTACHMENTS);
  if (!lstatSync(path, { throwIfNoEntry: false })) mkdirSync(path, { recursive: true, mode: 0o700 });
  return lstatSync(path).isDirectory() && realpathSync(path) === path ? path : undefined;
}
