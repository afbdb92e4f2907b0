import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import type { Api } from "@hooman/daemon";
import { Access } from "./access.ts";
import type { Backend } from "./api-routes.ts";
import { createApp } from "./app.ts";
import { CHAT_SESSION } from "./offered.ts";

const RECONNECT_MS = 1000;

export interface ConsoleOptions extends Backend {
  /** The folder of the built pages. */
  readonly pages: string;
  /** On the loopback address. By default, any free one. */
  readonly port?: number;
  /** Where a tunnel or a proxy shows it, if that is under another name or port. */
  readonly origin?: URL;
  /** An address has been used. `next` signs one more browser in. */
  onSignIn(next: string): void;
}

export interface RunningConsole {
  /** It holds the one-time secret. */
  readonly address: string;
  readonly port: number;
  close(): Promise<void>;
}

/** Serves the console. It outlives the daemon's restarts, and needs none to start. */
export async function serveConsole(options: ConsoleOptions): Promise<RunningConsole> {
  const server = createServer().listen(options.port ?? 0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  const loopback = new URL(`http://127.0.0.1:${port}`);
  const { origin = loopback } = options;
  const access = new Access();
  const address = (): string => `${origin.origin}/?secret=${access.secret}`;
  const origins = [origin, loopback, new URL(`http://localhost:${port}`)];
  const app = createApp({ ...options, access, port, origins, onSignIn: () => options.onSignIn(address()) });
  server.on("request", getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  const closing = new AbortController();
  const attending = attendChat(options.api, closing.signal);
  return {
    address: address(),
    port,
    async close() {
      closing.abort();
      server.close().closeAllConnections();
      await attending;
    },
  };
}

/** The daemon refuses a local chat's requests once nobody listens. They must outlast a change of page. */
async function attendChat(api: Api, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      for await (const _ of await api.stream("local.listen", { session: CHAT_SESSION }, signal));
    } catch {
      // The daemon is away, which the page finds out and says.
    }
    await sleep(RECONNECT_MS, undefined, { signal }).catch(() => {});
  }
}
