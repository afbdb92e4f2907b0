// WhatsApp and Slack's mrkdwn share their marks: `*bold*`, `_italic_`, `~strike~` and backticks.
import type { Block, Span } from "../document.ts";
import { enclose, type Marks, spellOutLink, writeSpans } from "./spans.ts";
import { renderText } from "./text.ts";

/** Neither has an escape character. This invisible one stops a mark from taking effect. */
export const WORD_JOINER = "\u2060";
const ZERO_WIDTH_SPACE = "\u200b";
const STYLES = { bold: "*", italic: "_", strike: "~", code: "`" } as const;

export function toWhatsApp(blocks: readonly Block[]): string {
  const spans = (all: readonly Span[]): string =>
    writeSpans(
      all,
      marksFor(all, (text) => text, spellOutLink),
    );
  return renderText(blocks, { spans, code: monospace });
}

/** For the `text` of a Slack message. It mentions nobody, since a mention starts with `<`. */
export function toMrkdwn(blocks: readonly Block[]): string {
  const link: Marks["link"] = (label, url, bare) => {
    const target = escapeMrkdwn(url).replaceAll("|", "%7C");
    return bare && label === target ? `<${target}>` : `<${target}|${label}>`;
  };
  return renderText(blocks, {
    spans: (all) => writeSpans(withWordBreaks(all), marksFor(all, escapeMrkdwn, link)),
    code: (text) => monospace(`\n${escapeMrkdwn(text)}\n`),
    quote: "&gt; ",
  });
}

/** The three characters with which Slack's text makes mentions and links. */
export function escapeMrkdwn(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function monospace(text: string): string {
  return `\`\`\`${defuseFences(text).replace(/`$/, `\`${WORD_JOINER}`).replace(/^`/, `${WORD_JOINER}\``)}\`\`\``;
}

/** Code without three backticks in a row, for platforms where those end a block wherever they stand. */
export function defuseFences(code: string): string {
  return code.replace(/`(?=``)/g, `\`${WORD_JOINER}`);
}

function marksFor(spans: readonly Span[], escapeText: (text: string) => string, link: Marks["link"]): Marks {
  const closers = closersIn(spans);
  return {
    ...STYLES,
    link,
    text: (span) =>
      span.code && !span.text.includes("`")
        ? enclose(escapeText(span.text), "`")
        : escapeText(span.text === span.link ? span.text : literal(span, closers)),
  };
}

/** The marks that could end a style somewhere in these spans. Any other is harmless as it stands. */
function closersIn(spans: readonly Span[]): Set<string> {
  const closers = new Set<string>();
  for (const span of spans) {
    for (const mark of marksOf(span)) closers.add(mark);
    for (const [mark] of span.text.matchAll(/(?<!\s)[*_~`](?![\p{L}\p{N}])/gu)) closers.add(mark);
  }
  return closers;
}

function marksOf(span: Span): string[] {
  return Object.entries(STYLES).flatMap(([style, mark]) => (span[style as keyof typeof STYLES] ? mark : []));
}

/** Text in which no mark opens a style or ends the span's own, and no line becomes a bullet or a quote. */
function literal(span: Span, closers: ReadonlySet<string>): string {
  const own = marksOf(span);
  const defuse = (mark: string, opens: boolean): string =>
    own.includes(mark) || (opens && closers.has(mark)) ? WORD_JOINER + mark + WORD_JOINER : mark;
  return span.text
    .replace(/(?<![\p{L}\p{N}])([*_~`])(?=\S)|[*_~`]/gu, (mark, opener) => defuse(mark, opener !== undefined))
    .replace(/^(?:[-*] |>)/gm, `${WORD_JOINER}$&`);
}

/** Slack sees a mark only at the edge of a word, and Chinese has no spaces to make one. */
function withWordBreaks(spans: readonly Span[]): Span[] {
  const styled = (span: Span | undefined): boolean => span !== undefined && marksOf(span).length > 0;
  return spans.map((span, index) => {
    if (styled(span) || span.link) return span;
    const before = styled(spans[index - 1]) && /^[\p{L}\p{N}]/u.test(span.text) ? ZERO_WIDTH_SPACE : "";
    const after =
      styled(spans[index + 1]) && /[\p{L}\p{N}]$/u.test(span.text.slice(-2)) ? ZERO_WIDTH_SPACE : "";
    return { ...span, text: before + span.text + after };
  });
}
