import { existsSync, realpathSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PRESETS } from "@hooman/acp-supervisor";
import type { Cluster } from "@hooman/cluster";
import type { Config } from "@hooman/config";
import {
  type AgentRuntime,
  backoff,
  HoomanError,
  hasCode,
  messageOf,
  type Opening,
  type SessionRequest,
} from "@hooman/core";
import type { Binding } from "@hooman/router";
import type { Checkout, CheckoutKey, SandboxSettings } from "@hooman/workspace";
import { Moves, type Visit } from "@hooman/workspace/moving";
import { KEY_STORES } from "../trust/sandbox-settings.ts";
import { destinationOf } from "./destination.ts";

const DEFAULT_FOLDER_MB = 256;
/** Together they wait for about ten seconds, after which a node that cannot reach the store has let go of its turns. */
const TRIES = 8;
/** How long a daemon that stops waits for the last saves. */
const LAST_SAVES_MS = 10_000;
const CACHES = [".cache", ".npm", ".local/share/pnpm", ".pnpm-store", "*.db-shm", "*.sqlite-shm"];

export interface MovingOptions {
  config(): Config;
  isBusy(conversation: string): boolean;
}

/** What a session's workspace is opened with, once its files are here. */
export interface Arrival {
  readonly settings: SandboxSettings;
  /** For the agent. */
  readonly instructions: string | undefined;
}

/** In a cluster, brings a conversation's files and history to the node that opens its session, and has them saved. */
export class Moving {
  readonly moves: Moves;
  readonly #cluster: Cluster;
  readonly #config: () => Config;
  /** By conversation, how to restore the session that is being opened. */
  readonly #opening = new Map<string, () => Promise<Arrival>>();
  /** One for each session that has yet to be saved for the last time. */
  readonly #unsaved = new Set<Promise<void>>();

  constructor(cluster: Cluster, { config, isBusy }: MovingOptions) {
    const { paths, environment } = config();
    this.#cluster = cluster;
    this.#config = config;
    this.moves = new Moves({
      store: cluster.folders,
      root: paths.workspaces,
      sandboxes: paths.sandboxes,
      env: environment,
      maxBytes: () => (config().store.maxFolderMB ?? DEFAULT_FOLDER_MB) * 2 ** 20,
      staysInHome: [
        ...KEY_STORES,
        ...CACHES,
        ...Object.values(PRESETS).flatMap(({ staysInHome = [] }) => staysInHome),
      ],
      isBusy,
      onProblem: (conversation, error) =>
        cluster.emit("problem", `The files of ${conversation} could not be saved: ${messageOf(error)}`),
    });
  }

  /** Opens a session by `open`, which calls `arrive` unless the agent still holds that session. */
  async open(request: SessionRequest, signal: AbortSignal, open: AgentRuntime["open"]): Promise<Opening> {
    const { conversation } = request;
    const destination = destinationOf(this.#config(), request);
    if (!destination) return open(request, signal);
    let opening: Opening | undefined;
    try {
      const visit = await persist(() => this.moves.visit(destination), signal);
      this.#opening.set(conversation, () => persist(() => this.#restore(conversation, visit), signal));
      // An agent that cannot close sessions may still hold this one, as it was before it left for another node.
      opening = await open({ ...request, revision: `${request.revision} ${visit.arrival}` }, signal);
      if (opening.state !== "open") return opening;
      await persist(() => visit.restore(), signal);
      const { saveSoon, ...copy } = visit.keep(opening.session.id);
      opening.session.onToolEnd = saveSoon;
      const { promise, resolve } = Promise.withResolvers<void>();
      this.#unsaved.add(promise);
      void promise.then(() => this.#unsaved.delete(promise));
      return { ...opening, copy: { ...copy, close: () => copy.close().finally(resolve) } };
    } catch (error) {
      if (opening?.state === "open") await opening.session.close();
      return { state: hasCode(error, "unavailable") ? "unavailable" : "failed", reason: messageOf(error) };
    } finally {
      this.#opening.delete(conversation);
    }
  }

  /** Restores the files of the session that is being opened. Any process that held it has ended by now. */
  async arrive(conversation: string): Promise<Arrival | undefined> {
    return this.#opening.get(conversation)?.();
  }

  /** Brings the conversation's latest checkout here to be read, or the latest of this repository, project and lane. */
  fetchCheckout(conversation: string, wanted?: CheckoutKey): Promise<Checkout | undefined> {
    const { projects, agents } = this.#config();
    return this.moves.fetchCheckout(conversation, ({ project, lane, repository }) => {
      if (wanted && (wanted.project !== project || (lane !== undefined && lane !== wanted.lane)))
        return undefined;
      const folders =
        project === undefined ? Object.values(agents).map(({ cwd }) => cwd) : [projects[project]];
      return folders
        .flatMap((folder) => (folder !== undefined && existsSync(folder) ? realpathSync(folder) : []))
        .find((folder) => basename(folder) === repository && (!wanted || folder === wanted.repository));
    });
  }

  /** Saves what the agent's own program has done in a session on this node, while no turn can run. */
  async saveLent(conversation: string, { agent, session, project, began }: Binding): Promise<void> {
    const placement = JSON.stringify({ where: "host", project });
    const destination = destinationOf(this.#config(), { agent, conversation, began, placement });
    if (destination) await (await this.moves.visit(destination)).keep(session).close();
  }

  /** Waits a while for the last saves of the sessions that are closing. */
  async close(): Promise<void> {
    await Promise.race([Promise.all(this.#unsaved), sleep(LAST_SAVES_MS, undefined, { ref: false })]);
  }

  async #restore(conversation: string, visit: Visit): Promise<Arrival> {
    await visit.restore();
    if (visit.hasMoved) await this.#cluster.fetchAttachments(conversation);
    return { settings: visit.settings, instructions: visit.instructions };
  }
}

/** A store that is away for a moment is no reason to tell the chat, and never one to begin a new session. */
async function persist<T>(action: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (let tries = 1; ; tries++) {
    // A turn is cancelled when its node loses it, and must not then claim it from the next one.
    signal.throwIfAborted();
    try {
      return await action();
    } catch (cause) {
      // This one concerns a single conversation, whereas `unavailable` holds back all that run in the same place.
      if (hasCode(cause, "commit_missing")) throw cause;
      if (tries === TRIES) {
        const message = `This conversation's files cannot be restored on this machine.\n${messageOf(cause)}`;
        throw new HoomanError("unavailable", message, { cause });
      }
      await sleep(backoff(tries), undefined, { signal });
    }
  }
}
