import type { ClientRequest, IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";

/** These describe one connection, and a proxy does not pass them on. */
const HOP_BY_HOP = /^(connection|keep-alive|proxy-\w+|te|trailer|upgrade|host|expect)$/;

export function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));
}

/** Streams a request's body upstream, and gives the answer. If the client leaves, the upstream request ends. */
export function send(
  request: IncomingMessage,
  response: ServerResponse,
  upstream: ClientRequest,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    response.on("close", () => response.writableFinished || upstream.destroy());
    request.pipe(upstream.on("response", resolve).on("error", reject));
  });
}

/** Streams an answer back as it comes. */
export function reply(answer: IncomingMessage, response: ServerResponse): Promise<void> {
  response.writeHead(answer.statusCode ?? 502, endToEnd(answer.headers)).flushHeaders();
  return pipeline(answer, response);
}
