import { isRecord, RpcError } from "@hooman/subprocess/json";
import type { Exchange } from "./exchange.ts";
import { ERROR, type Params } from "./json-rpc.ts";
import type { Offerings } from "./offerings.ts";
import { META } from "./revisions.ts";
import type { Session } from "./session.ts";

export const LIST_KINDS = ["tools", "prompts", "resources"] as const;
export type ListKind = (typeof LIST_KINDS)[number];

interface Listener {
  readonly session: Session;
  readonly kinds: readonly ListKind[];
  send(method: string): void;
}

/** Tells clients of changes. A stateless client hears of them through a request that never ends. */
export class Listeners {
  readonly #offerings: Offerings;
  readonly #listeners = new Set<Listener>();

  constructor(offerings: Offerings) {
    this.#offerings = offerings;
  }

  /** Serves `subscriptions/listen`. */
  async listen(exchange: Exchange, session: Session): Promise<void> {
    const wanted = exchange.params.notifications;
    if (!isRecord(wanted))
      throw new RpcError(ERROR.invalidParams, `"notifications" must say what to listen for.`);
    const until = exchange.work.signal;
    let acknowledged = false;
    const send = (method: string, params?: Params): void => {
      if (acknowledged) exchange.send(method, { ...params, _meta: { [META.subscription]: exchange.id } });
    };
    const deliver = (update: Params): void => send("notifications/resources/updated", update);
    const uris = Array.isArray(wanted.resourceSubscriptions) ? wanted.resourceSubscriptions.map(String) : [];
    const outcomes = await Promise.allSettled(
      uris.map((uri) => this.#offerings.subscribe(uri, session, { owner: exchange, until, deliver })),
    );
    if (until.aborted) return;

    const kinds = LIST_KINDS.filter((kind) => wanted[`${kind}ListChanged`] === true);
    const listener = { session, kinds, send };
    this.#listeners.add(listener);
    until.addEventListener("abort", () => this.#listeners.delete(listener));
    // The acknowledgement is how the client learns which of its subscriptions were refused.
    const honoured = uris.filter((_uri, position) => outcomes[position]?.status === "fulfilled");
    const notifications = {
      ...Object.fromEntries(kinds.map((kind) => [`${kind}ListChanged`, true])),
      ...(honoured.length > 0 && { resourceSubscriptions: honoured }),
    };
    acknowledged = true;
    send("notifications/subscriptions/acknowledged", { notifications });
  }

  /** Tells `sessions` that one of their lists has changed. */
  announce(kind: ListKind, sessions: ReadonlySet<Session>): void {
    const method = `notifications/${kind}/list_changed`;
    for (const session of sessions) session.notify(method);
    for (const listener of this.#listeners) {
      if (sessions.has(listener.session) && listener.kinds.includes(kind)) listener.send(method);
    }
  }
}
