// Tells what a person wrote from what their mail program repeated. In doubt, text is kept.

const FORWARD_SUBJECT = /^\s*(fwd?|wg|tr|rv|enc|vb|i|转发|転送)\s*[:：]/i;
const FORWARD_LINE =
  /^(-{2,} ?(forwarded message|weitergeleitete nachricht|message (transféré|transmis)|mensaje reenviado) ?-{2,}|begin forwarded message:|anfang der weitergeleiteten nachricht:)$/i;
const ORIGINAL_LINE =
  /^-{2,} ?(original message|ursprüngliche nachricht|message d'origine|mensaje original|原始邮件) ?-{2,}$/i;
const FROM_LINE = /^(from|von|de|da|van|från|fra|od|от|发件人|差出人) ?[:：]/i;
const SENT_LINE =
  /^(sent|date|gesendet|datum|envoyé|enviado( el)?|enviada em|inviato|verzonden|skickat|sendt|отправлено|发送时间|送信日時) ?[:：]/i;
const WROTE = /wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|napisał|писал|写道/i;
const RULE = /^(-{3,}|_{3,})$/;
/** Outlook marks no quote, so the only sign of answers within the history is that the writer says so. */
const ANSWERED_INLINE = /\b(below|in-?line|in (red|blue|green|bold|caps)|unten|ci-dessous|abajo)\b/i;
const SIGNATURE = /^(--|sent (from|with|via) .{1,50}|get outlook for .*|von meinem .{1,30} gesendet)$/i;
const SIGN_OFF =
  /^(thanks|thank you|many thanks|thx|cheers|best|((best|kind|warm) )?regards|best wishes|sincerely)[,.!]?$/i;
const QUALIFIER = /^(p\.? ?s|but|only|no|not|never|don['’]?t|do not|except|unless|if|after|wait|skip)\b/i;
const LONGEST_MARKER = 300;
/** A longer text is taken as it is, in one piece. */
const LONGEST_TEXT = 2 ** 20;

interface Line {
  readonly text: string;
  /** Without styles and outer spaces. It is empty in code, and where the line is too long to be a marker. */
  readonly bare: string;
  readonly kind: "blank" | "quote" | "own";
}

/** A reply without the history at its end. Quotes that are answered inline stay, and so does a forward. */
export function withoutHistory(text: string, subject: string): string {
  if (passesTextOn(text, subject)) return text;
  const lines = linesOf(text);
  const history = lines.findIndex((_, at) => startsUnmarkedHistory(lines, at));
  return textOf(withoutLastQuote(history === -1 ? lines : withoutRule(lines.slice(0, history)))) || text;
}

/** Whether what looks like history is meant to be read: a forward, or history with unmarked answers in it. */
export function passesTextOn(text: string, subject: string): boolean {
  const lines = linesOf(text);
  const history = lines.findIndex((_, at) => startsUnmarkedHistory(lines, at));
  const above = history === -1 ? lines : lines.slice(0, history);
  if (FORWARD_SUBJECT.test(subject) || above.some(isForwardLine)) return true;
  return history !== -1 && above.some(({ kind, text }) => kind === "own" && ANSWERED_INLINE.test(text));
}

/** Only the words that the sender typed, without any quote, forward or signature. It is what may answer a request. */
export function typedText(text: string, senderName: string): string {
  const lines = linesOf(text);
  const end = lines.findIndex(
    (line, at) =>
      startsUnmarkedHistory(lines, at) || isForwardLine(line, at, lines) || SIGNATURE.test(line.bare),
  );
  const above = end === -1 ? lines : lines.slice(0, end);
  const attributions = new Set(above.flatMap((_, at) => attributionOf(above, at)));
  const own = above.filter((line) => line.kind !== "quote" && !attributions.has(line));
  const first = own.findIndex(({ kind }) => kind === "own");
  const names = [senderName, senderName.split(" ")[0]].filter(Boolean);
  const closing = own.findIndex(
    ({ bare }, at) => at > first && (SIGN_OFF.test(bare) || names.includes(bare)),
  );
  const kept = closing !== -1 && isSignatureBlock(own.slice(closing)) ? own.slice(0, closing) : own;
  return textOf(withoutRule(kept));
}

function linesOf(text: string): Line[] {
  if (text.length > LONGEST_TEXT) return [{ text, bare: "", kind: "own" }];
  let fenced = false;
  return text.split("\n").map((line) => {
    if (line.startsWith("```")) fenced = !fenced;
    const bare = fenced || line.length > LONGEST_MARKER ? "" : line.replaceAll("*", "").trim();
    const kind = line.trim() === "" ? "blank" : !fenced && /^ ?>/.test(line) ? "quote" : "own";
    return { text: line, bare, kind };
  });
}

function textOf(lines: readonly Line[]): string {
  return lines
    .map(({ text }) => text)
    .join("\n")
    .trim();
}

/** Apple Mail starts a quote with this line. Further down in a quote, it belongs to an earlier mail. */
function isForwardLine({ bare, kind }: Line, at: number, lines: readonly Line[]): boolean {
  const isRepeated =
    kind === "quote" && (lines[at - 1]?.kind === "quote" || attributionOf(lines, at).length > 0);
  return !isRepeated && FORWARD_LINE.test(bare.replace(/^> ?/, ""));
}

function startsUnmarkedHistory(lines: readonly Line[], at: number): boolean {
  const bare = lines[at]?.bare ?? "";
  if (ORIGINAL_LINE.test(bare)) return true;
  if (!FROM_LINE.test(bare) || !lines.slice(at + 1, at + 4).some((line) => SENT_LINE.test(line.bare)))
    return false;
  // Headers that someone has pasted follow a sentence that introduces them.
  return !lines.slice(Math.max(at - 2, 0), at).some((line) => line.bare.endsWith(":"));
}

function withoutLastQuote(lines: readonly Line[]): readonly Line[] {
  const end = lines.findLastIndex(({ kind }) => kind === "quote") + 1;
  const below = lines.slice(end).filter(({ kind }) => kind === "own");
  if (end === 0 || (below[0] && !SIGNATURE.test(below[0].bare))) return lines;
  const afterOwn = lines.slice(0, end).findLastIndex(({ kind }) => kind === "own") + 1;
  const start = lines.findIndex(({ kind }, at) => at >= afterOwn && kind === "quote");
  const [attribution] = attributionOf(lines, start);
  // A quote that no program has introduced was pasted on purpose.
  if (!attribution && !isAttribution(lines[start]?.bare ?? "")) return lines;
  return [...lines.slice(0, attribution ? lines.indexOf(attribution) : start), ...lines.slice(end)];
}

/** The line above the quote at `start` that says "On Monday, Ann wrote:". Plain text wraps it into two. */
function attributionOf(lines: readonly Line[], start: number): Line[] {
  if (lines[start]?.kind !== "quote") return [];
  let at = start - 1;
  while (lines[at]?.kind === "blank") at--;
  const [before, last] = [lines[at - 1], lines[at]];
  if (last?.kind !== "own") return [];
  const wrapped =
    before?.kind === "own" && /\d:\d\d|\d{4}/.test(before.bare) && !/\d:\d\d|\d{4}/.test(last.bare);
  if (wrapped && isAttribution(`${before.bare} ${last.bare}`)) return [before, last];
  return isAttribution(last.bare) ? [last] : [];
}

function isAttribution(text: string): boolean {
  if (!/[:：]$/.test(text)) return false;
  const [dated, addressed] = [/\d:\d\d|\d{4}/.test(text), text.includes("@")];
  return WROTE.test(text) ? dated || addressed || /^(> ?)?On /.test(text) : dated && addressed;
}

/** Outlook draws a line above the history. */
function withoutRule(lines: readonly Line[]): readonly Line[] {
  const last = lines.findLastIndex(({ kind }) => kind !== "blank");
  return RULE.test(lines[last]?.bare ?? "") ? lines.slice(0, last) : lines;
}

/** A name, a title and a number, and no postscript or sentence that could qualify what stands above. */
function isSignatureBlock(lines: readonly Line[]): boolean {
  const own = lines.filter(({ kind }) => kind === "own");
  return (
    own.length <= 8 && own.every(({ text }) => !QUALIFIER.test(text) && !/\p{Ll} (\p{Ll}+ ){3}/u.test(text))
  );
}
