import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { networkInterfaces } from "node:os";
import { HoomanError } from "@hooman/core";
import { proxyFor } from "../proxy-variables.ts";
import { ATTEMPT_MS, openConnection } from "../tunnel.ts";
import { type Destination, isListed, literalAddress, mayConnect } from "./addresses.ts";

export interface EgressRules {
  /** What is reached without asking. */
  readonly hosts: readonly string[];
  /** The host's environment, for its proxy variables. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Decides a host that is not listed. */
  permit(destination: Destination, signal: AbortSignal): Promise<boolean>;
  /** How to allow a private address, for the error that refuses one. By default it names `sandbox.hosts`. */
  readonly privateHint?: string;
}

/**
 * Connects on an agent's behalf, if it may go there.
 * @throws an error with the code `refused` if it may not.
 */
export async function connectOut(
  { hosts, env, permit, privateHint = "An operator can list it in sandbox.hosts." }: EgressRules,
  destination: Destination & { readonly secure?: boolean },
  signal: AbortSignal,
): Promise<Socket> {
  const { host, port, secure = port !== 80 } = destination;
  const own = Object.values(networkInterfaces()).flatMap((list = []) => list.map(({ address }) => address));
  function checkAddress(address: string): void {
    if (mayConnect(hosts, destination, address, own)) return;
    throw new HoomanError("refused", `${host} is a local or private address. ${privateHint}`);
  }

  const literal = literalAddress(host);
  if (literal) checkAddress(literal);
  // Asked before the name is looked up, since a DNS query can carry data out as well.
  if (!isListed(hosts, destination) && !(await permit(destination, signal)))
    throw new HoomanError("refused", `The sandbox may not reach ${host}: that was not approved.`);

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
    autoSelectFamilyAttemptTimeout: ATTEMPT_MS,
    lookup: (_host, _options, done) => done(null, found),
  });
  await once(socket, "connect", { signal }).catch((error: unknown) => {
    socket.destroy();
    throw error;
  });
  return socket;
}
