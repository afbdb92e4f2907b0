import { randomUUID } from "node:crypto";
import type { Config } from "@hooman/config";
import { messageOf, type Origin, type Person, personOf } from "@hooman/core";
import { type McpPool, personalDirectory } from "@hooman/mcp-pool";
import { peopleIn } from "../people/people.ts";
import { STATE_PREFIX } from "./pasted-code.ts";

const PATIENCE_MS = 10 * 60_000;

/** A login that waits for the person's browser. */
export interface OpenLogin {
  readonly server: string;
  readonly id: string;
  readonly state: string;
  /** The page to send them to, and what takes the address that they end on. */
  readonly started: Promise<{ readonly url: URL; accept(address: string): boolean }>;
  /** Gives what went wrong, if anything did. It never rejects. */
  readonly ended: Promise<string | undefined>;
  readonly cancel: AbortController;
}

/** Each person's own logins to the servers with `"oauth": { "per": "user" }`. One is kept under the id that made it. */
export class Logins {
  readonly #pool: McpPool;
  readonly #config: () => Config;
  readonly #open = new Set<OpenLogin>();

  constructor(pool: McpPool, config: () => Config) {
    this.#pool = pool;
    this.#config = config;
  }

  isPersonal(server: string): boolean {
    const entry = this.#config().servers[server];
    return entry !== undefined && "url" in entry && entry.oauth?.per === "user";
  }

  servers(): string[] {
    return Object.keys(this.#config().servers).filter((server) => this.isPersonal(server));
  }

  /** The id whose login a sender's calls use: their own, or else another of the same person's. */
  holderFor(server: string, origin: Origin): string | undefined {
    if (origin.user === undefined) return undefined;
    const ids = [personOf(origin), ...peopleIn(this.#config()).of(origin).ids];
    return ids.find((id) => this.#pool.personal(server)?.hasLogin(id));
  }

  openFor(origin: Origin): OpenLogin[] {
    const { ids } = peopleIn(this.#config()).of(origin);
    return [...this.#open].filter(({ id }) => ids.includes(id));
  }

  /** Gives the login that the sender has open already, if there is one, so that its link stays good. */
  begin(server: string, origin: Origin): OpenLogin {
    const earlier = this.openFor(origin).find((login) => login.server === server);
    if (earlier) return earlier;
    const { promise: started, resolve } = Promise.withResolvers<Awaited<OpenLogin["started"]>>();
    const facts = {
      server,
      id: personOf(origin),
      state: STATE_PREFIX + randomUUID(),
      cancel: new AbortController(),
    };
    const ended = this.#logIn(facts, (url, accept) => resolve({ url, accept }))
      .then(() => undefined, messageOf)
      .finally(() => this.#open.delete(login));
    const login: OpenLogin = { ...facts, started, ended };
    this.#open.add(login);
    return login;
  }

  /** Ends a person's logins under all of their ids: to one server, or to all, those no longer configured included. */
  async end({ ids }: Pick<Person, "ids">, server?: string): Promise<void> {
    await this.#cancel((login) => ids.includes(login.id) && (server ?? login.server) === login.server);
    for (const id of ids)
      await (server === undefined ? this.#pool.forget(id) : this.#pool.personal(server)?.logOut(id));
  }

  close(): Promise<void> {
    return this.#cancel(() => true);
  }

  async #cancel(isMeant: (login: OpenLogin) => boolean): Promise<void> {
    const logins = [...this.#open].filter(isMeant);
    for (const { cancel } of logins) cancel.abort();
    await Promise.all(logins.map(({ ended }) => ended));
  }

  async #logIn(
    { server: name, id, state, cancel }: Omit<OpenLogin, "started" | "ended">,
    visit: (url: URL, accept: (address: string) => boolean) => void,
  ): Promise<void> {
    const { logIn } = await import("@hooman/mcp-pool/login");
    const { paths, environment: env } = this.#config();
    const entry = this.#pool.personal(name)?.entry;
    if (!entry) throw new Error(`The server "${name}" is not running here. Try again in a moment.`);
    // A timer of our own, since one that only `AbortSignal.any` refers to can be collected before it fires.
    const timer = setTimeout(() => cancel.abort(), PATIENCE_MS);
    const stateDirectory = personalDirectory(paths.servers, id);
    await logIn({
      name,
      entry,
      env,
      stateDirectory,
      state,
      visit,
      signal: cancel.signal,
      pastes: true,
    }).finally(() => clearTimeout(timer));
    if (!cancel.signal.aborted) await this.#pool.personal(name)?.listTools(id, cancel.signal);
  }
}
