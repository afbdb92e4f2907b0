const VERSION = String.raw`(?:\s*,?\s*"jsonrpc"\s*:\s*"2\.0")?`;
const ID = String.raw`\s*,?\s*"id"\s*:\s*(\d+)`;
const OPENS_AN_ANSWER = new RegExp(String.raw`^\{${VERSION}(?:${ID})?${VERSION}\s*,?\s*"(?:result|error)"`);
const ENDS_WITH_AN_ID = new RegExp(String.raw`"id"\s*:\s*(\d+)${VERSION}\s*\}\s*$`);

/**
 * Which request an unreadable message answers, judged by its two ends. Requests have no time-out,
 * so without this its caller would wait for ever. SDKs put the id either first or last.
 */
export function answeredId(head: string, tail: string): number | undefined {
  const opening = OPENS_AN_ANSWER.exec(head.replace(/\s+/g, " "));
  const id = opening && (opening[1] ?? ENDS_WITH_AN_ID.exec(tail.replace(/\s+/g, " "))?.[1]);
  return id ? Number(id) : undefined;
}
