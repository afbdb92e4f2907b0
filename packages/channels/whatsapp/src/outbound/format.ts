import { parseMarkdown, renderText, type Span, spanText } from "@hooman/channel-protocol/markdown";

/** WhatsApp has no escape character. This invisible one stops a mark from opening a style. */
const WORD_JOINER = "\u2060";

/** Rewrites Markdown in WhatsApp's own marks: `*bold*`, `_italic_`, `~strike~` and backticks. */
export function toWhatsApp(markdown: string): string {
  return renderText(parseMarkdown(markdown), { span: styled, code: monospace });
}

/** Literal text in a fixed-width font. */
function monospace(text: string): string {
  const fenceless = text.replace(/`(?=``)|`$/g, `\`${WORD_JOINER}`);
  return text.trim() ? `\`\`\`${fenceless}\`\`\`` : text;
}

/** Text in which no pair of marks takes effect. A lone mark, or one inside a word, needs no change. */
function literal(text: string): string {
  return text.replace(/.+/g, (line) => {
    const last = new Map([..."*_~`"].map((mark) => [mark, line.lastIndexOf(mark)]));
    return line.replace(/https?:\/\/\S+|(?<![\p{L}\p{N}])[*_~`](?=\S)/gu, (match, at: number) =>
      at < (last.get(match) ?? -1) ? WORD_JOINER + match + WORD_JOINER : match,
    );
  });
}

function styled(span: Span): string {
  const marks = [span.bold && "*", span.italic && "_", span.strike && "~"].filter(Boolean);
  const code = span.code && !span.text.includes("`");
  if (code) marks.push("`");
  // A style ends with its line, and its marks must touch the text.
  const text = (code ? span.text : literal(span.text)).replace(
    /\S(?:.*\S)?/g,
    (line) => marks.join("") + line + marks.toReversed().join(""),
  );
  return text + spanText(span).slice(span.text.length);
}
