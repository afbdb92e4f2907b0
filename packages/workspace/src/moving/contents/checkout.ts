// A checkout is stored as what it has gained since it began: packs of new objects, its refs, and its changed files.
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import type { FolderKey } from "@hooman/core";
import type { Checkout } from "../../checkouts/checkout.ts";
import { OBJECT_ID } from "../../checkouts/git.ts";
import { type Copy, NO_COPY, stayedBehind } from "../copies.ts";
import { download, readStored } from "../files/download.ts";
import { digestOf, type Found, inMemory, type Known } from "../files/entry.ts";
import { Tree } from "../files/tree.ts";
import { keepingFiles, scanChanged } from "./checkout-files.ts";
import { type CheckoutFacts, type CheckoutSite, cloneAgain, recordFor } from "./checkout-site.ts";
import type { Contents, Restoration, Snapshot } from "./contents.ts";
import { applyGitState, MAX_PACK_BYTES, readGitState } from "./git-state.ts";

const GIT = ".git";
const FILES = "files/";
const DELETED = "git/deleted";
/** Beyond this many, the packs are replaced by one, without the commits that have been abandoned. */
const MOST_PACKS = 50;
/** A pack's header, whose last four bytes count its objects. */
const PACK_HEADER = 12;

export function checkoutContents(key: FolderKey, site: CheckoutSite, maxBytes: number): Contents {
  const { records, file, inspector } = site;
  const present = (): Checkout | undefined => {
    const checkout = records.read(file);
    return checkout && existsSync(checkout.path) ? checkout : undefined;
  };

  async function snapshot(copy: Copy): Promise<Snapshot | undefined> {
    const checkout = present();
    if (!checkout) return undefined;
    const before = copy.facts as CheckoutFacts | undefined;
    const goesOn = before && isSameClone(before.checkout, checkout) && before.packs.length < MOST_PACKS;
    const packs = goesOn ? [...before.packs] : [];
    const used = packs.reduce((sum, { size }) => sum + size, 0);
    const room = Math.min(maxBytes - used, MAX_PACK_BYTES);
    const state = await readGitState(inspector, checkout, goesOn ? before.tips : [], room);
    if (state.pack.length >= Math.floor(room))
      return packs.length > 0 ? snapshot(NO_COPY) : { leftOut: new Map([[GIT, "size"]]) };

    const files = new Map<string, Found>(packs.map(({ name }) => [name, inMemory(Buffer.alloc(0), name)]));
    if (state.pack.readUInt32BE(PACK_HEADER - 4) > 0) {
      const name = `packs/${String(packs.length).padStart(3, "0")}-${digestOf(state.pack)}`;
      packs.push({ name, size: state.pack.length });
      files.set(name, inMemory(state.pack, name));
    }
    const changed = await scanChanged(checkout, state, maxBytes - used - state.pack.length);
    for (const [name, found] of changed.files) files.set(FILES + name, found);
    for (const name of ["HEAD", "refs", "stash", "staged", "origin"] as const)
      files.set(`git/${name}`, inMemory(state[name]));
    files.set(DELETED, inMemory(Buffer.from(changed.deleted.join("\0"))));

    const { path, repository, ...portable } = checkout;
    const tips = state.tips
      .toString()
      .split("\n")
      .filter((id) => OBJECT_ID.test(id));
    const names = { folder: basename(path), repository: basename(repository), sandbox: site.sandbox };
    const safe = [checkout.base, ...Object.values(checkout.published)];
    return {
      files,
      leftOut: changed.leftOut,
      facts: { checkout: portable, ...names, tips, packs } satisfies CheckoutFacts,
      expires:
        state.changed.length === 0 && changed.files.size === 0 && tips.every((tip) => safe.includes(tip)),
    };
  }

  /** Makes `checkout` match the store. Its ignored files, such as `node_modules`, stay. */
  async function apply(
    checkout: Checkout,
    { reader, entries, copy }: Restoration,
  ): Promise<Map<string, Known>> {
    const tree = new Tree(site.parent);
    const inside = (name: string): string => `${basename(checkout.path)}/${name}`;
    const some = (wanted: boolean) =>
      new Map([...entries].filter(([name]) => name.startsWith(FILES) === wanted));
    const stale = await scanChanged(checkout, await readGitState(inspector, checkout, [], 0), maxBytes);
    const isOnlyHere = stayedBehind(copy);
    for (const name of [...stale.files.keys()].reverse()) if (!isOnlyHere(name)) tree.remove(inside(name));
    const incoming = await mkdtemp(join(inspector.scratch, "restore-"));
    try {
      await download(reader, some(false), new Tree(incoming));
      const onlyHere = copy.leftOut.filter((name) => !entries.has(FILES + name));
      await keepingFiles(checkout, onlyHere, () => applyGitState(inspector, checkout, incoming));
    } finally {
      await rm(incoming, { recursive: true, force: true });
    }
    const list = entries.get(DELETED);
    const deleted = list ? String(await readStored(reader, DELETED, list)).split("\0") : [];
    for (const name of deleted.filter(Boolean)) tree.remove(inside(name));
    const known = await download(reader, some(true), tree, (name) => inside(name.slice(FILES.length)));
    for (const [name, entry] of some(false)) {
      // A pack is known by its name, and never read again.
      const isPack = name.startsWith("packs/");
      const stamp = isPack ? name : inMemory(await readStored(reader, name, entry)).stamp;
      known.set(name, [stamp, digestOf(entry)]);
    }
    return known;
  }

  return {
    ...key,
    remains: () => [file, ...[present()?.path ?? []].flat()],
    exists: () => present() !== undefined,
    scan: snapshot,
    async restore(restoration) {
      const facts = restoration.reader.folder?.facts as CheckoutFacts | undefined;
      if (!facts || restoration.entries.size === 0) {
        // All of it was published and has expired, so the conversation gets a fresh one.
        await rm(file, { force: true });
        return { files: new Map() };
      }
      const here = present();
      const checkout = await recordFor(site, facts, here);
      // Its branches must not be made to match the store, which never had their commits.
      const hasOwnCommits = restoration.copy.leftOut.includes(GIT);
      if (here?.path === checkout.path && isSameClone(here, checkout) && !hasOwnCommits) {
        records.write(checkout);
        // One that git cannot work in is set aside below.
        const known = await apply(checkout, restoration).catch(() => undefined);
        if (known) return { files: known };
      }
      const setAside = await cloneAgain(site, checkout);
      const files = await apply(checkout, { ...restoration, copy: NO_COPY });
      return { files, leftOut: [], ...(hasOwnCommits && { setAside }) };
    },
  };
}

function isSameClone(a: Pick<Checkout, "branch" | "base">, b: Checkout): boolean {
  return a.branch === b.branch && a.base === b.base;
}
