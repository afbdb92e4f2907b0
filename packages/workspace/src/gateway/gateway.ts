import { once, setMaxListeners } from "node:events";
import { closeSync, openSync } from "node:fs";
import { createServer, request as httpRequest, type IncomingMessage, type ServerResponse } from "node:http";
import { basename, dirname } from "node:path";
import type { Duplex } from "node:stream";
import { HoomanError, hasCode, type ModelEndpoint, messageOf } from "@hooman/core";
import {
  connectOut,
  type Destination,
  type EgressRules,
  literalAddress,
  parseDestination,
} from "@hooman/network/egress";
import { endToEnd, reply, send } from "./forward.ts";
import { ModelRoute, STAND_IN_KEY } from "./model.ts";

/** Where the gateway appears on the sandbox's own loopback. It is below the ports that the kernel hands out. */
export const GATEWAY_PORT = 28_417;
export const GATEWAY_URL = `http://127.0.0.1:${GATEWAY_PORT}`;

const TOOLS_PATH = "/mcp";
/** So that one sandbox cannot use up the daemon's file descriptors. */
const MOST_CONNECTIONS = 256;

/** A sandbox's only way out: to its model, to the tool proxy, and as an HTTP proxy to the hosts that it may reach. */
export class Gateway {
  readonly #rules: EgressRules;
  readonly #models = new Map<string, { readonly prefix: string; readonly route: ModelRoute }>();
  readonly #closing = new AbortController();
  readonly #server = createServer({ requestTimeout: 0 });
  #toolProxy: string | undefined;

  constructor(rules: EgressRules) {
    this.#rules = rules;
    setMaxListeners(0, this.#closing.signal);
    this.#server.maxConnections = MOST_CONNECTIONS;
    this.#server.on("request", (request, response) =>
      this.#serve(request, response).catch((error: unknown) => {
        if (response.headersSent) response.destroy();
        else
          response.writeHead(statusFor(error), { "content-type": "text/plain" }).end(`${messageOf(error)}\n`);
      }),
    );
    this.#server.on("connect", (request, client, head) =>
      this.#tunnel(request, client, head).catch((error: unknown) => {
        const words = messageOf(error).replace(/[^ -~]/g, " ");
        // Few clients show the body of a refused CONNECT, so the status line has the reason too.
        client.end(`HTTP/1.1 ${statusFor(error)} ${words}\r\nconnection: close\r\n\r\n${words}\n`);
      }),
    );
  }

  /** Listens on a Unix socket, whose path may be of any length. */
  async listen(path: string): Promise<void> {
    const folder = openSync(dirname(path), "r");
    this.#server.on("close", () => closeSync(folder));
    await once(this.#server.listen(`/proc/self/fd/${folder}/${basename(path)}`), "listening");
    // A connection that cannot be accepted fails for its client alone.
    this.#server.on("error", () => {});
  }

  /** The address and key under which the inside reaches a model. */
  addModel(endpoint: ModelEndpoint): { url: string; key: string } {
    const id = JSON.stringify(endpoint);
    const model = this.#models.get(id) ?? {
      prefix: `/model/${this.#models.size}`,
      route: new ModelRoute(endpoint, this.#rules.env),
    };
    this.#models.set(id, model);
    return { url: GATEWAY_URL + model.prefix, key: STAND_IN_KEY };
  }

  /** The address under which the inside reaches the tool proxy. Each session still needs its own token. */
  addToolProxy(url: string): string {
    this.#toolProxy = url;
    return GATEWAY_URL + TOOLS_PATH;
  }

  close(): void {
    this.#closing.abort();
    this.#server.close().closeAllConnections();
    for (const { route } of this.#models.values()) route.close();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method } = request;
    const url = new URL(request.url ?? "", GATEWAY_URL);
    const headers = endToEnd(request.headers);
    const destination = url.protocol === "http:" ? parseDestination(url.host, 80) : undefined;
    if (!destination) throw new HoomanError("refused", "Use CONNECT for anything but plain HTTP.");
    if (!isGateway(destination)) {
      const socket = await connectOut(this.#rules, destination, this.#untilClosed(response));
      const options = { method, headers: { ...headers, host: url.host }, createConnection: () => socket };
      return reply(await send(request, response, httpRequest(url, options)), response);
    }
    if (url.pathname === TOOLS_PATH && this.#toolProxy) {
      // Not the global agent, which may be set to use a proxy, and times idle streams out.
      const upstream = httpRequest(this.#toolProxy, { method, headers, agent: false });
      return reply(await send(request, response, upstream), response);
    }
    const model = [...this.#models.values()].find(({ prefix }) => url.pathname.startsWith(`${prefix}/`));
    if (!model) throw new HoomanError("refused", "The gateway has nothing at this address.");
    return model.route.serve(request, response, url.pathname.slice(model.prefix.length), url.searchParams);
  }

  async #tunnel(request: IncomingMessage, client: Duplex, head: Buffer): Promise<void> {
    const established = "HTTP/1.1 200 Connection established\r\n\r\n";
    // "close" follows an error.
    client.on("error", () => {}).unshift(head);
    const destination = parseDestination(request.url ?? "", 443);
    if (!destination) throw new HoomanError("refused", "That is not a host and a port.");
    if (isGateway(destination)) {
      // Some clients send every request through a tunnel, whatever NO_PROXY says.
      client.write(established);
      return void this.#server.emit("connection", client);
    }
    const over = this.#untilClosed(client);
    const upstream = await connectOut(this.#rules, destination, over);
    const hangUp = (): void => {
      upstream.destroy();
      client.destroy();
    };
    if (over.aborted) return hangUp();
    over.addEventListener("abort", hangUp);
    client.write(established);
    client.pipe(upstream.on("error", hangUp)).pipe(client);
  }

  #untilClosed(stream: Duplex | ServerResponse): AbortSignal {
    const closed = new AbortController();
    const abort = (): void => closed.abort();
    this.#closing.signal.addEventListener("abort", abort, { signal: closed.signal });
    stream.on("close", abort);
    return closed.signal;
  }
}

function isGateway({ host, port }: Destination): boolean {
  return port === GATEWAY_PORT && literalAddress(host) === "127.0.0.1";
}

function statusFor(error: unknown): number {
  return hasCode(error, "refused") ? 403 : 502;
}
