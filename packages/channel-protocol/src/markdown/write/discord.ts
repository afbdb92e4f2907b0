// Discord reads a Markdown of its own, in which a backslash makes any punctuation literal, but not in code.
import type { Block, Span } from "../document.ts";
import { defuseFences, WORD_JOINER } from "./chat-markup.ts";
import { enclose, type Marks, writeSpans } from "./spans.ts";
import { renderText } from "./text.ts";

/** `<` starts mentions and times. A colon starts an emoji's name, or ends the scheme of an address. */
const MARKUP = /[\\*_~`|<[]|:(?=\/\/|[\w+-]{1,64}:)/g;
/** What would make its line a heading, small print, a quote or an item of a list. */
const LINE_START = /^([ \t]*)(?:([#>+-])|(\d+)(\.))/gm;
/** Discord shows a link's brackets if its label holds an emoji or looks like an address. */
const PLAIN_LABEL = /^(?!.*\.\S)[\p{L}\p{M}\p{N} ,.!?'’#*~/-]+$/u;

const MARKS: Marks = {
  bold: "**",
  italic: "*",
  strike: "~~",
  // Even an escaped tilde ends a strike, if another follows it.
  text: ({ text, code, strike }) =>
    code ? inlineCode(text) : literal(strike ? text.replace(/~(?!\S)/g, `~${WORD_JOINER}`) : text),
  link(label, url, bare) {
    if (!url.startsWith("http")) return bare ? label : `${label} (${literal(url)})`;
    // In angle brackets, no mark after an address becomes a part of it.
    const target = url.replace(/[\s<>]/g, encodeURIComponent);
    if (bare) return `<${target}>`;
    return PLAIN_LABEL.test(label) && !/[()\\]/.test(target)
      ? `[${label}](<${target}>)`
      : `${label} (<${target}>)`;
  },
};

/** For the `content` of a Discord message. Only `allowed_mentions` keeps its `@everyone` from notifying. */
export function toDiscord(blocks: readonly Block[]): string {
  return renderText(blocks, {
    spans: (spans) => writeSpans(merged(spans.map(expressible)), MARKS),
    // Discord numbers a list by itself, and from 1 at the least.
    marker: (marker) => (marker === "- " ? marker : literal(marker)),
    code: (text, language = "") =>
      text.trim() && `\`\`\`${/^[\w+#.-]+$/.test(language) ? language : ""}\n${defuseFences(text)}\n\`\`\``,
  });
}

function literal(text: string): string {
  return text
    .replace(MARKUP, "\\$&")
    .replace(LINE_START, (_, indent, mark, number = "", dot) => `${indent}${number}\\${mark ?? dot}`);
}

function inlineCode(text: string): string {
  if (!text.includes("`")) return enclose(text, "`");
  return `\`\`${text.replace(/^`/, " `").replace(/`$/, "` ")}\`\``;
}

/** A span without the styles whose marks Discord would confuse with its text or with those of a neighbour. */
function expressible(span: Span, index: number, all: readonly Span[]): Span {
  const { text, link, bold, strike } = span;
  const [before, after] = [all[index - 1], all[index + 1]];
  const code = span.code && !before?.code && !/``|\n/.test(text);
  if (code) return { text, link, code, strike: (strike && !/[~\\]/.test(text)) || undefined };
  const italic = (span.italic && !bold && !before?.bold && !after?.bold) || undefined;
  return { text, link, bold, strike, italic };
}

/** Joins neighbours of one style, since what counts as markup can reach across them. */
function merged(spans: readonly Span[]): Span[] {
  const styleOf = ({ bold, italic, strike, code, link }: Span): string =>
    [!bold, !italic, !strike, !code, link].join();
  const result: Span[] = [];
  for (const span of spans) {
    const last = result.at(-1);
    if (last && styleOf(last) === styleOf(span))
      result[result.length - 1] = { ...last, text: last.text + span.text };
    else result.push(span);
  }
  return result;
}
