import { BlockList, isIP } from "node:net";
import { HoomanError } from "@hooman/core";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where a connection is to go. An IPv6 address has no brackets. */
export interface Destination {
  readonly host: string;
  readonly port: number;
  /** Whether `HTTPS_PROXY` is meant for it. */
  readonly secure: boolean;
}

export interface ProxyServer {
  /** The variable that names it, for errors. */
  readonly variable: string;
  readonly url: URL;
}

const LOOPBACK = "localhost,127.0.0.0/8,::1,0.0.0.0";
const PROTOCOLS = /^(https?|socks(4a?|5h?)?):$/;

/** Whether any proxy variable is set. */
export function hasProxy(env: Environment): boolean {
  return firstSet(env, "https_proxy", "all_proxy", "http_proxy") !== undefined;
}

/**
 * The proxy for `destination`, or nothing if it is reached directly, as loopback always is.
 *
 * @throws {HoomanError} `proxy_failed` if the variable names no proxy that can be used.
 */
export function proxyFor(destination: Destination, env: Environment): ProxyServer | undefined {
  const names = destination.secure ? ["https_proxy", "all_proxy", "http_proxy"] : ["http_proxy", "all_proxy"];
  const found = firstSet(env, ...names);
  const exceptions = `${LOOPBACK},${firstSet(env, "no_proxy")?.value ?? ""}`.toLowerCase().split(/[\s,]+/);
  if (!found || exceptions.some((exception) => covers(exception, destination))) return undefined;
  const { variable, value } = found;
  const url = URL.parse(value.includes("://") ? value : `http://${value}`);
  if (url?.hostname && PROTOCOLS.test(url.protocol)) return { variable, url };
  // The value is left out, because it may hold a password.
  throw new HoomanError(
    "proxy_failed",
    `${variable} is not the address of a proxy. Write it as http://host:port, https://host:port or socks5://host:port, with any password percent-encoded`,
  );
}

/** The lower-case name wins, as in curl. */
function firstSet(env: Environment, ...names: string[]): { variable: string; value: string } | undefined {
  for (const variable of names.flatMap((name) => [name, name.toUpperCase()])) {
    const value = env[variable]?.trim();
    if (value) return { variable, value };
  }
  return undefined;
}

/** An entry of `NO_PROXY` is `*`, a domain, an address or a range of addresses. All but a range may have a port. */
function covers(exception: string, { host, port }: Destination): boolean {
  const [, bracketed, plain, onlyPort] = /^(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(exception) ?? [];
  if (onlyPort && Number(onlyPort) !== port) return false;
  const name = (bracketed ?? plain ?? exception).replace(/^\*?\./, "");
  const [address = "", bits] = name.split("/");
  if (!isIP(address)) return name === "*" || `.${host.toLowerCase().replace(/\.$/, "")}`.endsWith(`.${name}`);
  const length = isIP(address) === 4 ? 32 : 128;
  const prefix = bits ? Number(bits) : length;
  if (!isIP(host) || !(Number.isInteger(prefix) && prefix >= 0 && prefix <= length)) return false;
  const range = new BlockList();
  range.addSubnet(address, prefix, familyOf(address));
  return range.check(host, familyOf(host));
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 4 ? "ipv4" : "ipv6";
}
