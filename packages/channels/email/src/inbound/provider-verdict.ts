import { domainOf } from "../address.ts";
import type { Headers } from "./headers.ts";

/**
 * Whether the receiving server, which calls itself `serverId`, saw the mail pass DMARC by SPF (RFC 8601). Only
 * that server knows where the mail came from. It writes its field on top, so any other could be the sender's.
 * A pass by DKIM does not count here: it says nothing of fields that were added after the signing.
 */
export function passedAtProvider(headers: Headers, from: string, serverId: string): boolean {
  const [id = "", ...results] = withoutComments(headers.get("authentication-results") ?? "").split(";");
  if (id.trim().split(/\s/)[0] !== serverId) return false;
  const passed = (method: string, property: string): string | undefined => {
    const clauses = results.map((result) => result.trim().split(/\s+/));
    const [words = [], another] = clauses.filter(([first]) => first?.startsWith(`${method}=`));
    const value = words.find((word) => word.startsWith(`${property}=`))?.slice(property.length + 1);
    return value && !another && words[0] === `${method}=pass` ? domainOf(value) : undefined;
  };
  const domain = domainOf(from);
  return (
    passed("dmarc", "header.from") === domain && `.${passed("spf", "smtp.mailfrom")}`.endsWith(`.${domain}`)
  );
}

/** Comments and quoted strings repeat what the sender chose, such as an address with `; dmarc=pass` in it. */
function withoutComments(value: string): string {
  let [kept, depth, quoted] = ["", 0, false];
  for (const character of value.toLowerCase().replace(/\\./g, "_")) {
    if (character === '"' && depth === 0) quoted = !quoted;
    else if (character === "(" && !quoted) depth++;
    else if (character === ")" && !quoted && --depth < 0) return "";
    else if (!quoted && depth === 0 && character !== ")") kept += character;
  }
  return quoted || depth > 0 ? "" : kept;
}
