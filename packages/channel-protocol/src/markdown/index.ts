export { backticksAround } from "@hooman/core";
export {
  type Block,
  type List,
  markerOf,
  plainParagraph,
  type Span,
  spellOutList,
  type Table,
} from "./document.ts";
export { parseMarkdown } from "./read/blocks.ts";
export { type Fits, splitBlocks } from "./split.ts";
export { escapeMrkdwn, toMrkdwn, toWhatsApp, WORD_JOINER } from "./write/chat-markup.ts";
export { toDiscord } from "./write/discord.ts";
export { toHtml } from "./write/html.ts";
export { inlineCode, splitMarkdown, toMarkdown } from "./write/markdown.ts";
export { enclose } from "./write/spans.ts";
export { renderText, spansText, type TextStyle } from "./write/text.ts";
