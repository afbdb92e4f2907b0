import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Checkpoint, Claim, SessionCopy, StoredFolder } from "@hooman/core";
import type { CheckoutKey } from "../checkouts/checkout.ts";
import { sandboxName } from "../names.ts";
import { ATTACHMENTS } from "../sandbox/layout.ts";
import type { SandboxSettings } from "../sandbox/settings.ts";
import type { Contents } from "./contents/contents.ts";
import type { Transcripts } from "./contents/transcript.ts";
import { NO_COPY } from "./copies.ts";
import type { Folders } from "./folders.ts";
import { leftOutNotice, setAsideNotice, UNSAVED } from "./notices.ts";
import { SessionSaver } from "./session-saver.ts";
import type { Sync } from "./sync.ts";

/** Where a session is about to work. */
export interface Destination {
  readonly conversation: string;
  /** The session to resume, and what the router has stored of its last save. */
  readonly resume?: string;
  readonly checkpoint?: Checkpoint;
  /** The repository that it gets a checkout of. */
  readonly checkout?: Pick<CheckoutKey, "repository" | "project">;
  /** The owner's folder in which it works on the host, if it has no checkout. */
  readonly cwd?: string;
  readonly sandbox?: Pick<SandboxSettings, "owner" | "project" | "lane">;
  /** Absent if it is not known where the agent keeps its history on the host. */
  readonly transcripts?: Transcripts;
  /** The agent's history is in the store already. */
  readonly storesHistory?: boolean;
}

export interface VisitOptions {
  readonly sync: Sync;
  readonly folders: Folders;
  readonly maxBytes: number;
  /** The conversation's directory on the host. */
  readonly directory: string;
  isBusy(): boolean;
  onProblem(error: unknown): void;
}

interface Notes {
  /** By session, the last checkpoint that is saved. */
  readonly saved?: readonly (readonly [session: string, checkpoint: Checkpoint])[];
  /** By sandbox, the revisions of the folders on the host whose files it has taken along. */
  readonly brought?: Readonly<Record<string, string>>;
}

/** More than `/resume` can return to. */
const MOST_SESSIONS = 30;

/** A session's time on this node: `restore` its folders, open it, and have them saved by `keep`. */
export class Visit {
  /** It differs from the last visit's if the conversation has been on another node since. */
  readonly arrival: string;
  /** An earlier session of the conversation may have run on another node, and none has on this one since. */
  readonly hasMoved: boolean;
  /** To open its sandbox with, after `restore`. */
  settings: Pick<SandboxSettings, "seenAt" | "hasHostFiles"> = {};
  readonly #options: VisitOptions;
  readonly #claim: Claim;
  readonly #destination: Destination;
  readonly #onHost: Contents[];
  readonly #sandbox:
    | { readonly name: string; readonly folders: readonly [home: Contents, ...Contents[]] }
    | undefined;
  #notes: Notes;
  #isRestored = false;
  /** The last turn's changes are missing. */
  #isBehind = false;
  /** For both the chat and the agent. */
  #setAside: string | undefined;

  constructor(options: VisitOptions, claim: Claim, destination: Destination) {
    const { folders } = options;
    const { conversation, checkout, sandbox } = destination;
    [this.#options, this.#claim, this.#destination] = [options, claim, destination];
    this.#notes = (claim.notes ?? {}) as Notes;
    this.arrival = claim.arrival;
    this.hasMoved = claim.arrival === claim.token;
    const key = checkout && { ...checkout, conversation };
    // The checkout on the host is in no lane, and no lane's sandbox takes its work.
    const hasCheckout = key && sandbox?.lane === undefined;
    this.#onHost = [folders.onHost(conversation), ...(hasCheckout ? [folders.checkout(key)] : [])];
    if (!sandbox) return;
    const name = sandboxName(conversation, sandbox);
    const own = folders.ofSandbox(name, sandbox.owner ?? conversation, sandbox.owner !== undefined);
    const inside = key ? [folders.checkout({ ...key, lane: sandbox.lane }, name)] : [];
    this.#sandbox = { name, folders: [...own, ...inside] };
  }

  /** What the agent has to know, after `restore`. */
  get instructions(): string | undefined {
    const attachments = join(this.#options.directory, ATTACHMENTS);
    const hasAttachments = existsSync(attachments) && readdirSync(attachments).length > 0;
    const isResumedHere = this.hasMoved && this.#destination.resume !== undefined;
    const isShared = this.#destination.sandbox?.owner !== undefined;
    const sentences = [
      isResumedHere &&
        !this.#sandbox &&
        "This conversation has moved from another machine, so the working directory's path may have changed.",
      isResumedHere &&
        !isShared &&
        hasAttachments &&
        `The files that were sent earlier are now in ${attachments}.`,
      this.#isBehind &&
        "Some of your earlier changes to files may be missing. Check before you rely on them.",
      this.#setAside,
    ];
    return sentences.filter(Boolean).join(" ") || undefined;
  }

  /** Brings this node's copies up to date. It can be repeated after a failure, and does nothing after a success. */
  async restore(): Promise<void> {
    if (this.#isRestored) return;
    const { sync } = this.#options;
    const [sandbox, transcript] = [this.#sandbox, this.#transcript(this.#destination.resume)];
    const own = sandbox?.folders ?? [...this.#onHost, ...transcript];
    const namesOf = (folders: readonly Contents[]): string[] => folders.map(({ name }) => name);
    const described = [
      ...(await sync.store.describe(namesOf(own), true)),
      // These do not count as used, since `fetchCheckout` goes by that to find the checkout that is worked in.
      ...(sandbox ? await sync.store.describe(namesOf([...this.#onHost, ...transcript])) : []),
    ];
    const stored = new Map(described.map((folder) => [folder.name, folder]));
    if (sandbox) await this.#prepareSandbox(sandbox.name, sandbox.folders, stored, transcript);
    for (const contents of own) {
      await sync.restore(contents, stored.get(contents.name));
      const setAside = await sync.takeSetAside(contents);
      if (setAside !== undefined) this.#setAside = setAsideNotice(setAside);
    }
    this.#isBehind = !(await this.#hasLastTurn(own));
    this.#isRestored = true;
  }

  /** Begins to save the folders of the session that has opened. Call `saveSoon` when a tool may have changed them. */
  keep(session: string): SessionCopy & { saveSoon(): void } {
    const { sync, maxBytes, isBusy, onProblem } = this.#options;
    const { checkpoint: expected, storesHistory } = this.#destination;
    const transcript = this.#sandbox ? [] : this.#transcript(session);
    // The history goes last, since the messages can stand in for it, and nothing can for the files.
    const folders = (this.#sandbox?.folders ?? [...transcript, ...this.#onHost]).toReversed();
    const hasHistory = this.#sandbox ? !storesHistory : transcript.length > 0;
    const saved = this.#savedOf(session);
    let count = Math.max(expected?.count ?? 0, saved?.count ?? 0);
    let tell: ((notice: string) => void) | undefined;
    const untold: Parameters<typeof leftOutNotice>[0][number][] = [];
    const tellOfLeftOut = (): void => {
      if (untold.length > 0) tell?.(leftOutNotice(untold.splice(0), maxBytes));
    };
    const saver = new SessionSaver({
      ...{ sync, folders, isBusy, onProblem, claim: this.#claim },
      confirm: (checkpoint) => this.#confirm(session, checkpoint),
      onLeftOut(leftOut) {
        for (const each of leftOut) untold.push(each);
        tellOfLeftOut();
      },
    });
    for (const { name } of folders) sync.copies.use(name, 1);
    const isBehind = this.#isBehind;
    if (expected && !isBehind && expected.count > (saved?.count ?? 0)) saver.save(expected, false);
    return {
      notice: [isBehind && UNSAVED, this.#setAside].filter(Boolean).join(" ") || undefined,
      lacks: isBehind
        ? { from: hasHistory ? Math.min((saved?.message ?? 0) + 1, expected?.message ?? 0) : undefined }
        : undefined,
      save(turn) {
        const { message, usedTools } = turn;
        const checkpoint =
          hasHistory || usedTools
            ? { count: ++count, message, disk: sync.copies.disk, at: Date.now() }
            : undefined;
        tell = turn.tell;
        tellOfLeftOut();
        saver.save(checkpoint, hasHistory);
        return checkpoint;
      },
      saveSoon: () => saver.saveSoon(),
      async close() {
        await saver.close();
        for (const { name } of folders) sync.copies.use(name, -1);
      },
    };
  }

  /** A sandbox takes along what the conversation did on the host, which may have been on yet another node. */
  async #prepareSandbox(
    name: string,
    [home, ...others]: readonly [Contents, ...Contents[]],
    stored: ReadonlyMap<string, StoredFolder>,
    transcript: readonly Contents[],
  ): Promise<void> {
    const { sync, folders } = this.#options;
    const revisions = this.#onHost.map((contents) => stored.get(contents.name)?.revision).join();
    const hasHostFiles = this.#notes.brought?.[name] === revisions;
    for (const contents of [...(hasHostFiles ? [] : this.#onHost), ...transcript])
      await sync.restore(contents, stored.get(contents.name));
    this.#notes = { ...this.#notes, brought: { ...this.#notes.brought, [name]: revisions } };
    const seenAt = stored.get(home.name)?.facts ?? (await sync.store.settleFacts(home, folders.rootOf(name)));
    this.settings = { hasHostFiles, seenAt: String(seenAt) };
    for (const contents of [home, ...others]) await sync.begin(contents, stored.get(contents.name));
  }

  /** Whether the last turn was saved, or else ran on this disk and has not been undone. */
  async #hasLastTurn(own: readonly Contents[]): Promise<boolean> {
    const { copies } = this.#options.sync;
    const { resume, checkpoint } = this.#destination;
    if (!checkpoint || checkpoint.count <= (this.#savedOf(resume)?.count ?? 0)) return true;
    const known = await Promise.all(own.map(async ({ name }) => (await copies.read(name)) ?? NO_COPY));
    return checkpoint.disk === copies.disk && known.every(({ resetAt = 0 }) => resetAt < checkpoint.at);
  }

  #savedOf(session: string | undefined): Checkpoint | undefined {
    return this.#notes.saved?.find(([id]) => id === session)?.[1];
  }

  async #confirm(session: string, checkpoint: Checkpoint): Promise<void> {
    const others = (this.#notes.saved ?? []).filter(([id]) => id !== session).slice(0, MOST_SESSIONS);
    this.#notes = { ...this.#notes, saved: [[session, checkpoint], ...others] };
    await this.#options.sync.store.note(this.#claim, this.#notes);
  }

  #transcript(session: string | undefined): Contents[] {
    const { folders, directory } = this.#options;
    const { conversation, transcripts, checkout, cwd } = this.#destination;
    if (session === undefined || !transcripts) return [];
    const site = checkout && folders.siteOf({ ...checkout, conversation });
    const place = (): string => site?.records.read(site.file)?.path ?? cwd ?? directory;
    return [folders.transcript(conversation, session, transcripts, place)];
  }
}
