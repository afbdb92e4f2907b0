import { randomUUID } from "node:crypto";
import { isRecord, RPC_CODE, RpcError } from "@hooman/core";
import type { IncomingRequest } from "../clients/incoming-request.ts";
import type { Session } from "../clients/session.ts";
import type { Params } from "../protocol/json-rpc.ts";
import { META } from "../protocol/revisions.ts";
import { askPerson } from "./ask-person.ts";

const METHOD = "elicitation/create";
/** How long a server's request stays open for a stateless client to come back with the input. */
const RETRY_WINDOW_MS = 10 * 60_000;

/** A request that a server is working on. `incoming` changes when a client retries it with input. */
export interface ForwardedRequest {
  readonly server: string;
  readonly session: Session;
  incoming: IncomingRequest;
}

interface Parked {
  readonly forwarded: ForwardedRequest;
  resolve(response: unknown): void;
}

/** Finds someone to answer a server's elicitation: a person by way of `ask`, or else the client. */
export class Elicitations {
  readonly #parked = new Map<unknown, Parked>();
  /** Each request's latest elicitation. They go one at a time, because a chat or a retry holds only one. */
  readonly #latest = new WeakMap<ForwardedRequest, Promise<unknown>>();

  answer(forwarded: ForwardedRequest, request: object, withdrawn: AbortSignal): Promise<unknown> {
    const signal = AbortSignal.any([withdrawn, forwarded.incoming.work.signal]);
    const run = async (): Promise<unknown> =>
      (signal.aborted ? undefined : await this.#put(forwarded, { ...request }, signal)) ?? {
        action: "cancel",
      };
    const answer = Promise.resolve(this.#latest.get(forwarded)).then(run, run);
    this.#latest.set(forwarded, answer);
    return answer;
  }

  /** Joins a stateless client's retry to the request that waits for its input. The server sees one call. */
  resume(retry: IncomingRequest, session: Session): void {
    const { requestState, inputResponses } = retry.params;
    const parked = this.#parked.get(requestState);
    if (
      parked?.forwarded.session.caller !== session.caller ||
      parked.forwarded.incoming.method !== retry.method
    ) {
      throw new RpcError(
        RPC_CODE.invalidParams,
        "The requestState is unknown or has expired. Start the call again.",
      );
    }
    this.#parked.delete(requestState);
    retry.work = parked.forwarded.incoming.work;
    parked.forwarded.incoming = retry;
    parked.resolve(isRecord(inputResponses) ? inputResponses.input : undefined);
  }

  async #put(forwarded: ForwardedRequest, request: Params, signal: AbortSignal): Promise<unknown> {
    const { server, session, incoming } = forwarded;
    const { name, policy } = session.caller;
    if (policy.ask) {
      const ask = policy.ask.bind(policy, name);
      return askPerson(server, request, (question) => ask(question, signal));
    }
    const capabilities = incoming.stateless ? incoming.meta[META.capabilities] : session.capabilities;
    if (!canElicit(capabilities, request.mode)) return { action: "decline" };
    return incoming.stateless
      ? this.#park(forwarded, request)
      : session.request(incoming, METHOD, request, signal);
  }

  /** Stateless clients take no requests. They get a result that asks for input, and call again. */
  async #park(forwarded: ForwardedRequest, params: Params): Promise<unknown> {
    const { incoming, session } = forwarded;
    const requestState = randomUUID();
    const { promise, resolve } = Promise.withResolvers<unknown>();
    const abandoned = AbortSignal.any([incoming.work.signal, session.signal]);
    const abandon = (): void => {
      incoming.work.abort(new Error("The client did not come back with the input."));
      resolve(undefined);
    };
    const deadline = setTimeout(abandon, RETRY_WINDOW_MS);
    abandoned.addEventListener("abort", abandon);
    this.#parked.set(requestState, { forwarded, resolve });
    const inputRequests = { input: { method: METHOD, params } };
    incoming.answerVerbatim(JSON.stringify({ resultType: "input_required", inputRequests, requestState }));
    const response = await promise;
    clearTimeout(deadline);
    abandoned.removeEventListener("abort", abandon);
    this.#parked.delete(requestState);
    return response;
  }
}

function canElicit(capabilities: unknown, mode: unknown): boolean {
  if (!isRecord(capabilities) || !isRecord(capabilities.elicitation)) return false;
  const { form, url } = capabilities.elicitation;
  // An empty capability predates the modes, and means forms.
  return mode === "url" ? url !== undefined : form !== undefined || url === undefined;
}
