import { existsSync, readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { type Claim, type FolderStore, HoomanError, hasCode, type StoredFolder } from "@hooman/core";
import { ATTACHMENTS } from "../sandbox/layout.ts";
import type { Contents } from "./contents/contents.ts";
import { type Copies, type Copy, NO_COPY } from "./copies.ts";
import type { Entries } from "./files/download.ts";
import { type Found, isUnchanged, type Reason } from "./files/entry.ts";
import { Tree } from "./files/tree.ts";
import { type Changes, upload } from "./files/upload.ts";

export interface Saved {
  readonly hasChanged: boolean;
  /** What has stayed behind for the first time. */
  readonly leftOut: readonly (readonly [path: string, reason: Reason])[];
}

/** Brings this node's copy of a folder up to the store's, and the store's up to this node's. */
export class Sync {
  readonly store: FolderStore;
  readonly copies: Copies;

  constructor(store: FolderStore, copies: Copies) {
    this.store = store;
    this.copies = copies;
  }

  /**
   * A copy that nobody has overtaken is left as it is, with whatever a crash kept from being saved. Any other is made
   * to match the store, unless a session works in it or it may hold files from before the cluster.
   */
  restore(contents: Contents, folder: StoredFolder | undefined): Promise<void> {
    const { store, copies } = this;
    const { name } = contents;
    return copies.inTurn(name, async () => {
      const noted = await (folder ? this.#readUnlessErased(folder) : copies.read(name));
      const known = noted && contents.exists(noted) ? noted : undefined;
      if (!folder?.revision || folder.revision === known?.revision) {
        const revision = folder?.revision ?? "";
        if (noted && (folder?.expired || noted.revision !== revision))
          await copies.write(name, { ...toSaveAgain(noted), revision });
        return;
      }
      const { erasures } = folder;
      const copy = known ?? NO_COPY;
      const merges = copies.isInUse(name) || !known;
      // If this is cut short, what is here must not pass for a revision.
      if (!known && noted) await copies.write(name, NO_COPY);
      return store.read(name, async (reader) => {
        const { revision = "", facts } = reader.folder ?? {};
        const entries = (await reader.entries()) as Entries;
        const restored = await contents.restore({ reader, entries, copy, merges });
        const resetAt = copies.isInUse(name) ? copy.resetAt : Date.now();
        await copies.write(name, {
          ...copy,
          revision,
          erasures,
          ...restored,
          facts,
          remains: contents.remains(),
          resetAt,
        });
      });
    });
  }

  /** Gives the folder in which a restore has kept an earlier copy, once. */
  takeSetAside({ name }: Contents): Promise<string | undefined> {
    return this.copies.inTurn(name, async () => {
      const { setAside, ...copy } = (await this.copies.read(name)) ?? NO_COPY;
      if (setAside !== undefined) await this.copies.write(name, copy);
      return setAside;
    });
  }

  /** Notes that a folder starts out empty here, so that nothing in it is later taken to be from before the cluster. */
  begin(contents: Contents, folder: StoredFolder | undefined): Promise<void> {
    const { name } = contents;
    return this.copies.inTurn(name, async () => {
      if (contents.exists(NO_COPY) || (await this.copies.read(name))) return;
      await this.copies.write(name, {
        ...NO_COPY,
        erasures: folder?.erasures ?? 0,
        remains: contents.remains(),
      });
    });
  }

  /** Stores what has changed since the last save or restore. If nothing has, it does not reach the store. */
  save(contents: Contents, claim: Claim): Promise<Saved> {
    return this.copies.inTurn(contents.name, async () => {
      const copy = (await this.copies.read(contents.name)) ?? NO_COPY;
      return this.#save(contents, claim, copy).catch((error) => {
        if (!hasCode(error, "expired")) throw error;
        return this.#save(contents, claim, toSaveAgain(copy));
      });
    });
  }

  /** Removes this node's copies of the folders that have been erased, but for those in use. */
  async sweep(): Promise<void> {
    const { store, copies } = this;
    for (const folder of await store.describe(copies.names())) {
      if (folder.erasures > 0) await copies.inTurn(folder.name, () => this.#readUnlessErased(folder));
    }
  }

  async #save(contents: Contents, claim: Claim, copy: Copy): Promise<Saved> {
    const snapshot = await contents.scan(copy);
    if (!snapshot) return { hasChanged: false, leftOut: [] };
    const { files, facts, expires = false, leftOut } = snapshot;
    const changes = files ? changesBetween(copy, files) : [];
    const hasChanged =
      changes.length > 0 || (facts !== undefined && JSON.stringify(facts) !== JSON.stringify(copy.facts));
    let next = copy;
    if (hasChanged) {
      let isWhole = true;
      const revision = await this.store.write(claim, contents, async (writer) => {
        const { revision = "", erasures = 0, expired } = writer.folder ?? {};
        if (expired && copy.files.size > 0)
          throw new HoomanError("expired", "All of it has to be saved again.");
        // Another of a person's conversations has saved from another node, and the next restore takes that over.
        isWhole = revision === copy.revision;
        const { known, unreadable } = await upload(writer, changes);
        writer.putFacts(facts, !expires);
        const all = new Map(copy.files);
        for (const [path, now] of known) now ? all.set(path, now) : all.delete(path);
        for (const path of unreadable) leftOut.set(path, "unreadable");
        next = { ...copy, erasures, files: all, facts, remains: contents.remains() };
      });
      if (isWhole) next = { ...next, revision };
    }
    const told = new Set(copy.leftOut);
    const news = [...leftOut].filter(([path]) => !told.has(path));
    if (hasChanged || news.length > 0 || leftOut.size < told.size)
      await this.copies.write(contents.name, { ...next, leftOut: [...leftOut.keys()] });
    return { hasChanged, leftOut: news };
  }

  async #readUnlessErased({ name, erasures }: StoredFolder): Promise<Copy | undefined> {
    const copy = await this.copies.read(name);
    if (!copy || copy.erasures >= erasures || this.copies.isInUse(name)) return copy;
    for (const path of copy.remains.filter((each) => existsSync(each))) {
      const isDirectory = path.endsWith("/");
      const tree = new Tree(isDirectory ? path.slice(0, -1) : dirname(path));
      // Attachments belong to messages, which may be later than the erasure.
      const names = isDirectory ? readdirSync(path).filter((each) => each !== ATTACHMENTS) : [basename(path)];
      for (const each of names) tree.remove(each, true);
    }
    await this.copies.write(name, undefined);
    return undefined;
  }
}

function changesBetween(copy: Copy, files: ReadonlyMap<string, Found>): Changes<Found> {
  return [
    ...[...files].filter(([path, found]) => !isUnchanged(found, copy.files.get(path))),
    ...[...copy.files.keys()].filter((path) => !files.has(path)).map((path) => [path, undefined] as const),
  ];
}

function toSaveAgain(copy: Copy): Copy {
  return { ...copy, files: new Map(), facts: undefined };
}
