// Which hosts an agent or its sandbox may reach. Nothing here touches the network.
import { isIP } from "node:net";
import { matchesPattern } from "@hooman/core";
import ipaddr from "ipaddr.js";

export interface Destination {
  /** A lower-case name without a final dot, or an IP address without brackets. */
  readonly host: string;
  readonly port: number;
}

/** Reads `host:port`. Every spelling of an address, such as `0x7f.1`, comes out in its usual form. */
export function parseDestination(authority: string, defaultPort: number): Destination | undefined {
  const url = URL.parse(`http://${authority}`);
  if (!url || /[/\\?#@]/.test(authority)) return undefined;
  // A URL forgets a port that is the default of its scheme.
  const port = Number(/:(\d+)$/.exec(authority)?.[1] ?? defaultPort);
  return { host: url.hostname.replace(/^\[|\]$|\.$/g, ""), port };
}

/** Whether an entry of `hosts` covers the destination. One without a port covers every port. */
export function isListed(hosts: readonly string[], { host, port }: Destination): boolean {
  return hosts.some((entry) => {
    const listed = parseDestination(entry, port);
    return listed?.port === port && matchesPattern(listed.host, host);
  });
}

/**
 * Whether `address`, which the destination's name resolved to, may be connected to. A loopback, private or
 * link-local one, or one of this machine's `own`, needs an entry that names it or its host without a `*`.
 */
export function mayConnect(
  hosts: readonly string[],
  destination: Destination,
  address: string,
  own: readonly string[],
): boolean {
  const parsed = ipaddr.process(address);
  const isOwn = own.some((other) => ipaddr.process(other).toString() === parsed.toString());
  if (parsed.range() === "unicast" && !isOwn && !isIpv4Compatible(parsed)) return true;
  const exact = hosts.filter((entry) => !entry.includes("*"));
  return isListed(exact, destination) || isListed(exact, { ...destination, host: parsed.toString() });
}

/** The address that a host stands for without DNS, if there is one. */
export function literalAddress(host: string): string | undefined {
  if (isIP(host)) return host;
  return host === "localhost" || host.endsWith(".localhost") ? "127.0.0.1" : undefined;
}

/** The entries of `hosts` that are on this machine's loopback. Port 0 stands for every port. */
export function loopbackEntries(hosts: readonly string[]): Destination[] {
  return hosts
    .flatMap((entry) => parseDestination(entry, 0) ?? [])
    .filter(({ host }) => ipaddr.process(literalAddress(host) ?? "0.0.0.0").range() === "loopback");
}

/** The retired form `::a.b.c.d`, which ipaddr.js takes for an ordinary address. */
function isIpv4Compatible(address: ipaddr.IPv4 | ipaddr.IPv6): boolean {
  return address instanceof ipaddr.IPv6 && address.parts.slice(0, 6).every((part) => part === 0);
}
