import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { isRecord, RPC_CODE, RpcError } from "@hooman/core";
import { MAX_LINE_BYTES } from "@hooman/subprocess";
import { encodeError, TOO_LARGE } from "../protocol/json-rpc.ts";
import type { Entry } from "./entry.ts";
import { HttpResponder } from "./http-responder.ts";
import { decode } from "./session.ts";

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const BEARER = /^bearer +(\S+)$/i;
const SESSION_HEADER = "mcp-session-id";
const PATH = "/mcp";

/** MCP's streamable HTTP transport on the loopback interface. */
export class HttpEndpoint {
  readonly #server: Server;
  readonly #entryOf: (token: string) => Entry | undefined;
  readonly #heartbeatMs: number;

  constructor(entryOf: (token: string) => Entry | undefined, heartbeatMs: number) {
    this.#entryOf = entryOf;
    this.#heartbeatMs = heartbeatMs;
    // Importing node:http makes Node 24 read its lazy exports, which loads undici, TLS and HTTP/2.
    const { createServer } = process.getBuiltinModule("node:http");
    // Closing an idle connection races with the agent's next call, which it would not dare to repeat.
    this.#server = createServer({ keepAliveTimeout: 0 }, (request, response) =>
      this.#serve(request, response),
    );
  }

  /** Resolves to the endpoint's URL. */
  async listen(port: number): Promise<string> {
    await once(this.#server.listen(port, "127.0.0.1"), "listening");
    // A connection that cannot be accepted, for want of file descriptors, fails for its client alone.
    this.#server.on("error", () => {});
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${PATH}`;
  }

  async close(): Promise<void> {
    const closed = once(this.#server.close(), "close");
    this.#server.closeAllConnections();
    await closed;
  }

  #serve(request: IncomingMessage, response: ServerResponse): void {
    const { host = "", origin, authorization = "" } = request.headers;
    const entry = this.#entryOf(BEARER.exec(authorization)?.[1] ?? "");
    // A web page can reach loopback, also by pointing a name of its own there.
    if (!LOOPBACK_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`)) {
      refuse(response, 403, "Only programs on this machine may call: the Host or Origin header is foreign.");
    } else if (request.url !== PATH) {
      refuse(response, 404, `The endpoint is ${PATH}.`);
    } else if (entry === undefined) {
      refuse(response, 401, "The bearer token is missing, wrong or closed.");
    } else if (request.method === "POST") {
      readBody(request, response, (body) => this.#post(entry, body, request, response));
    } else if (request.method === "GET") {
      const stream = new HttpResponder(response);
      // Node's fetch ends a response that has been silent for five minutes.
      const heartbeat = setInterval(() => stream.keepAlive(), this.#heartbeatMs * 3);
      response.on("close", () => clearInterval(heartbeat));
      stream.keepAlive();
      entry.session(sessionId(request)).attach(stream);
    } else if (request.method === "DELETE") {
      entry.endSession(sessionId(request));
      response.end();
    } else {
      refuse(response.setHeader("allow", "GET, POST, DELETE"), 405, "Use GET, POST or DELETE.");
    }
  }

  #post(entry: Entry, body: string, request: IncomingMessage, response: ServerResponse): void {
    if (this.#entryOf(entry.token) === undefined) {
      refuse(response, 401, "The bearer token was closed while the request arrived.");
      return;
    }
    const responder = new HttpResponder(response);
    const message = decode(body, responder);
    if (message === undefined) return;
    let id = sessionId(request);
    if (isRecord(message) && message.method === "initialize") {
      id = randomUUID();
      response.setHeader(SESSION_HEADER, id);
    }
    entry.session(id).receive(message, responder);
  }
}

function sessionId(request: IncomingMessage): string | undefined {
  return request.headers[SESSION_HEADER]?.toString();
}

function readBody(request: IncomingMessage, response: ServerResponse, onBody: (body: string) => void): void {
  const chunks: Buffer[] = [];
  let size = 0;
  const finish = (): void => onBody(Buffer.concat(chunks, size).toString());
  const collect = (chunk: Buffer): void => {
    size += chunk.length;
    chunks.push(chunk);
    if (size <= MAX_LINE_BYTES && !(Number(request.headers["content-length"]) > MAX_LINE_BYTES)) return;
    // The rest is read and dropped, because a client that is still writing would miss the answer.
    request.off("data", collect).off("end", finish).resume();
    refuse(response, 413, TOO_LARGE);
  };
  request.on("data", collect).on("end", finish);
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  new HttpResponder(response).end(encodeError(null, new RpcError(RPC_CODE.invalidRequest, reason)), status);
}
