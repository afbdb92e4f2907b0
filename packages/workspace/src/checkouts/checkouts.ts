import { hash } from "node:crypto";
import { lstatSync, mkdirSync, utimesSync } from "node:fs";
import { mkdtemp, readdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type Head, messageOf } from "@hooman/core";
import { inTurn } from "../in-turn.ts";
import { isOlder, pruneFolder } from "../prune.ts";
import { type Environment, requireBubblewrap, runConfined } from "../sandbox/bubblewrap.ts";
import type { Checkout, CheckoutKey } from "./checkout.ts";
import { bringWork, cloneInto } from "./clone.ts";
import { type Git, gitWith, OBJECT_ID, orNothing } from "./git.ts";
import { followHead, forgetHeads } from "./head.ts";
import { type Diff, type Inspector, readDiff, readWork, type Work } from "./inspect.ts";
import { type Publication, type PublishRequest, publish } from "./publish.ts";
import { CheckoutRecords, digestOf } from "./records.ts";

/** A sandbox's folder that holds checkouts, and one on the same disk that it cannot write to. */
interface SandboxFolders {
  readonly work: string;
  readonly run: string;
  /** The work of the checkout on the host is not brought in again. */
  readonly hasHostFiles?: boolean;
}

/** Each conversation's own clones, on the host and in sandboxes. */
export class Checkouts {
  readonly #folder: string;
  readonly #records: CheckoutRecords;
  readonly #inspector: Inspector;
  readonly #git: Git;
  /** By record, the end of what is being done to its checkout. */
  readonly #busy = new Map<string, Promise<unknown>>();
  /** The record of each open checkout, once for each session. */
  readonly #open: string[] = [];

  constructor(folder: string, env: Environment) {
    this.#folder = folder;
    this.#records = new CheckoutRecords(join(folder, "records"));
    this.#inspector = { env, scratch: join(folder, "scratch") };
    this.#git = gitWith(env);
    mkdirSync(this.#inspector.scratch, { recursive: true });
  }

  /**
   * Makes the checkout if it is not there. It is not pruned until it is released. Only one in a sandbox moves to
   * `head`, which may be a stranger's code.
   */
  open(
    key: CheckoutKey,
    sandbox?: SandboxFolders,
    head?: Head,
  ): Promise<{ checkout: Checkout; release(): void }> {
    const file = this.#records.fileOf(key, sandbox !== undefined);
    return this.#inTurn(file, async () => {
      let checkout = await this.#ensure(key, this.#records.read(file), sandbox).catch((cause) => {
        throw new Error(`${key.repository} could not be cloned: ${messageOf(cause)}`, { cause });
      });
      if (sandbox && head) {
        checkout = await followHead({ ...this.#inspector, git: this.#git }, checkout, head);
        this.#records.write(checkout);
      }
      utimesSync(file, new Date(), new Date());
      this.#open.push(file);
      return { checkout, release: () => void this.#open.splice(this.#open.indexOf(file), 1) };
    });
  }

  /** The checkout of this repository that the conversation opened last, on the host or in its sandbox. */
  find(key: CheckoutKey): Checkout | undefined {
    return this.#records.latest([
      this.#records.fileOf(key, true),
      this.#records.fileOf({ ...key, lane: undefined }, false),
    ]);
  }

  /** The same for any repository. */
  latest(conversation: string): Checkout | undefined {
    return this.#records.latest(this.#records.files(), (each) => each.conversation === conversation);
  }

  diff(checkout: Checkout): Promise<Diff> {
    return readDiff(this.#inspector, checkout);
  }

  /** Puts the checkout's `HEAD` on a branch of its repository. Returns nothing if that was not approved. */
  publish(opened: Checkout, request: PublishRequest): Promise<Publication | undefined> {
    const file = this.#records.fileOf(opened, opened.sandboxed);
    return this.#inTurn(file, () => {
      let checkout = this.#records.read(file) ?? opened;
      const note = async (ref: string, commit: string): Promise<void> => {
        checkout = { ...checkout, published: { ...checkout.published, [ref]: commit } };
        this.#records.write(checkout);
      };
      return publish({ ...this.#inspector, git: this.#git, note }, checkout, request);
    });
  }

  /** Removes the checkouts last used before `cutOff`, unless they hold unpublished work or cannot be read. */
  async prune(cutOff: number, signal: AbortSignal): Promise<void> {
    const isIdle = (file: string): boolean => !this.#open.includes(file) && isOlder(file, cutOff);
    for (const file of this.#records.files().filter(isIdle)) {
      if (signal.aborted) return;
      await this.#inTurn(file, async () => {
        const checkout = this.#records.read(file);
        if (!checkout || !isIdle(file)) return;
        if (exists(checkout.path)) {
          const work = await readWork(this.#inspector, checkout).catch(() => undefined);
          if (!work || (await this.#isUnpublished(checkout, work))) return;
          await this.#remove(checkout);
        }
        await forgetHeads(this.#git, checkout);
        await rm(file);
      });
    }
    // What a crash left behind.
    await pruneFolder(this.#inspector.scratch, Math.min(cutOff, Date.now() - 86_400_000), new Set());
  }

  /** The projects that any conversation has a checkout of. */
  projects(): string[] {
    return [...new Set(this.#records.files().flatMap((file) => this.#records.read(file)?.project ?? []))];
  }

  /** Forgets these conversations' checkouts, published or not. Those in a sandbox are removed along with it. */
  async erase(conversations: ReadonlySet<string>): Promise<void> {
    for (const file of this.#records.files()) {
      const checkout = this.#records.read(file);
      if (!checkout || !conversations.has(checkout.conversation)) continue;
      await this.#inTurn(file, async () => {
        const names = checkout.sandboxed ? [] : await readdir(this.#folder);
        for (const name of names.filter((each) => each.startsWith(basename(checkout.path))))
          await rm(join(this.#folder, name), { recursive: true, force: true });
        await forgetHeads(this.#git, checkout);
        await rm(file, { force: true });
      });
    }
  }

  async #ensure(key: CheckoutKey, known: Checkout | undefined, sandbox?: SandboxFolders): Promise<Checkout> {
    // One that has come from another node keeps the name that it had there.
    const name = known ? basename(known.path) : `${basename(key.repository)}-${digestOf(key).slice(0, 12)}`;
    const path = join(sandbox?.work ?? this.#folder, name);
    const onHost = sandbox && !sandbox.hasHostFiles ? await this.#workOnHost(key) : undefined;
    const toBring = onHost?.digest === known?.brought && known?.path === path ? undefined : onHost;
    if (known?.path === path && exists(path) && !toBring) return known;

    // It is made elsewhere and then moved, so git never runs on the host where a sandbox can write.
    const draft = await mkdtemp(join(sandbox?.run ?? this.#inspector.scratch, "clone-"));
    try {
      const place = { ...key, path, sandboxed: sandbox !== undefined };
      const start = await cloneInto(this.#git, draft, place);
      if (toBring) await bringWork(this.#git, toBring.checkout.path, draft);
      const checkout = toBring
        ? { ...toBring.checkout, ...place, brought: toBring.digest }
        : { ...place, ...start, published: {}, brought: known?.brought };
      // What is in its place holds other work, which stays beside it.
      if (exists(path)) await rename(path, `${path}-until-${Date.now()}`);
      this.#records.write(checkout);
      await rename(draft, path);
      return checkout;
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }

  /** The conversation's checkout on the host, if anything has been done in it. */
  async #workOnHost(key: CheckoutKey): Promise<{ checkout: Checkout; digest: string } | undefined> {
    const checkout = this.#records.read(this.#records.fileOf(key, false));
    if (!checkout || !exists(checkout.path)) return undefined;
    const work = await readWork(this.#inspector, checkout);
    const isUsed = Object.keys(checkout.published).length > 0 || (await this.#isUnpublished(checkout, work));
    return isUsed ? { checkout, digest: hash("sha256", work.text) } : undefined;
  }

  async #isUnpublished(
    { repository, base, published }: Checkout,
    { uncommitted, tips }: Work,
  ): Promise<boolean> {
    if (uncommitted || !tips.every((tip) => OBJECT_ID.test(tip))) return true;
    const others = tips.filter((tip) => tip !== base && !Object.values(published).includes(tip));
    if (others.length === 0) return false;
    const input = `${others.join("\n")}\n`;
    // This fails if the repository lacks one of them, and names one if no ref there leads to it.
    const args = ["rev-list", "-n", "1", "--stdin", "--not", "--all"];
    return (await orNothing(this.#git(repository, args, { input }))) !== "";
  }

  async #remove({ path, sandboxed }: Checkout): Promise<void> {
    if (!sandboxed) return rm(path, { recursive: true, force: true });
    const around = [{ path: dirname(path), access: "write" }] as const;
    await runConfined(requireBubblewrap(this.#inspector.env), around, 'chmod -R u+rwX "$1"; rm -rf "$1"', [
      path,
    ]);
  }

  #inTurn<T>(file: string, action: () => Promise<T>): Promise<T> {
    return inTurn(this.#busy, file, action);
  }
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}
