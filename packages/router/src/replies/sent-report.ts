const MAX_LENGTH = 300;

const SUBJECT = `(?:I(?:['’]ve| have)? )?(?:just |already |now |successfully )?`;
const MESSAGE = String.raw`(?:(?!no\b)\w+ ){0,3}?(?:reply|response|answer|message|greeting|it)`;
const SENT = "(?:sent|posted|delivered)";
/** What may follow: who it went to, and where. */
const WHERE = String.raw`(?: (?:successfully|back|directly|them|him|her|you))*(?: (?:to|in|on|via|using|through|with)\b.*)?`;
const REPORT = new RegExp(
  `^(?:${[
    `${SUBJECT}(?:replied|responded|answered|${SENT}(?: ${MESSAGE})?)${WHERE}`,
    `${MESSAGE} (?:has been |was |is )?(?:successfully )?${SENT}${WHERE}`,
    "(?:all )?done|ok(?:ay)?|let me know if .*",
  ].join("|")})$`,
  "i",
);

/**
 * Whether `text`, which an agent wrote right after it posted to the chat itself, only says that it did so. In
 * doubt it is an answer, since a needless message does less harm than a lost one.
 */
export function onlyReportsSending(text: string): boolean {
  if (text.length > MAX_LENGTH) return false;
  const sentences = text.split(/[.!,;:](?:\s+|$)|\n| [-–—] | but | and (?=I\b)/);
  const words = sentences
    .map((each) => each.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}?]+$/gu, ""))
    .filter(Boolean);
  return words.length > 0 && words.every((each) => REPORT.test(each));
}
