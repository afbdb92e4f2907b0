import { domainToASCII } from "node:url";

/** Only ASCII, in which no two people's addresses become one in lower case, and nothing that needs quoting. */
const LOCAL_PART = /^[\w.!#$%&'+/=?^`{|}~-]{1,64}$/;
const DOMAIN = /^(?=.{1,253}$)[a-z\d-]+(\.[a-z\d-]+)*$/;

/** An address as a person's id: in lower case, with its domain in ASCII. Nothing, if it is not a plain address. */
export function normalizeAddress(text: string): string | undefined {
  const [local = "", name = "", ...rest] = text.split("@");
  const domain = normalizeDomain(name);
  return domain && rest.length === 0 && LOCAL_PART.test(local)
    ? `${local.toLowerCase()}@${domain}`
    : undefined;
}

export function normalizeDomain(text: string): string | undefined {
  // `domainToASCII` reads the host of a URL, so it would drop what follows a slash, and decode `%41`.
  const domain = /^[\p{L}\p{M}\p{N}.-]+$/u.test(text) ? domainToASCII(text) : "";
  return DOMAIN.test(domain) ? domain : undefined;
}

export function domainOf(address: string): string {
  return address.slice(address.lastIndexOf("@") + 1);
}

/** How an address's whole domain stands in the allowlist. */
export function domainEntry(address: string): string {
  return `@${domainOf(address)}`;
}

export function isListed(allow: readonly string[], address: string): boolean {
  return [address, domainEntry(address), "*"].some((entry) => allow.includes(entry));
}

/** Whether mail to `address` is for the account `own`, as that to `bot+tag@example.com` is for `bot@example.com`. */
export function isOwn(own: string, address: string): boolean {
  return address === own || address.replace(/\+[^@]*/, "") === own;
}
