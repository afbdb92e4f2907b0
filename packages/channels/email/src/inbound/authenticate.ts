import { Resolver } from "node:dns/promises";
import type { DKIMResult, DNSResolver } from "mailauth";
import { dkimVerify } from "mailauth/lib/dkim/verify.js";
import { dmarc } from "mailauth/lib/dmarc/index.js";
import { domainOf, normalizeAddress, normalizeDomain } from "../address.ts";
import { Ignored, Unverified } from "./errors.ts";
import type { Headers } from "./headers.ts";
import { passedAtProvider } from "./provider-verdict.ts";

/** Each may cost a pass over the body, and a look-up. */
const MAX_SIGNATURES = 10;

export interface Authority {
  /** The default is the system's. */
  readonly dnsServers: readonly string[];
  /** The receiving server's name in `Authentication-Results`, if its word is to be taken. */
  readonly serverId?: string;
  /** A signature may last only a day, so it is judged as of the mail's arrival and not of our reading it. */
  readonly arrivedAt: number;
}

/**
 * Checks that the domain of `from` sent this mail, and returns only the fields that it vouches for.
 * Throws {@link Ignored} if it did not, and {@link Unverified} if that cannot be known now.
 */
export async function authenticate(
  source: Buffer,
  headers: Headers,
  from: string,
  { dnsServers, serverId, arrivedAt }: Authority,
): Promise<Headers> {
  if (serverId && passedAtProvider(headers, from, serverId)) return headers;
  const { length } = headers.all("dkim-signature");
  if (length === 0) throw new Ignored("it has no DKIM signature.");
  if (length > MAX_SIGNATURES) throw new Ignored("it has too many DKIM signatures.");
  const domain = domainOf(from);
  const resolver = resolverOn(dnsServers);
  const results = await verify(source, from, resolver, new Date(arrivedAt));
  const own = results.filter((result) => result.status.aligned);
  const vouching: DKIMResult[] = [];
  let unknown = own.some(({ status }) => status.result === "temperror");
  // With `l=`, a signature covers only the start of the body, and anyone can add to it.
  for (const result of own.filter(({ status }) => status.result === "pass" && !status.underSized)) {
    const verdict = await alignment(domain, result.signingDomain ?? "", resolver);
    if (verdict === "aligned") vouching.push(result);
    unknown ||= verdict === "unknown";
  }
  const [fullest] = vouching.sort((a, b) => signedFields(b).length - signedFields(a).length);
  if (fullest) return headers.only(signedFields(fullest));
  if (unknown) throw new Unverified(`DNS does not answer for ${domain}.`);
  throw new Ignored(`no valid DKIM signature of ${domain} covers all of it.`);
}

/** Verifies the signatures of the sender's own organisation. Any other names a DNS server that could stall us. */
async function verify(
  source: Buffer,
  from: string,
  resolver: DNSResolver,
  curTime: Date,
): Promise<DKIMResult[]> {
  const organisation = `.${domainOf(from).split(".").slice(-2).join(".")}`;
  const { headerFrom, results } = await dkimVerify(source, {
    rejectRsaSha1: true,
    curTime,
    resolver: async (name, type) => (name.toLowerCase().endsWith(organisation) ? resolver(name, type) : []),
  });
  // Two parsers have read the field, and alignment went by this one.
  if (headerFrom.length !== 1 || normalizeAddress(headerFrom[0] ?? "") !== from)
    throw new Ignored("its From is ambiguous.");
  return results;
}

/** The domain's DMARC record says which related domains count. Without one, a sibling may be another customer's. */
async function alignment(
  domain: string,
  signer: string,
  resolver: DNSResolver,
): Promise<"aligned" | "foreign" | "unknown"> {
  if (normalizeDomain(signer) === domain) return "aligned";
  const verdict = await dmarc({ headerFrom: domain, dkimDomains: [{ domain: signer }], resolver });
  const result = verdict ? verdict.status.result : "fail";
  if (result === "temperror") return "unknown";
  const isLineal = signer.toLowerCase().endsWith(`.${domain}`) || domain.endsWith(`.${signer.toLowerCase()}`);
  return result === "pass" || (result === "none" && isLineal) ? "aligned" : "foreign";
}

function signedFields({ signingHeaders }: DKIMResult): string[] {
  return signingHeaders?.keys.toLowerCase().split(/:\s*/) ?? [];
}

/** A resolver for one mail. After a time-out it asks no more, so that the mail behind it waits only once. */
function resolverOn(servers: readonly string[]): DNSResolver {
  const resolver = new Resolver({ timeout: 2000, tries: 2 });
  if (servers.length > 0) resolver.setServers(servers);
  let timedOut: unknown;
  return async (name, type) => {
    if (timedOut) throw timedOut;
    return (resolver.resolve(name, type) as Promise<string[][]>).catch((error) => {
      if (error.code === "ETIMEOUT") timedOut = error;
      // mailauth would take a name that cannot exist for a passing failure.
      if (error.code === "EBADNAME") error.code = "ENOTFOUND";
      throw error;
    });
  };
}
