import { randomUUID } from "node:crypto";
import { isRecord, RpcError } from "@hooman/subprocess/json";
import type { Exchange } from "./exchange.ts";
import { interview } from "./interview.ts";
import { ERROR, type Params } from "./json-rpc.ts";
import { META } from "./revisions.ts";
import type { Session } from "./session.ts";
import type { Passage } from "./upstream.ts";

const METHOD = "elicitation/create";
/** How long a server's request stays open for a stateless client to come back with the input. */
const RETRY_WINDOW_MS = 10 * 60_000;

interface Parked {
  readonly passage: Passage;
  resolve(response: unknown): void;
}

/** Finds someone to answer a server's elicitation: a person by way of `ask`, or else the client. */
export class Elicitations {
  readonly #parked = new Map<unknown, Parked>();
  /** A passage's latest elicitation. They go one at a time, because a chat or a retry holds only one. */
  readonly #latest = new WeakMap<Passage, Promise<unknown>>();

  answer(passage: Passage, request: object, withdrawn: AbortSignal): Promise<unknown> {
    const signal = AbortSignal.any([withdrawn, passage.exchange.work.signal]);
    const run = async (): Promise<unknown> =>
      (signal.aborted ? undefined : await this.#put(passage, { ...request }, signal)) ?? { action: "cancel" };
    const answer = Promise.resolve(this.#latest.get(passage)).then(run, run);
    this.#latest.set(passage, answer);
    return answer;
  }

  /** Joins a stateless client's retry to the request that waits for its input. The server sees one call. */
  resume(retry: Exchange, session: Session): void {
    const { requestState, inputResponses } = retry.params;
    const parked = this.#parked.get(requestState);
    if (
      parked?.passage.session.caller !== session.caller ||
      parked.passage.exchange.method !== retry.method
    ) {
      throw new RpcError(
        ERROR.invalidParams,
        "The requestState is unknown or has expired. Start the call again.",
      );
    }
    this.#parked.delete(requestState);
    retry.work = parked.passage.exchange.work;
    parked.passage.exchange = retry;
    parked.resolve(isRecord(inputResponses) ? inputResponses.input : undefined);
  }

  async #put(passage: Passage, request: Params, signal: AbortSignal): Promise<unknown> {
    const { server, session, exchange } = passage;
    const { name, policy } = session.caller;
    if (policy.ask) {
      const ask = policy.ask.bind(policy, name);
      return interview(server, request, (question) => ask(question, signal));
    }
    const capabilities = exchange.stateless ? exchange.meta[META.capabilities] : session.capabilities;
    if (!canElicit(capabilities, request.mode)) return { action: "decline" };
    return exchange.stateless
      ? this.#park(passage, request)
      : session.request(exchange, METHOD, request, signal);
  }

  /** Stateless clients take no requests. They get a result that asks for input, and call again. */
  async #park(passage: Passage, params: Params): Promise<unknown> {
    const { exchange, session } = passage;
    const requestState = randomUUID();
    const { promise, resolve } = Promise.withResolvers<unknown>();
    const abandoned = AbortSignal.any([exchange.work.signal, session.signal]);
    const abandon = (): void => {
      exchange.work.abort(new Error("The client did not come back with the input."));
      resolve(undefined);
    };
    const deadline = setTimeout(abandon, RETRY_WINDOW_MS);
    abandoned.addEventListener("abort", abandon);
    this.#parked.set(requestState, { passage, resolve });
    const inputRequests = { input: { method: METHOD, params } };
    exchange.answerVerbatim(JSON.stringify({ resultType: "input_required", inputRequests, requestState }));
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
