import { setTimeout as sleep } from "node:timers/promises";
import {
  backoff,
  encodeHeader,
  isRecord,
  paramHeaders,
  type RequestOptions,
  RPC_CODE,
  type Tool,
} from "@hooman/core";
import { ServerError } from "../errors.ts";
import { STATELESS_REVISION, withMeta } from "../transports/transport.ts";
import { elicit } from "./elicitation.ts";
import type { RpcClient } from "./rpc-client.ts";

const META = "io.modelcontextprotocol/";
const MAX_ROUNDS = 20;
const STEADY_MS = 10_000;

export interface Identity {
  clientInfo: { name: string; version: string };
  capabilities: object;
}

/** Speaks revision 2026-07-28, so that callers can make the same requests of every server. */
export class StatelessClient {
  readonly #rpc: RpcClient;
  readonly #envelope: object;
  readonly #tools: () => readonly Tool[];
  readonly #subscriptions = new Map<unknown, AbortController>();

  constructor(rpc: RpcClient, { clientInfo, capabilities }: Identity, tools: () => readonly Tool[]) {
    this.#rpc = rpc;
    this.#tools = tools;
    this.#envelope = {
      [`${META}protocolVersion`]: STATELESS_REVISION,
      [`${META}clientInfo`]: clientInfo,
      [`${META}clientCapabilities`]: capabilities,
    };
  }

  /** What the server says of itself, in the shape of an answer to `initialize`. */
  async discover(): Promise<unknown> {
    const result = await this.#send("server/discover", {});
    if (!isRecord(result)) return undefined;
    const serverInfo = isRecord(result._meta) ? result._meta[`${META}serverInfo`] : undefined;
    return { serverInfo, ...result, protocolVersion: STATELESS_REVISION };
  }

  /** Nothing is pushed in this revision unless it is asked for. */
  listenForChanges(capabilities: Record<string, unknown>): void {
    const changing = ["tools", "prompts", "resources"].filter((kind) => {
      const capability = capabilities[kind];
      return isRecord(capability) && capability.listChanged;
    });
    if (changing.length === 0) return;
    void this.#listen(Object.fromEntries(changing.map((kind) => [`${kind}ListChanged`, true])));
  }

  async request(method: string, params: unknown, options?: RequestOptions): Promise<unknown> {
    const fields = isRecord(params) ? params : {};
    switch (method) {
      case "ping":
        return this.discover().then(() => ({}));
      case "resources/subscribe":
      case "resources/unsubscribe":
        return this.#subscribe(fields.uri, method === "resources/subscribe");
      default:
        return this.#converse(method, fields, options);
    }
  }

  /** A server that needs input ends the request, and takes it up again when it is repeated with the answers. */
  async #converse(
    method: string,
    params: Record<string, unknown>,
    options?: RequestOptions,
  ): Promise<unknown> {
    const tool = method === "tools/call" ? this.#tools().find(({ name }) => name === params.name) : undefined;
    const headers = Object.fromEntries(
      paramHeaders(tool?.inputSchema, params.arguments).map(([name, value]) => [
        name,
        encodeHeader(String(value)),
      ]),
    );
    let sequel = {};
    for (let round = 1; round <= MAX_ROUNDS; round++) {
      const result = await this.#send(method, { ...params, ...sequel }, options, headers);
      if (!isRecord(result) || (result.resultType ?? "complete") === "complete") return result;
      if (result.resultType !== "input_required") {
        const kind = JSON.stringify(result.resultType);
        throw new ServerError(
          RPC_CODE.internal,
          `The server gave a result of the kind ${kind}, which is not supported`,
        );
      }
      const asked = Object.entries(isRecord(result.inputRequests) ? result.inputRequests : {});
      if (asked.length === 0) await sleep(Math.min(backoff(round), 1000));
      const answers: [string, unknown][] = [];
      for (const [key, request] of asked) answers.push([key, await this.#supply(request, options)]);
      const inputResponses = answers.length > 0 ? Object.fromEntries(answers) : undefined;
      sequel = { inputResponses, requestState: result.requestState };
    }
    throw new ServerError(RPC_CODE.internal, `The server still wanted input after ${MAX_ROUNDS} rounds`);
  }

  #supply(
    request: unknown,
    { onElicit, signal = new AbortController().signal }: RequestOptions = {},
  ): unknown {
    if (!isRecord(request) || request.method !== "elicitation/create") {
      throw new ServerError(
        RPC_CODE.methodNotFound,
        "The server asked for sampling or roots, which are not offered",
      );
    }
    return elicit(request.params, signal.aborted ? undefined : onElicit, signal);
  }

  #subscribe(uri: unknown, isWanted: boolean): object {
    this.#subscriptions.get(uri)?.abort();
    this.#subscriptions.delete(uri);
    if (isWanted) {
      const subscription = new AbortController();
      this.#subscriptions.set(uri, subscription);
      void this.#listen({ resourceSubscriptions: [uri] }, subscription.signal);
    }
    return {};
  }

  /** Keeps a stream of notifications open while the connection lasts. Proxies cut quiet ones. */
  async #listen(notifications: object, signal?: AbortSignal): Promise<void> {
    for (let failures = 1; !this.#rpc.fault && !signal?.aborted; failures++) {
      const opened = performance.now();
      const end = await this.#send("subscriptions/listen", { notifications }, { signal }).catch(
        (error) => error,
      );
      if (end instanceof ServerError && end.code === RPC_CODE.methodNotFound) return;
      if (performance.now() - opened > STEADY_MS) failures = 1;
      await sleep(backoff(failures), undefined, { ref: false });
    }
  }

  #send(
    method: string,
    params: object,
    options?: RequestOptions,
    headers?: Record<string, string>,
  ): Promise<unknown> {
    const meta = { ...this.#envelope, [`${META}logLevel`]: options?.logLevel };
    return this.#rpc.request(method, withMeta(params, meta), options, headers);
  }
}
