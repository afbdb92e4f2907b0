import { createHash } from "node:crypto";

const MAX_SESSION_LENGTH = 256;

/**
 * `server:channel:session`, escaped so that different triples never share a key, and so that any store or
 * terminal can take it. A very long session is cut and given a digest.
 */
export function conversationKey(server: string, channel: string, session: string | undefined): string {
  const prefix = [server, channel].map((part) => printable(part).replaceAll(":", "%3A;")).join(":");
  if (session === undefined) return prefix;
  const whole = printable(session);
  if (whole.length <= MAX_SESSION_LENGTH) return `${prefix}:${whole}`;
  const digest = createHash("sha256").update(whole).digest("hex");
  return `${prefix}:${whole.slice(0, 64).toWellFormed()}%~${digest}`;
}

function printable(part: string): string {
  return part.replace(/[%\p{Cc}\p{Cs}]/gu, (unit) => `%${unit.charCodeAt(0).toString(16).toUpperCase()};`);
}
