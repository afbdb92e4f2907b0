import type { Turn } from "@hooman/core";
import type { HostAccess } from "../action.ts";
import type { Authorizer } from "./authorizer.ts";
import { DENIED, type Ruling } from "./ruling.ts";

/** A script that tries a thousand hosts must not put a thousand requests into the chat. */
const MAX_UNAPPROVED = 10;

interface TurnHosts {
  readonly rulings: Map<string, Promise<Ruling>>;
  /** How many requests are still open or were denied. */
  unapproved: number;
}

type Recorder = (turn: Turn, access: HostAccess, ruling: Ruling) => Ruling;

/** Decides and records each host once in a turn, however many connections a sandbox makes to it. */
export class HostApprovals<T extends Turn> {
  readonly #authorizer: Authorizer<T>;
  readonly #record: Recorder;
  readonly #turns = new WeakMap<AbortSignal, TurnHosts>();

  constructor(authorizer: Authorizer<T>, record: Recorder) {
    this.#authorizer = authorizer;
    this.#record = record;
  }

  /** `signal` ends only this connection's wait. The request stays open, so that a retry finds its answer. */
  async allows(turn: T, access: HostAccess, signal: AbortSignal): Promise<boolean> {
    const hosts = this.#turns.get(turn.signal) ?? { rulings: new Map(), unapproved: 0 };
    this.#turns.set(turn.signal, hosts);
    const ruling: Promise<Ruling> =
      hosts.rulings.get(access.title) ??
      this.#decide(turn, access, hosts).then((decided) => this.#record(turn, access, decided));
    hosts.rulings.set(access.title, ruling);

    const gaveUp = Promise.withResolvers<Ruling>();
    const giveUp = (): void => gaveUp.resolve(DENIED.cancelled);
    if (signal.aborted) giveUp();
    signal.addEventListener("abort", giveUp);
    try {
      // A deny rule may have been added since the host was allowed.
      return (await Promise.race([gaveUp.promise, ruling])).allowed && !this.#authorizer.denial(turn, access);
    } finally {
      signal.removeEventListener("abort", giveUp);
    }
  }

  async #decide(turn: T, access: HostAccess, hosts: TurnHosts): Promise<Ruling> {
    const denial = this.#authorizer.denial(turn, access);
    if (denial) return denial;
    let asked = false;
    const ruling = await this.#authorizer.authorize(turn, access, turn.signal, () => {
      if (hosts.unapproved >= MAX_UNAPPROVED) return DENIED["too many hosts"];
      hosts.unapproved++;
      asked = true;
      return undefined;
    });
    if (asked && ruling.allowed) hosts.unapproved--;
    return ruling;
  }
}
