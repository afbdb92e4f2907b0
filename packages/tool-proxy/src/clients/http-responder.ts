import type { ServerResponse } from "node:http";
import type { HttpHeaders } from "../protocol/headers.ts";
import type { Responder } from "./incoming-request.ts";

/** A client that has left this much unread is stuck. Hanging up on it keeps our memory bounded. */
const MAX_UNREAD_BYTES = 64 * 1024 * 1024;

/** Answers with plain JSON, and turns into an event stream only once something must go first. */
export class HttpResponder implements Responder {
  onHangUp: (() => void) | undefined;
  readonly #response: ServerResponse;
  #streaming = false;

  constructor(response: ServerResponse) {
    this.#response = response;
    response.on("close", () => this.onHangUp?.());
  }

  get headers(): HttpHeaders {
    return this.#response.req.headers;
  }

  send(json: string): void {
    this.#write(`event: message\ndata: ${json}\n\n`);
  }

  keepAlive(): void {
    this.#write(": waiting\n\n");
  }

  end(json?: string, status = 200): void {
    const response = this.#response;
    if (this.#streaming) {
      if (json !== undefined) this.send(json);
      response.end();
    } else if (json === undefined) {
      response.statusCode = 202;
      response.end();
    } else {
      const headers = { "content-type": "application/json", "content-length": Buffer.byteLength(json) };
      response.writeHead(status, headers).end(json);
    }
  }

  #write(text: string): void {
    const response = this.#response;
    if (response.writableEnded) return;
    if (!this.#streaming) {
      this.#streaming = true;
      response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-cache" });
    }
    if (response.writableLength > MAX_UNREAD_BYTES) response.destroy();
    else response.write(text);
  }
}
