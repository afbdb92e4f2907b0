import type { AnyMessage, SessionNotification } from "@agentclientprotocol/sdk";
import { PendingRequests } from "@hooman/core";
import { AgentRpcError } from "../failure.ts";

export interface ConnectionOptions {
  write(line: string): void;
  onUpdate(notification: SessionNotification): void;
  /** Takes a message that Claude passes on from its SDK. */
  onSignal(sessionId: string, message: unknown): void;
  /** Takes the agent's requests, and their cancellations. */
  onRequest(message: AnyMessage): void;
}

interface Incoming {
  readonly jsonrpc?: unknown;
  readonly id?: unknown;
  readonly method?: unknown;
  readonly params?: { readonly update?: unknown; readonly sessionId?: unknown; readonly message?: unknown };
  readonly result?: unknown;
  readonly error?: object;
}

/**
 * JSON-RPC with one agent. Our requests and its updates bypass the SDK, which spends an event-loop task on
 * each message and can deliver a turn's last update after its result.
 */
export class Connection {
  readonly #options: ConnectionOptions;
  /** Each is kept with its method. */
  readonly #pending = new PendingRequests<string>();
  #closedBy: Error | undefined;

  constructor(options: ConnectionOptions) {
    this.#options = options;
  }

  request<Result>(method: string, params: object): Promise<Result> {
    if (this.#closedBy) return Promise.reject(this.#closedBy);
    const { id, response } = this.#pending.add(method);
    this.send({ jsonrpc: "2.0", id, method, params });
    return response as Promise<Result>;
  }

  send(message: AnyMessage): void {
    if (!this.#closedBy) this.#options.write(JSON.stringify(message));
  }

  receive(message: Incoming): void {
    if (this.#closedBy) return;
    if (message.method === "session/update") {
      if (message.params?.update) this.#options.onUpdate(message.params as SessionNotification);
    } else if (message.method === "_claude/sdkMessage") {
      this.#options.onSignal(String(message.params?.sessionId), message.params?.message);
    } else if (message.method === undefined) {
      const call = this.#pending.get(message.id);
      // An agent that logs JSON to stdout may have an `id` in that too.
      if (!call || !(message.jsonrpc || message.error || "result" in message)) return;
      if (message.error) call.reject(new AgentRpcError(call.context, message.error));
      else call.resolve(message.result ?? {});
    } else if (message.id !== undefined || message.method === "$/cancel_request") {
      this.#options.onRequest(message as AnyMessage);
    }
  }

  /** Fails every open and later request with `reason`. */
  close(reason: Error): void {
    this.#closedBy ??= reason;
    this.#pending.rejectAll(this.#closedBy);
  }
}
