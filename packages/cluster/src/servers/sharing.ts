import { setTimeout as sleep } from "node:timers/promises";
import type { Progress } from "@hooman/core";
import { EventEmitter } from "eventemitter3";
import type { Database } from "../database/database.ts";
import type { Standing } from "../lease.ts";
import type { Mail } from "../mail.ts";
import { Calls, notHere } from "./calls.ts";
import { place } from "./placement.ts";
import { type Runner, SharedServers } from "./shared-servers.ts";

const RETRY_MS = 500;
/** The holder passes on two updates a second, so sending it every word of an answer would be waste. */
const PROGRESS_MS = 100;

/** Keeps this node's share of the servers in step with the database, and hands each letter to its server. */
export class Sharing extends EventEmitter<{ progress: [progress: Progress] }> {
  readonly #db: Database;
  readonly #mail: Mail;
  readonly #calls: Calls;
  readonly #groups: SharedServers<unknown>[] = [];
  readonly #progress = new Map<string, Progress>();
  #standing: Standing = "held";
  #phase: "taking" | "retiring" | "closed" = "taking";
  #stale = false;
  #placing: Promise<void> | undefined;

  constructor(db: Database, mail: Mail) {
    super();
    this.#db = db;
    this.#mail = mail;
    this.#calls = new Calls(
      mail,
      (server, ...rest) => this.#groupOf(server)?.serve(server, ...rest) ?? Promise.reject(notHere(server)),
    );
    db.on("hint", ({ about }) => (about === "servers" || about === "everything") && this.#updatePlacement());
    mail.on("notify", ({ server, method, params }) =>
      this.#groupOf(server)?.runner.notify(server, method, params),
    );
    mail.on("notification", ({ server, method, params }) =>
      this.#groupOf(server)?.emit("notification", server, method, params),
    );
    mail.on("progress", (progress) => this.emit("progress", progress));
  }

  /** Every server that this node held has stopped. */
  get hasReleasedAll(): boolean {
    return this.#groups.every((group) => group.hasReleasedAll);
  }

  share<Entry>(runner: Runner<Entry>, programOf: (entry: Entry) => unknown): SharedServers<Entry> {
    const links = {
      mail: this.#mail,
      calls: this.#calls,
      updatePlacement: () => this.#updatePlacement(),
      mayHold: () => this.#standing === "held",
    };
    const group = new SharedServers(runner, programOf, links);
    this.#groups.push(group as SharedServers<unknown>);
    return group;
  }

  /** Raises `progress` on the node that holds the turn's channel. */
  report(progress: Progress): void {
    const { replyId, origin, state } = progress;
    const pass = (): void => {
      const latest = this.#progress.get(replyId);
      const holder = this.#groupOf(origin.server)?.holderOf(origin.server);
      this.#progress.delete(replyId);
      // Progress is not worth keeping through an outage.
      if (latest && holder !== undefined && this.#standing === "held")
        this.#mail.send(holder, "progress", latest);
    };
    if (this.#groupOf(origin.server)?.holderOf(origin.server) === undefined)
      return void this.emit("progress", progress);
    if (state !== "done" && !this.#progress.has(replyId)) setTimeout(pass, PROGRESS_MS);
    this.#progress.set(replyId, progress);
    if (state === "done") pass();
  }

  /** A node that cannot be sure of its lease runs no channel, since another may. */
  stand(standing: Standing): void {
    this.#standing = standing;
    if (standing === "lost") this.#calls.abandon(this.#calls.peers);
    for (const group of this.#groups) group.settle(standing === "lost");
  }

  retire(): void {
    this.#phase = "retiring";
  }

  async close(): Promise<void> {
    this.#phase = "closed";
    this.#calls.abandon(this.#calls.peers);
    await Promise.all(this.#groups.map((group) => group.close()));
  }

  #groupOf(server: string): SharedServers<unknown> | undefined {
    return this.#groups.find((group) => group.has(server));
  }

  /** Reads and updates which node runs each server. Calls made meanwhile cause one more pass. */
  #updatePlacement(): void {
    this.#stale = true;
    this.#placing ??= Promise.resolve().then(async () => {
      while (this.#stale && this.#phase !== "closed") {
        this.#stale = false;
        await this.#placeOnce().catch(async () => {
          // The heartbeat reports a database that is away.
          this.#stale = true;
          await sleep(RETRY_MS);
        });
      }
      this.#placing = undefined;
    });
  }

  async #placeOnce(): Promise<void> {
    const { peers } = this.#calls;
    const { node } = this.#db;
    const offers = this.#groups.map((group) => group.offer(this.#phase === "taking"));
    const found = await this.#db.writeIfMember(["servers"], async (tx) => ({
      places: await place(
        tx,
        offers.flatMap(({ bids }) => bids),
        offers.flatMap(({ dropped }) => dropped),
      ),
      gone: await tx.all<{ id: number }>(
        "SELECT unnest($1::bigint[]) AS id EXCEPT SELECT id FROM nodes",
        peers,
      ),
    }));
    if (!found || node !== this.#db.node) return;
    for (const { accepted } of offers) accepted(found.places);
    // A call that began during this pass may have gone to a node that had already left.
    if (this.#calls.peers.some((peer) => !peers.includes(peer))) this.#stale = true;
    if (found.gone.length === 0) return;
    // A node's last answers may still be unread.
    await this.#mail.collect();
    this.#calls.abandon(found.gone.map(({ id }) => id));
  }
}
