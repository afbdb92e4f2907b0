// The only file that knows the MCP SDK.
import type { Readable, Writable } from "node:stream";
import { RPC_CODE, RpcError } from "@hooman/core";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { Protocol } from "@modelcontextprotocol/sdk/shared/protocol.js";
import {
  LATEST_PROTOCOL_VERSION,
  type Notification,
  type Request,
  type Result,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { describeError, PermanentError, RetryLater } from "../errors.ts";

const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;

/** The two ends of the connection to the host. */
export interface Stdio {
  readonly input: Readable;
  readonly output: Writable;
}

/** Masks secrets in text, and writes to the server's log. */
export interface Logger {
  redact(text: string): string;
  log(line: string): void;
}

type Params = Record<string, unknown>;
type Handler = (params: unknown, signal: AbortSignal) => unknown;

// The SDK's own Server fixes its instructions before it knows the host, and loads a JSON Schema compiler.
class Peer extends Protocol<Request, Notification, Result> {
  protected assertCapabilityForMethod(): void {}
  protected assertNotificationCapability(): void {}
  protected assertRequestHandlerCapability(): void {}
  protected assertTaskCapability(): void {}
  protected assertTaskHandlerCapability(): void {}
}

/** JSON-RPC with the host, for as long as the input lasts. */
export class Connection {
  readonly #peer = new Peer();
  readonly #handlers = new Map<string, Handler>();
  readonly #ended = new AbortController();
  readonly #logger: Logger;

  constructor(logger: Logger) {
    this.#logger = logger;
    this.#peer.onclose = () => this.#ended.abort(new Error("The host has closed the connection."));
    this.#peer.onerror = (error) => logger.log(`Bad message from the host: ${error.message.slice(0, 200)}`);
    this.#peer.fallbackRequestHandler = ({ method, params }, { signal }) =>
      this.#answer(method, params, signal);
    this.#peer.fallbackNotificationHandler = async ({ method, params }) => {
      try {
        await this.#handlers.get(method)?.(params ?? {}, this.signal);
      } catch (error) {
        logger.log(`${method}: ${describeError(error)}`);
      }
    };
  }

  /** Aborts when the host has gone. */
  get signal(): AbortSignal {
    return this.#ended.signal;
  }

  /** Handles a request or a notification. What `handle` returns is the result of a request. */
  on<T>(method: string, schema: z.ZodType<T>, handle: (params: T, signal: AbortSignal) => unknown): void {
    this.#handlers.set(method, (params, signal) => {
      const parsed = schema.safeParse(params);
      if (!parsed.success) throw new PermanentError(z.prettifyError(parsed.error));
      return handle(parsed.data, signal);
    });
  }

  async open({ input, output }: Stdio): Promise<void> {
    // The SDK's transport does not notice that either end has closed.
    const close = (): void => void this.#peer.close();
    input.once("end", close).once("close", close);
    output.on("error", close);
    await this.#peer.connect(new StdioServerTransport(input, output, { maxBufferSize: MAX_MESSAGE_BYTES }));
  }

  notify(method: string, params: Params): Promise<void> {
    return this.#peer.notification({ method, params });
  }

  async request<T>(method: string, params: Params, result: z.ZodType<T>): Promise<T> {
    return result.parse(await this.#peer.request({ method, params }, z.unknown()));
  }

  async #answer(method: string, params: unknown, signal: AbortSignal): Promise<Result> {
    const handle = this.#handlers.get(method);
    if (!handle) throw new RpcError(RPC_CODE.methodNotFound, `Method not found: ${method}`);
    try {
      return ((await handle(params ?? {}, signal)) as Result | undefined) ?? {};
    } catch (error) {
      throw wireError(error, this.#logger.redact(describeError(error)));
    }
  }
}

function wireError(error: unknown, message: string): RpcError {
  if (error instanceof PermanentError)
    return new RpcError(RPC_CODE.invalidParams, message, { permanent: true });
  const data = error instanceof RetryLater ? { retry_after_ms: Math.ceil(error.afterMs) } : undefined;
  return new RpcError(RPC_CODE.internal, message, data);
}

/** The MCP revision in which to answer a host that asked for `wanted`. */
export function agreeOnVersion(wanted: string): string {
  return SUPPORTED_PROTOCOL_VERSIONS.includes(wanted) ? wanted : LATEST_PROTOCOL_VERSION;
}
