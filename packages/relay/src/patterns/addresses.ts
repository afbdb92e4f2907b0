const HOST_PATTERN = /^(?:\*\.)?[^\s*/]+$/;

/** A web address, if every client would read it alike. */
export function webAddress(text: string): URL | undefined {
  const url = /^https?:\/\/[^\s\\]+$/i.test(text) ? URL.parse(text) : null;
  return url && url.username === "" && url.password === "" ? url : undefined;
}

/** Whether a wildcard stands where an address takes one: before a domain, or at the end of a URL's path. */
export function isAddressPattern(pattern: string): boolean {
  return (
    !pattern.includes("*") || HOST_PATTERN.test(pattern) || /^https?:\/\/[^*/]+\/[^*]*\*+$/.test(pattern)
  );
}

/** Whether `pattern` allows `target`, which is a URL, or a host that a sandbox wants to reach. */
export function matchesAddress(pattern: string, target: string): boolean {
  const url = webAddress(target);
  if (!HOST_PATTERN.test(pattern)) {
    const staysBelow = url !== undefined && !/%2f|%5c|\.\./i.test(url.pathname);
    return pattern.endsWith("*") && staysBelow && url.href.startsWith(pattern.replace(/\*+$/, ""));
  }
  const host = url?.host ?? (/^[\w.:-]+$/.test(target) ? target : "");
  const wanted = pattern.toLowerCase();
  return wanted.startsWith("*.") ? host.endsWith(wanted.slice(1)) : host === wanted;
}
