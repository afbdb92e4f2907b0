import { isRecord, RPC_CODE, RpcError } from "@hooman/core";
import type { IncomingRequest } from "../clients/incoming-request.ts";
import type { Session } from "../clients/session.ts";
import type { Params } from "../protocol/json-rpc.ts";
import { META } from "../protocol/revisions.ts";
import type { ResourceMethods } from "../resources/resource-methods.ts";

export const LIST_KINDS = ["tools", "prompts", "resources"] as const;
export type ListKind = (typeof LIST_KINDS)[number];

interface Listener {
  readonly session: Session;
  readonly kinds: readonly ListKind[];
  send(method: string): void;
}

/** Tells clients of changes. A stateless client hears of them through a request that never ends. */
export class Listeners {
  readonly #resourceMethods: ResourceMethods;
  readonly #listeners = new Set<Listener>();

  constructor(resourceMethods: ResourceMethods) {
    this.#resourceMethods = resourceMethods;
  }

  /** Serves `subscriptions/listen`. */
  async listen(incoming: IncomingRequest, session: Session): Promise<void> {
    const wanted = incoming.params.notifications;
    if (!isRecord(wanted))
      throw new RpcError(RPC_CODE.invalidParams, `"notifications" must say what to listen for.`);
    const until = incoming.work.signal;
    let acknowledged = false;
    const send = (method: string, params?: Params): void => {
      if (acknowledged) incoming.send(method, { ...params, _meta: { [META.subscription]: incoming.id } });
    };
    const deliver = (update: Params): void => send("notifications/resources/updated", update);
    const uris = Array.isArray(wanted.resourceSubscriptions) ? wanted.resourceSubscriptions.map(String) : [];
    const outcomes = await Promise.allSettled(
      uris.map((uri) => this.#resourceMethods.subscribe(uri, session, { owner: incoming, until, deliver })),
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
