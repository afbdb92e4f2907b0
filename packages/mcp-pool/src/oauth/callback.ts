import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export interface Callback {
  url: string;
  /** The parameters of the first redirect that carries our `state`. */
  received: Promise<URLSearchParams>;
  /** Takes a redirect's address by hand. Returns whether it belongs to this login. */
  accept(address: string): boolean;
  close(): void;
}

/** Listens on loopback for the browser to come back from the authorization server. */
export async function listenForCallback(state: string, port = 0, isOptional = false): Promise<Callback> {
  const { promise: received, resolve } = Promise.withResolvers<URLSearchParams>();

  function accept(address: string): boolean {
    const params = URL.parse(address.trim(), "http://localhost")?.searchParams;
    if (params?.get("state") !== state) return false;
    resolve(params);
    return true;
  }

  const server = createServer((request, response) => {
    const isOurs = accept(request.url ?? "");
    response.writeHead(isOurs ? 200 : 400, { "content-type": "text/plain", connection: "close" });
    response.end(isOurs ? "You can close this tab and return to Hooman." : "This is not the current login.");
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: NodeJS.ErrnoException) => {
    if (isOptional && port !== 0) return;
    throw new Error(`port ${port} is not free (${error.code}); free it or change "oauth.callbackPort"`);
  });

  return {
    url: `http://localhost:${port || (server.address() as AddressInfo).port}/callback`,
    received,
    accept,
    close(): void {
      server.close();
      server.closeAllConnections();
    },
  };
}
