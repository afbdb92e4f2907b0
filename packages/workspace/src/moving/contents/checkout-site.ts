// Where a checkout belongs on this node, whose home and repository may be at other paths than the last one's.
import { lstatSync, mkdirSync } from "node:fs";
import { mkdtemp, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { HoomanError } from "@hooman/core";
import type { Checkout, CheckoutKey } from "../../checkouts/checkout.ts";
import { cloneInto } from "../../checkouts/clone.ts";
import { gitWith, OBJECT_ID, orNothing } from "../../checkouts/git.ts";
import { fetchHead } from "../../checkouts/head.ts";
import type { Inspector } from "../../checkouts/inspect.ts";
import type { CheckoutRecords } from "../../checkouts/records.ts";
import { RUNS } from "../../sandbox/layout.ts";

export interface CheckoutSite {
  readonly key: CheckoutKey;
  /** The name of the sandbox that holds it. */
  readonly sandbox?: string;
  /** The folder that holds it. */
  readonly parent: string;
  readonly records: CheckoutRecords;
  /** Its record. */
  readonly file: string;
  readonly inspector: Inspector;
}

/** What is stored beside a checkout's files. It has names, and no path of any node. */
export interface CheckoutFacts {
  readonly checkout: Omit<Checkout, "path" | "repository">;
  readonly folder: string;
  readonly repository: string;
  readonly sandbox?: string;
  /** The commits whose objects are in the packs. */
  readonly tips: readonly string[];
  readonly packs: readonly { readonly name: string; readonly size: number }[];
}

/** This node's record of a stored checkout. `here` is the one that it has. */
export async function recordFor(
  { key, sandbox, parent, inspector }: CheckoutSite,
  facts: CheckoutFacts,
  here: Checkout | undefined,
): Promise<Checkout> {
  if (basename(facts.folder) !== facts.folder || !/-[0-9a-f]{12}$/.test(facts.folder))
    throw new Error(`${JSON.stringify(facts.folder)} is no name for a checkout.`);
  const published = { ...facts.checkout.published };
  // This node's repository may still have what was published here, which the checkout may go on replacing.
  for (const [ref, commit] of Object.entries(here?.published ?? {})) {
    const tip = await orNothing(gitWith(inspector.env)(key.repository, ["rev-parse", "-q", "--verify", ref]));
    if (tip === commit) published[ref] = commit;
  }
  return {
    ...facts.checkout,
    ...key,
    path: join(parent, facts.folder),
    sandboxed: sandbox !== undefined,
    published,
  };
}

/** Makes a new clone that has the checkout's base. What was in its place stays beside it, under the name returned. */
export async function cloneAgain(
  { parent, records, inspector }: CheckoutSite,
  checkout: Checkout,
): Promise<string | undefined> {
  const { path, repository, base, sandboxed } = checkout;
  const git = gitWith(inspector.env);
  // It is made elsewhere and then moved, so git never runs on the host where a sandbox can write.
  const drafts = sandboxed ? join(dirname(parent), RUNS) : inspector.scratch;
  for (const folder of [parent, drafts]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const draft = await mkdtemp(join(drafts, "clone-"));
  try {
    // Without the head, the next step names the commit that is missing.
    if (checkout.head) await orNothing(fetchHead(git, checkout, checkout.head));
    await cloneInto(git, draft, checkout);
    if (base !== undefined && OBJECT_ID.test(base)) {
      await git(draft, ["fetch", "--quiet", "--no-tags", "origin", base]).catch((cause) => {
        const message = `This conversation's checkout began at the commit ${base.slice(0, 12)}, which this node's copy of the repository lacks.\nRun git fetch in ${repository}.`;
        throw new HoomanError("commit_missing", message, { cause });
      });
    }
    const aside = lstatSync(path, { throwIfNoEntry: false }) && `${path}-until-${Date.now()}`;
    if (aside) await rename(path, aside);
    records.write(checkout);
    await rename(draft, path);
    return aside && basename(aside);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
