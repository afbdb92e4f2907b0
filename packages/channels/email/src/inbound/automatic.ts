import type { Headers } from "./headers.ts";

const ROBOT = /^(mailer-daemon|no[._-]?reply|do[._-]?not[._-]?reply)([+-][^@]*)?@/;
const AUTO_REPLY_FIELDS = ["x-autoreply", "x-autorespond", "x-auto-reply"];
const AUTO_REPLY_SUBJECT = /^(automatic reply|auto[ -]?(reply|response)|out of office auto[ -]?reply):/i;
const LIST_FIELDS = ["list-id", "list-post", "list-unsubscribe", "mailing-list"];

/** What kind of program sent this mail, if one did. Answering one could go back and forth for ever (RFC 3834). */
export function automaticKind(headers: Headers, from: string): string | undefined {
  const has = (name: string, pattern = /^/): boolean =>
    headers.all(name).some((value) => pattern.test(value));
  if (
    has("return-path", /^<\s*>$/) ||
    has("content-type", /^multipart\/report/i) ||
    has("x-failed-recipients")
  )
    return "a bounce or a receipt";
  if (LIST_FIELDS.some((name) => has(name)) || has("precedence", /^(bulk|list|junk)/i)) return "list mail";
  const automatic =
    has("auto-submitted", /^(?!no\b)/i) ||
    has("precedence", /^auto.reply/i) ||
    AUTO_REPLY_FIELDS.some((name) => has(name)) ||
    AUTO_REPLY_SUBJECT.test(headers.subject) ||
    ROBOT.test(from);
  return automatic ? "automatic mail" : undefined;
}
