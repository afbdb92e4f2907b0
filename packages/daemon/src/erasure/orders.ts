import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { eachRecord, messageOf, type Records } from "@hooman/core";
import type { Log } from "../monitoring/log.ts";
import type { Others } from "../nodes/others.ts";
import type { Libraries } from "../wiring/libraries.ts";
import type { Erasures, Remains } from "./remains.ts";

/** An erasure, as every home must carry it out, however late. It holds none of the person's words. */
interface Order {
  /** The node that was asked. */
  readonly by: string;
  readonly ids: readonly string[];
  readonly conversations: readonly string[];
  /** Relative to the home. */
  readonly files: readonly string[];
  /** Their messages, for as long as the store still has the words. */
  readonly messages?: readonly number[];
  /** Set once the store is done, and the conversations may go on. */
  readonly isOver?: true;
}

const ORDER = "order/";
const POLL_MS = { orders: 5000, end: 200 };
/** Cancelling turns and removing a sandbox take a while. */
const APPLY_MS = 30_000;
const LONGEST_HOLD_MS = 10 * 60_000;

/** Erasures as orders in the store. Each home notes in `state/erasures` those that it has carried out. */
export class ErasureOrders implements Erasures {
  readonly #libraries: Libraries;
  readonly #log: Log;
  readonly #node: { readonly name: string; readonly others: Others };
  readonly #closing: AbortSignal;
  readonly #records: Records;
  /** The orders that this process is giving. */
  readonly #giving = new Set<string>();
  /** The latest order at the last look that left nothing to do. */
  #caughtUpWith: unknown;
  #applying: Promise<unknown> = Promise.resolve();

  constructor(libraries: Libraries, log: Log, node: { name: string; others: Others }, closing: AbortSignal) {
    this.#libraries = libraries;
    this.#log = log;
    this.#node = node;
    this.#closing = closing;
    this.#records = libraries.store.records("erasures");
  }

  async give(remains: Remains, messages: readonly number[], work: () => Promise<void>): Promise<string[]> {
    const { home } = this.#libraries.config().paths;
    const [id, { name: by, others }] = [randomUUID(), this.#node];
    const files = remains.files.map((file) => relative(home, file));
    const order: Order = { by, ids: remains.ids, conversations: [...remains.conversations], files };
    this.#giving.add(id);
    try {
      await this.#records.write({ [ORDER + id]: { ...order, messages }, latest: id });
      const { silent } = await others.askAll("nodes.erase", {}, APPLY_MS);
      await this.#records.write({ [ORDER + id]: order });
      await work();
      this.#markDone(id);
      return silent;
    } finally {
      this.#giving.delete(id);
      await this.#records.write({ [ORDER + id]: { ...order, isOver: true } });
    }
  }

  async catchUp(conversation?: string): Promise<void> {
    const latest = await this.#records.get("latest");
    if (latest === this.#caughtUpWith) return;
    const applied = this.#applying.then(async () => {
      const failures: { order: Order; error: unknown }[] = [];
      for await (const [key, value] of eachRecord(this.#records, ORDER)) {
        const [id, order] = [key.slice(ORDER.length), value as Order];
        if (this.#giving.has(id) || existsSync(this.#markOf(id))) continue;
        await this.#apply(id, order).catch((error: unknown) => failures.push({ order, error }));
      }
      if (failures.length === 0) this.#caughtUpWith = latest;
      return failures;
    });
    // Whoever asked gets the failure.
    this.#applying = applied.catch(() => {});
    for (const { order, error } of await applied)
      if (conversation === undefined || order.conversations.includes(conversation)) throw error;
  }

  /** Finds the orders that this node was not told of, as while it was cut off. */
  async keepUp(): Promise<void> {
    let trouble: string | undefined;
    // Closing only cuts the wait short.
    while (await sleep(POLL_MS.orders, true, { signal: this.#closing }).catch(() => false)) {
      const failure = await this.catchUp().then(() => undefined, messageOf);
      if (failure && failure !== trouble)
        this.#log.warn(`Carrying out an erasure failed, and will be tried again: ${failure}`);
      trouble = failure;
    }
  }

  /** Resolves once the home is erased. The conversations stay suspended until the store is too. */
  async #apply(id: string, order: Order): Promise<void> {
    const [{ eraseHome }, { readContents }] = [await import("./files.ts"), await import("./traces.ts")];
    const { router, relay, config } = this.#libraries;
    // This node ended while it gave the order, and the others must not wait for it.
    if (order.by === this.#node.name && !order.isOver)
      await this.#records.write({ [ORDER + id]: { ...order, messages: undefined, isOver: true } });
    const conversations = new Set(order.conversations);
    const files = order.files.map((file) => join(config().paths.home, file));
    const { promise: erased, resolve, reject } = Promise.withResolvers<void>();
    router
      .suspend(conversations, async () => {
        await relay.flush();
        const read =
          order.messages &&
          (await readContents(this.#libraries, { messages: [...order.messages], conversations }));
        // The words are whole only if the store still has them after they were read.
        const words = (await this.#read(id))?.messages && read?.words;
        await eraseHome(
          this.#libraries,
          { ids: order.ids, conversations, files, words },
          this.#log.recent()?.file,
        );
        this.#log.forgetRecent();
        this.#markDone(id);
        resolve();
        await this.#untilOver(id, order);
        await this.#libraries.moving?.moves.removeErased();
      })
      .catch(reject);
    await erased;
    this.#log.info("An erased person's files were removed from this node.");
  }

  async #untilOver(id: string, { by }: Order): Promise<void> {
    const deadline = performance.now() + LONGEST_HOLD_MS;
    const isGiven = async (): Promise<boolean> =>
      !(await this.#read(id))?.isOver && (await this.#node.others.list()).some(({ name }) => name === by);
    while (performance.now() < deadline && (await isGiven()))
      await sleep(POLL_MS.end, undefined, { signal: this.#closing });
  }

  #read(id: string): Promise<Order | undefined> {
    return this.#records.get(ORDER + id) as Promise<Order | undefined>;
  }

  #markOf(id: string): string {
    return join(this.#libraries.config().paths.state, "erasures", encodeURIComponent(id));
  }

  #markDone(id: string): void {
    mkdirSync(join(this.#markOf(id), ".."), { recursive: true, mode: 0o700 });
    writeFileSync(this.#markOf(id), "", { flush: true });
  }
}
