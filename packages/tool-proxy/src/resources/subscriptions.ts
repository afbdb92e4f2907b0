import type { Params } from "../protocol/json-rpc.ts";
import type { Servers } from "../servers.ts";

export interface Subscriber {
  readonly server: string;
  readonly uri: string;
  /** The session or the listening request that wants the updates. */
  readonly owner: object;
  deliver(params: Params): void;
}

/** Shares each server's one subscription to a resource among all the clients that want it. */
export class Subscriptions {
  readonly #servers: Servers;
  readonly #subscribers = new Set<Subscriber>();

  constructor(servers: Servers) {
    this.#servers = servers;
  }

  /** Subscribes until `remove`, or until `signal` aborts. */
  async add(subscriber: Subscriber, signal: AbortSignal): Promise<void> {
    const { server, uri, owner } = subscriber;
    if (signal.aborted || this.#find((other) => other.owner === owner && other.uri === uri)) return;
    if (!this.#find((other) => other.owner === owner))
      signal.addEventListener("abort", () => this.remove(owner));
    this.#subscribers.add(subscriber);
    try {
      await this.#servers.request(server, "resources/subscribe", { uri });
    } catch (cause) {
      this.#subscribers.delete(subscriber);
      throw cause;
    }
  }

  /** Ends the owner's subscription to `uri`, or all of its subscriptions. */
  remove(owner: object, uri?: string): void {
    for (const ended of this.#subscribers) {
      if (ended.owner !== owner || (uri !== undefined && ended.uri !== uri)) continue;
      this.#subscribers.delete(ended);
      if (this.#find((other) => other.server === ended.server && other.uri === ended.uri)) continue;
      // If this fails, the server is gone or sends updates that nobody gets.
      this.#servers.request(ended.server, "resources/unsubscribe", { uri: ended.uri }).catch(() => {});
    }
  }

  /** Subscribes again after a server has restarted. */
  async renew(server: string): Promise<void> {
    const uris = new Set(this.#of(server).map(({ uri }) => uri));
    await Promise.all([...uris].map((uri) => this.#servers.request(server, "resources/subscribe", { uri })));
  }

  /** Hands on an update, which may name a part of the resource that was subscribed to. */
  deliver(server: string, params: Params): void {
    const updated = String(params.uri);
    for (const subscriber of this.#of(server)) {
      const { uri } = subscriber;
      if (updated === uri || updated.startsWith(uri.endsWith("/") ? uri : `${uri}/`))
        subscriber.deliver(params);
    }
  }

  #of(server: string): Subscriber[] {
    return [...this.#subscribers].filter((subscriber) => subscriber.server === server);
  }

  #find(test: (subscriber: Subscriber) => boolean): Subscriber | undefined {
    return [...this.#subscribers].find(test);
  }
}
