import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export interface Callback {
  url: string;
  close(): void;
}

/**
 * Listens on loopback for the browser to come back from the authorization server. `accept` says whether an
 * address belongs to a login. With `isOptional`, a given port may be taken already.
 */
export async function listenForCallback(
  accept: (address: string) => boolean | Promise<boolean>,
  port = 0,
  isOptional = false,
): Promise<Callback> {
  const server = createServer(async (request, response) => {
    const isOurs = await accept(request.url ?? "");
    response.writeHead(isOurs ? 200 : 400, { "content-type": "text/plain", connection: "close" });
    response.end(isOurs ? "You can close this tab and return to Hooman." : "This is not the current login.");
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: NodeJS.ErrnoException) => {
    if (isOptional && port !== 0) return;
    throw new Error(`port ${port} is not free (${error.code}); free it or change "oauth.callbackPort"`);
  });

  return {
    url: `http://localhost:${port || (server.address() as AddressInfo).port}/callback`,
    close(): void {
      server.close();
      server.closeAllConnections();
    },
  };
}

export function parametersOf(address: string): URLSearchParams {
  return URL.parse(address.trim(), "http://localhost")?.searchParams ?? new URLSearchParams();
}
