import { once } from "node:events";
import { connect, isIPv6, type Socket } from "node:net";
import { unescape as decode } from "node:querystring";
import { HoomanError, messageOf } from "@hooman/core";
import { type Destination, type Environment, type ProxyServer, proxyFor } from "./proxy-variables.ts";

/**
 * How long each of a host's addresses gets before the next is tried. Node's 250 ms is less than one round trip
 * on a slow link (nodejs/node#54359). This also covers two lost packets, which TCP resends after 1 s and 3 s.
 */
export const ATTEMPT_MS = 3500;
export const CONNECT_MS = 30_000;
const SOCKS_PORT = 1080;

/**
 * A TCP connection to `destination`, through the proxy that `env` names for it, if any.
 *
 * @throws {HoomanError} `proxy_failed` if that proxy cannot be used. It is never bypassed.
 */
export async function openConnection(destination: Destination, env: Environment): Promise<Socket> {
  const proxy = proxyFor(destination, env);
  return proxy ? openTunnel(proxy, destination) : dial(destination.host, destination.port);
}

export async function openTunnel({ variable, url }: ProxyServer, destination: Destination): Promise<Socket> {
  try {
    return await (url.protocol.startsWith("socks") ? viaSocks : viaHttp)(url, destination);
  } catch (error) {
    // The cause is left off, because that of a SOCKS proxy holds the password.
    const reason = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new HoomanError(
      "proxy_failed",
      `the proxy ${url.host} did not connect to ${destination.host} (${reason}). Check ${variable}, or add that host to NO_PROXY`,
    );
  }
}

/** An address as `node:net` takes it. */
export function withoutBrackets(hostname: string): string {
  return hostname.replace(/^\[|\]$/g, "");
}

async function dial(host: string, port: number): Promise<Socket> {
  const socket = connect({ host, port, autoSelectFamilyAttemptTimeout: ATTEMPT_MS });
  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(CONNECT_MS) });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

async function viaHttp(proxy: URL, { host, port }: Destination): Promise<Socket> {
  const { request } = await (proxy.protocol === "https:" ? import("node:https") : import("node:http"));
  const authority = `${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const login = Buffer.from(`${decode(proxy.username)}:${decode(proxy.password)}`).toString("base64");
  const hostname = withoutBrackets(proxy.hostname);
  const options = {
    method: "CONNECT",
    path: authority,
    headers: { host: authority, ...(proxy.username && { "proxy-authorization": `Basic ${login}` }) },
    // Node would otherwise expect the certificate of the Host header, which names the destination.
    servername: /[a-z]/.test(hostname) && !isIPv6(hostname) ? hostname : "",
    agent: false,
    autoSelectFamilyAttemptTimeout: ATTEMPT_MS,
  };
  const asking = request(proxy.origin, options).end();
  const timer = setTimeout(() => asking.destroy(new Error("it gave no answer")), CONNECT_MS);
  const [response, socket, head] = await once(asking, "connect").finally(() => clearTimeout(timer));
  if (response.statusCode >= 300) {
    socket.destroy();
    const hint = response.statusCode === 407 ? ", so it wants a user and a password in its address" : "";
    throw new Error(`it answered HTTP ${response.statusCode}${hint}`);
  }
  socket.unshift(head);
  return socket;
}

/** The proxy looks the name up, also without the `h` of `socks5h`: behind one, local DNS often cannot. */
async function viaSocks(proxy: URL, { host, port }: Destination): Promise<Socket> {
  const { SocksClient } = (await import("socks")).default;
  const server = { host: withoutBrackets(proxy.hostname), port: Number(proxy.port) || SOCKS_PORT };
  const { socket } = await SocksClient.createConnection({
    command: "connect",
    destination: { host, port },
    proxy: {
      ...server,
      type: proxy.protocol.startsWith("socks4") ? 4 : 5,
      userId: decode(proxy.username),
      password: decode(proxy.password),
    },
    existing_socket: await dial(server.host, server.port),
    timeout: CONNECT_MS,
  });
  return socket;
}
