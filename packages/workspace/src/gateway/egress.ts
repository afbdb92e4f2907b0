import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { networkInterfaces } from "node:os";
import { HoomanError } from "@hooman/core";
import { openConnection, proxyFor } from "@hooman/network";
import { type Destination, isListed, literalAddress, mayConnect } from "./addresses.ts";

export interface EgressRules {
  /** What is reached without asking. */
  readonly hosts: readonly string[];
  /** The host's environment, for its proxy variables. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Decides a host that is not listed. */
  permit(destination: Destination, signal: AbortSignal): Promise<boolean>;
}

/**
 * Connects on a sandbox's behalf, if it may go there.
 * @throws an error with the code `refused` if it may not.
 */
export async function connectOut(
  { hosts, env, permit }: EgressRules,
  destination: Destination,
  signal: AbortSignal,
): Promise<Socket> {
  const { host, port } = destination;
  const own = Object.values(networkInterfaces()).flatMap((list = []) => list.map(({ address }) => address));
  function checkAddress(address: string): void {
    if (mayConnect(hosts, destination, address, own)) return;
    throw new HoomanError(
      "refused",
      `${host} is a local or private address. An operator can list it in sandbox.hosts.`,
    );
  }

  const literal = literalAddress(host);
  if (literal) checkAddress(literal);
  // Asked before the name is looked up, since a DNS query can carry data out as well.
  if (!isListed(hosts, destination) && !(await permit(destination, signal)))
    throw new HoomanError("refused", `The sandbox may not reach ${host}: that was not approved.`);

  const secure = port !== 80;
  const viaProxy = proxyFor({ host, port, secure }, env) !== undefined;
  const found = await lookup(host, { all: true }).catch((error: unknown) => {
    // Behind a proxy, this machine often has no DNS for the outside.
    if (viaProxy) return [];
    throw error;
  });
  for (const { address } of found) checkAddress(address);
  if (viaProxy) return openConnection({ host, port, secure }, env);
  // Only the addresses that were checked: a second look-up could give others.
  const socket = connect({
    host,
    port,
    autoSelectFamily: true,
    lookup: (_host, _options, done) => done(null, found),
  });
  await once(socket, "connect");
  return socket;
}
