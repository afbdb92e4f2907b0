import { isRecord, messageOf, toRpcError } from "@hooman/core";
import {
  Client,
  type Implementation,
  type JSONRPCMessage,
  SdkError,
  SdkErrorCode,
  type Transport,
  type TransportSendOptions,
} from "@modelcontextprotocol/client";
import {
  EVENTS_ERROR_NOTIFICATION,
  EVENTS_EVENT_NOTIFICATION,
  EVENTS_EXTENSION_ID,
  EVENTS_LIST_METHOD,
  EVENTS_TERMINATED_NOTIFICATION,
  EventsClientExtension,
} from "@modelcontextprotocol/client/ext/events";
import { numbersAsText, type RpcClient } from "../connection/rpc-client.ts";
import { STATELESS_REVISION, SUBSCRIPTION_ID, withMeta } from "../transports/transport.ts";

/** Hears of each exchange of a subscription: with the reason if it failed, and without if it went well. */
type Observer = (trouble?: string) => void;

export interface EventsClient {
  readonly events: EventsClientExtension;
  /** Ends its subscriptions, once their loops have taken the events that have arrived. */
  close(): Promise<void>;
}

/** The SDK's client for MCP Events on a connection that is open already, so that no second one is made. */
export async function openEventsClient(
  rpc: RpcClient,
  clientInfo: Implementation,
  observe: Observer,
  onUnreadable: () => void,
): Promise<EventsClient> {
  const events = new EventsClientExtension();
  const client = new Client(clientInfo, { extensions: [events] });
  client.onerror = ({ cause, message }) => {
    // SDK 2.6.0 skips a pushed event that it cannot read, and tells of that by these words alone.
    if (message.startsWith(`Invalid ${EVENTS_EVENT_NOTIFICATION} `)) onUnreadable();
    // The SDK would retry an answer that it cannot read for ever, while the connection looks well.
    if (cause instanceof SdkError && cause.code === SdkErrorCode.InvalidResult) void client.close();
    else if (cause instanceof SdkError) observe(cause.message);
  };
  const discover = {
    supportedVersions: [STATELESS_REVISION],
    capabilities: { extensions: { [EVENTS_EXTENSION_ID]: {} } },
  };
  await client.connect(new SharedTransport(rpc, observe), { prior: { kind: "modern", discover } });
  return { events, close: () => client.close() };
}

/** Sends the SDK's requests through the pool's connection, which gives them ids of its own. */
class SharedTransport implements Transport {
  /** With this, the SDK cancels by a signal. The connection knows what that takes on its own transport. */
  readonly hasPerRequestStream = true;
  onmessage: Transport["onmessage"];
  onclose: Transport["onclose"];
  readonly #rpc: RpcClient;
  readonly #observe: Observer;
  readonly #closing = new AbortController();

  constructor(rpc: RpcClient, observe: Observer) {
    this.#rpc = rpc;
    this.#observe = observe;
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    this.onclose?.();
  }

  async send(message: JSONRPCMessage, { requestSignal, headers }: TransportSendOptions = {}): Promise<void> {
    if (!("method" in message && "id" in message)) return;
    const { id, method, params } = message;
    const signal = AbortSignal.any([this.#closing.signal, ...(requestSignal ? [requestSignal] : [])]);
    const receive = (fields: object): void =>
      this.onmessage?.({ jsonrpc: "2.0", ...fields } as JSONRPCMessage);
    const onNotification = (name: string, frame: Record<string, unknown>): void => {
      const isFailure = name === EVENTS_ERROR_NOTIFICATION || name === EVENTS_TERMINATED_NOTIFICATION;
      receive({ method: name, params: withMeta(frame, { [SUBSCRIPTION_ID]: id }) });
      this.#observe(isFailure ? String(isRecord(frame.error) && frame.error.message) : undefined);
    };
    void this.#rpc.request(method, params, { signal, onNotification }, headers).then(
      (result) => {
        receive({ id, result: numbersAsText(result) });
        if (method !== EVENTS_LIST_METHOD) this.#observe();
      },
      (error: unknown) => {
        if (signal.aborted) return;
        if (this.#rpc.fault) return void this.close();
        const { code, message, data } = toRpcError(error);
        receive({ id, error: { code, message, data } });
        this.#observe(messageOf(error));
      },
    );
  }
}
