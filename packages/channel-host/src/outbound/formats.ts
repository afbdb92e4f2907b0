// Markdown in the form that a reply tool's platform takes, mentioning nobody.
import {
  type Block,
  parseMarkdown,
  renderText,
  type Span,
  spansText,
  splitBlocks,
  splitMarkdown,
  toMrkdwn,
  toWhatsApp,
  WORD_JOINER,
} from "@hooman/channel-protocol/markdown";

export type TextFormat = "markdown" | "plain" | "slack" | "whatsapp";

const WRITERS = { plain: toPlain, slack: toMrkdwn, whatsapp: toWhatsApp };
/** How Discord, Slack, Mattermost and Matrix call on a person or a whole room. */
const MARKDOWN_MENTION = /<(?=[@!](?!--))|(?<![\w.])@(?=(?:everyone|here|channel|all|room)\b)/g;

/** The messages in which `markdown` goes, each of at most `maxLength`. */
export function formatText(
  markdown: string,
  format: TextFormat,
  maxLength = Number.POSITIVE_INFINITY,
): string[] {
  if (format === "markdown")
    return splitMarkdown(markdown.replace(MARKDOWN_MENTION, `$&${WORD_JOINER}`), maxLength);
  const write = WRITERS[format];
  const parts = splitBlocks(parseMarkdown(markdown), (blocks) => write(blocks).length <= maxLength);
  return Array.from(parts, (blocks) => write(blocks));
}

/** Telegram notifies whoever plain text names. Code is left alone, since people copy it. */
function toPlain(blocks: readonly Block[]): string {
  const defused = (span: Span): Span =>
    span.code || span.link
      ? span
      : { ...span, text: span.text.replace(/(?<![\w.])@(?=\w|$)/g, `@${WORD_JOINER}`) };
  return renderText(blocks, { spans: (spans) => spansText(spans.map(defused)), code: (text) => text });
}
