import { randomUUID } from "node:crypto";
import type { Config } from "@hooman/config";
import { type Origin, type Person, personOf } from "@hooman/core";
import type { LoginTarget, McpPool, OpenLogin } from "@hooman/mcp-pool";
import type { Callback } from "@hooman/mcp-pool/login";
import { peopleIn } from "../people/people.ts";
import { STATE_PREFIX } from "./pasted-code.ts";

/** A login that waits for the person's browser. Any daemon that shares the store can finish it. */
export type WaitingLogin = Pick<OpenLogin, "state" | "url"> & {
  readonly server: string;
  readonly user: string;
};

/** Each person's own logins to the servers with `"oauth": { "per": "user" }`. One is kept under the id that made it. */
export class Logins {
  readonly #pool: McpPool;
  readonly #config: () => Config;
  readonly #announce: () => Promise<void>;
  readonly #closing = new AbortController();
  /** The logins that have no link yet, by server and id. */
  readonly #starting = new Map<string, Promise<string>>();
  readonly #finishing = new Set<Promise<void>>();
  /** What listens here for a browser, by its login's state. */
  readonly #callbacks = new Map<string, Callback>();

  /** `announce` has the other daemons `refresh`. */
  constructor(pool: McpPool, config: () => Config, announce: () => Promise<void>) {
    this.#pool = pool;
    this.#config = config;
    this.#announce = announce;
  }

  isPersonal(server: string): boolean {
    const entry = this.#config().servers[server];
    return entry !== undefined && "url" in entry && entry.oauth?.per === "user";
  }

  servers(): string[] {
    return Object.keys(this.#config().servers).filter((server) => this.isPersonal(server));
  }

  /** The id whose login a sender's calls use: their own, or else another of the same person's. */
  async holderFor(server: string, origin: Origin): Promise<string | undefined> {
    if (origin.user === undefined) return undefined;
    for (const id of new Set([personOf(origin), ...peopleIn(this.#config()).of(origin).ids]))
      if (await this.#pool.personal(server)?.hasLogin(id)) return id;
    return undefined;
  }

  async openFor(origin: Origin): Promise<WaitingLogin[]> {
    const { ids } = peopleIn(this.#config()).of(origin);
    return (await this.#waiting()).filter(({ user }) => ids.includes(user));
  }

  /** Gives the link of the login that the sender has open already, if there is one, so that it stays good. */
  begin(server: string, origin: Origin): Promise<string> {
    const key = JSON.stringify([server, personOf(origin)]);
    const link =
      this.#starting.get(key) ?? this.#begin(server, origin).finally(() => this.#starting.delete(key));
    this.#starting.set(key, link);
    return link;
  }

  finish(login: WaitingLogin, redirect: URLSearchParams): Promise<void> {
    const finished = this.#finish(login, redirect).finally(() => this.#finishing.delete(finished));
    this.#finishing.add(finished);
    return finished;
  }

  /** Ends a person's logins under all of their ids: to one server, or to all, those no longer configured included. */
  async end({ ids }: Pick<Person, "ids">, server?: string): Promise<void> {
    for (const id of ids)
      await (server === undefined ? this.#pool.forget(id) : this.#pool.personal(server)?.logOut(id));
    await this.#announce();
  }

  /** Follows what other daemons have changed. */
  async refresh(): Promise<void> {
    await Promise.all(this.servers().map((server) => this.#pool.personal(server)?.refresh()));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled([...this.#starting.values(), ...this.#finishing]);
    for (const state of this.#callbacks.keys()) this.#stopListening(state);
  }

  async #waiting(): Promise<WaitingLogin[]> {
    const lists = this.servers().map(async (server) => {
      const open = (await this.#pool.personal(server)?.openLogins()) ?? [];
      return open.map(({ user = "", state, url }) => ({ server, user, state, url }));
    });
    return (await Promise.all(lists)).flat();
  }

  async #begin(server: string, origin: Origin): Promise<string> {
    const earlier = (await this.openFor(origin)).find((login) => login.server === server);
    if (earlier) return earlier.url;
    const { beginLogin, listenForCallback } = await import("@hooman/mcp-pool/login");
    const [options, state] = [this.#optionsFor(server, personOf(origin)), STATE_PREFIX + randomUUID()];
    // The person can paste the address, so the login goes on even if another's has taken the port.
    const callback = await listenForCallback(
      (address) => this.#accept(address),
      options.entry.oauth?.callbackPort,
      true,
    );
    this.#callbacks.set(state, callback);
    try {
      const { url, expiresAt } = await beginLogin(options, state, callback.url);
      setTimeout(() => this.#stopListening(state), expiresAt - Date.now()).unref();
      return url;
    } catch (error) {
      this.#stopListening(state);
      throw error;
    }
  }

  /** With a fixed port, the browser may come to a listener that was opened for another login, or by another daemon. */
  async #accept(address: string): Promise<boolean> {
    const redirect = (await import("@hooman/mcp-pool/login")).parametersOf(address);
    // While the store fails, the browser is told that the login is not known, and can try again.
    const login = (await this.#waiting().catch(() => [])).find(
      ({ state }) => state === redirect.get("state"),
    );
    // There is no chat to tell of a failure. `/login` shows that they are not logged in.
    if (login) this.finish(login, redirect).catch(() => {});
    return login !== undefined;
  }

  async #finish({ server, user, state }: WaitingLogin, redirect: URLSearchParams): Promise<void> {
    const { finishLogin } = await import("@hooman/mcp-pool/login");
    await finishLogin(this.#optionsFor(server, user), redirect).finally(() => this.#stopListening(state));
    await this.#pool.personal(server)?.listTools(user, this.#closing.signal);
    await this.#announce();
  }

  #stopListening(state: string): void {
    this.#callbacks.get(state)?.close();
    this.#callbacks.delete(state);
  }

  #optionsFor(
    server: string,
    user: string,
  ): LoginTarget & { env: Config["environment"]; signal: AbortSignal } {
    const target = this.#pool.personal(server)?.target;
    if (!target) throw new Error(`The server "${server}" is not running here. Try again in a moment.`);
    return { ...target, user, env: this.#config().environment, signal: this.#closing.signal };
  }
}
