import { hasCode, messageOf } from "@hooman/core";
import type { Api } from "@hooman/daemon";
import type { Finding } from "@hooman/daemon/checks";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { auditAsCsv } from "./audit-export.ts";
import { OFFERED } from "./offered.ts";

/** The daemon's socket takes 32 MiB. */
const MAX_BODY_BYTES = 30 * 1024 * 1024;

export interface Backend {
  readonly api: Api;
  /** `doctor`'s findings. They matter most while the daemon is away, so they do not come through it. */
  diagnose(): Promise<Finding[]>;
}

/** What the page calls. Every route is a POST, so that the browser always says which origin asks. */
export function apiRoutes({ api, diagnose }: Backend): Hono {
  const routes = new Hono();
  routes.use(
    bodyLimit({
      maxSize: MAX_BODY_BYTES,
      onError: (c) => c.json({ message: "That is too large to send." }, 413),
    }),
  );
  routes.onError((error, c) => c.json({ message: messageOf(error) }, statusOf(error)));

  for (const name of OFFERED)
    routes.post(`/call/${name}`, async (c) =>
      c.json({ value: await api.call(name, await c.req.json(), c.req.raw.signal) }),
    );

  routes.post("/doctor", async (c) => c.json(await diagnose()));

  routes.post("/watch", async (c) => {
    const { follow } = await c.req.json<{ follow?: string }>();
    const snapshots = await api.stream("dashboard.watch", { follow }, c.req.raw.signal);
    return streamed(asLines(snapshots), "application/x-ndjson");
  });

  routes.post("/audit.csv", async (c) => streamed(auditAsCsv(api, await c.req.json()), "text/csv"));
  return routes;
}

function statusOf(error: Error): 400 | 404 | 500 | 503 {
  if (hasCode(error, "not_running")) return 503;
  if (hasCode(error, "not_found")) return 404;
  return hasCode(error, "invalid_input") || error instanceof SyntaxError ? 400 : 500;
}

async function* asLines(items: AsyncIterable<unknown>): AsyncGenerator<string> {
  for await (const item of items) yield `${JSON.stringify(item)}\n`;
}

function streamed(texts: AsyncIterable<string>, type: string): Response {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    for await (const text of texts) yield Buffer.from(text);
  }
  // Given the generator itself, Node 24 throws out of reach when the browser leaves.
  return new Response(ReadableStream.from(bytes()), { headers: { "content-type": type } });
}
