import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { partsOf, type Status, sparingly } from "@hooman/dashboard/model";
import { prometheusContentType } from "prom-client";
import type { Parts } from "../wiring/parts.ts";
import { collectMetrics } from "./metrics.ts";

/** Any port, since a tunnel may bring the request from another. A web page cannot have one of these names. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;

export interface Monitoring {
  readonly url: string;
  close(): void;
}

type Answer = [code: number, body: string, type?: string];

/** Serves `/healthz` and `/metrics` to whoever can reach `host`. There is no login, so they hold no text. */
export async function serveMonitoring(
  { port, host = "127.0.0.1" }: { readonly port: number; readonly host?: string | undefined },
  parts: Parts,
  read: () => Promise<Status>,
): Promise<Monitoring> {
  const status = sparingly(read);
  const metrics = collectMetrics(parts);
  const address = isIPv6(host) ? `[${host}]` : host;
  // Beyond loopback, probes and scrapes come under names that only the network knows.
  const isLocal = LOOPBACK_HOST.test(address);

  async function answer({ method, url = "", headers }: IncomingMessage): Promise<Answer> {
    if (isLocal && !LOOPBACK_HOST.test(headers.host ?? ""))
      return [403, "Use the host name 127.0.0.1 or localhost.\n"];
    if (method !== "GET" && method !== "HEAD") return [405, "Use GET.\n"];
    const [path] = url.split("?");
    if (path === "/metrics") return [200, await metrics(await status()), prometheusContentType];
    return path === "/healthz" ? health(await status()) : [404, "There are /healthz and /metrics.\n"];
  }

  const server = createServer(async (request, response) => {
    const [code, body, type = "text/plain; charset=utf-8"] = await answer(request).catch(
      (): Answer => [500, "The daemon's status could not be read. See `hooman status`.\n"],
    );
    response
      .writeHead(code, { "content-type": type, "cache-control": "no-store", allow: "GET, HEAD" })
      .end(body);
  });
  await once(server.listen(port, host), "listening").catch((cause: NodeJS.ErrnoException) => {
    throw new Error(
      `Cannot serve the metrics on ${address}:${port} (${cause.code}). Choose another daemon.metrics.${cause.code === "EADDRINUSE" || cause.code === "EACCES" ? "port" : "host"}.`,
      { cause },
    );
  });
  // A connection that cannot be accepted, for want of file descriptors, fails for its client alone.
  server.on("error", () => {});
  return {
    url: `http://${address}:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Only a failing store fails the check. The daemon restarts its own parts, and keeps their messages meanwhile. */
function health(status: Status): Answer {
  const unwell = partsOf(status)
    .filter(({ level }) => level !== "good")
    .map(({ kind, name, state }) => ({ kind, name, state }));
  const failing = status.storeError !== undefined;
  const verdict = failing ? "failing" : unwell.length > 0 ? "degraded" : "ok";
  return [failing ? 503 : 200, `${JSON.stringify({ status: verdict, unwell })}\n`, "application/json"];
}
