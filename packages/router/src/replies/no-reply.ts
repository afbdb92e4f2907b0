/** What an agent answers when it has nothing to say. */
export const NO_REPLY = "NO_REPLY";

const ANY_SPELLING = /no\\?[_ -]?reply/i;
/** The marker however a model writes it, with at most punctuation, markup or a JSON key around it. */
const ONLY_MARKER = /^\P{L}*(?:(?:action|text|reply|response|json)\P{L}+)?(?:no\\?[_ -]?reply\P{L}*)+$/iu;
/** Those two words are an answer too. */
const PLAIN_ENGLISH = /^[Nn]o reply\.?$/;
const MAX_MARKER_LENGTH = 60;

const OPEN = String.raw`[*_~\x60"'“‘«<([{]{0,4}`;
const CLOSE = String.raw`[*_~\x60"'”’»>)\]}.!。]{0,6}`;
const MARKER = String.raw`${OPEN}(?:NO\\?[_-]REPLY){1,9}${CLOSE}`;
/** Only a marker that ends a line, or stands between sentences, counts. In a sentence or a name it is a word. */
const ENDING_LINE = new RegExp(String.raw`(?:^|[ \t]{1,9}|(?<=[.!?。…]))${MARKER}[ \t]*$`, "u");
const BETWEEN_SENTENCES = new RegExp(
  String.raw`(?<=^|[.!?。…] )${MARKER}(?::? [-–—]|:)? (?=[^\p{Ll}=(])`,
  "gu",
);
const FENCE = /^\s*(?:```|~~~)/;

/** The text without any `NO_REPLY` marker. What else the agent wrote is kept, and so is code that names it. */
export function withoutMarker(text: string): string {
  if (!ANY_SPELLING.test(text)) return text;
  if (isOnlyMarker(text.trim())) return "";
  const lines = text.split(/\r?\n/);
  const kept: string[] = [];
  let inCode = false;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    if (!inCode && isFencedMarker(lines.slice(index, index + 3))) index += 2;
    else if (FENCE.test(line)) {
      inCode = !inCode;
      kept.push(line);
    } else if (inCode) kept.push(line);
    else if (!isMarkerLine(line)) kept.push(line.replace(ENDING_LINE, "").replace(BETWEEN_SENTENCES, ""));
  }
  return kept.join("\n").trim();
}

/** An unfinished answer as a chat may see it: also without an ending that may yet become the marker. */
export function previewWithoutMarker(text: string): string {
  const tail = text.slice(-MAX_MARKER_LENGTH);
  const [unfinished = "", letters = ""] = /(?<![\p{L}\d])[*_\x60<[]{0,4}([a-z\\_-]+)\s*$/iu.exec(tail) ?? [];
  const typed = letters.replace("\\", "");
  const mayBeMarker = typed !== "" && NO_REPLY.startsWith(typed.includes("_") ? typed.toUpperCase() : typed);
  return withoutMarker(mayBeMarker ? text.slice(0, -unfinished.length).trimEnd() : text);
}

function isOnlyMarker(text: string): boolean {
  return (
    text.length <= MAX_MARKER_LENGTH &&
    ONLY_MARKER.test(text) &&
    !/\d/.test(text) &&
    !PLAIN_ENGLISH.test(text)
  );
}

/** Among other lines, "noreply" or "No Reply" may well be a mailbox or a heading. */
function isMarkerLine(line: string): boolean {
  return isOnlyMarker(line.trim()) && /[Oo]\\?_[Rr]|NO.?REPLY/.test(line);
}

function isFencedMarker([open = "", line = "", close = ""]: readonly string[]): boolean {
  return FENCE.test(open) && FENCE.test(close) && isMarkerLine(line);
}
