import http, { type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import https from "node:https";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { connect as connectTls } from "node:tls";
import { HoomanError, type ModelEndpoint, Redactor } from "@hooman/core";
import { openConnection } from "@hooman/network";
import type { EgressRules } from "@hooman/network/egress";
import { endToEnd, reply, send } from "./forward.ts";

/** What the inside has for a key. It is good for nothing else. */
export const STAND_IN_KEY = "hooman-sandbox-stand-in";

const KEY_HEADERS = ["authorization", "x-api-key", "x-goog-api-key", "api-key"];
/** A vendor's key also opens its files, batches and stored answers, which may be other people's. */
const PATHS: Readonly<Record<string, RegExp>> = {
  GET: /^(\/v\d\w*)?\/models(\/[\w.:-]+)?$/,
  POST: /^(\/v\d\w*)?\/(messages(\/count_tokens)?|responses(\/compact)?|(chat\/)?completions|embeddings|models\/[\w.-]+:((stream)?[gG]enerateContent|countTokens|embedContent))$/,
};

/** One model API, as a sandbox may use it: the real key is added here, and never goes inside. */
export class ModelRoute {
  readonly #endpoint: ModelEndpoint;
  readonly #base: URL;
  readonly #client: typeof http | typeof https;
  readonly #agent: http.Agent;

  constructor(endpoint: ModelEndpoint, env: EgressRules["env"]) {
    this.#endpoint = endpoint;
    this.#base = new URL(endpoint.url);
    const secure = this.#base.protocol === "https:";
    this.#client = secure ? https : http;
    this.#agent = new this.#client.Agent({ keepAlive: true });
    this.#agent.createConnection = (options, done) => {
      const { host, port, servername } = options as https.RequestOptions & { host: string };
      openConnection({ host, port: Number(port), secure }, env).then(
        (socket) => done?.(null, secure ? connectTls({ socket, host, servername }) : socket),
        (error: Error) => done?.(error, undefined as unknown as Duplex),
      );
      return undefined;
    };
  }

  /** `path` is what follows the route's own prefix. */
  async serve(
    request: IncomingMessage,
    response: ServerResponse,
    path: string,
    query: URLSearchParams,
  ): Promise<void> {
    const { method = "GET" } = request;
    if (!PATHS[method]?.test(path))
      throw new HoomanError(
        "refused",
        `The sandbox may only ask the model for answers, not ${method} ${path}.`,
      );
    const { key = "", headers: extra = {} } = this.#endpoint;
    const url = new URL(this.#base);
    url.pathname = url.pathname.replace(/\/$/, "") + path;
    for (const [name, value] of query) url.searchParams.append(name, name === "key" ? key : value);
    // Uncompressed, so that an error can be searched for the key.
    const headers: IncomingHttpHeaders = {
      ...endToEnd(request.headers),
      ...extra,
      "accept-encoding": "identity",
    };
    for (const name of KEY_HEADERS) {
      if (!headers[name]?.includes(STAND_IN_KEY)) continue;
      if (key) headers[name] = name === "authorization" ? `Bearer ${key}` : key;
      else delete headers[name];
    }

    const answer = await send(
      request,
      response,
      this.#client.request(url, { method, headers, agent: this.#agent }),
    );
    const { statusCode = 502 } = answer;
    if (statusCode < 300) return reply(answer, response);
    // Some servers quote the key that they refuse, and a redirect may repeat the query.
    const redactor = new Redactor([key, ...Object.values(extra), ...this.#base.searchParams.values()]);
    const { "content-length": _length, location: _location, ...rest } = endToEnd(answer.headers);
    const body = redactor.hide(await text(answer));
    response.writeHead(statusCode, JSON.parse(redactor.hideInJson(JSON.stringify(rest)))).end(body);
  }

  close(): void {
    this.#agent.destroy();
  }
}
