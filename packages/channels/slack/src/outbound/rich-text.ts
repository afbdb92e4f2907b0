import {
  type Block,
  type List,
  parseMarkdown,
  renderText,
  type Span,
} from "@hooman/channel-protocol/markdown";
import { shorten } from "@hooman/channel-protocol/server";
import type {
  KnownBlock,
  RichTextBlock,
  RichTextLink,
  RichTextList,
  RichTextSection,
  RichTextText,
} from "@slack/web-api";

type Element = RichTextBlock["elements"][number];
type Inline = RichTextText | RichTextLink;

/** `chat.update` refuses a longer `text`, even beside blocks. */
const MAX_FALLBACK = 4000;
const MAX_LIST_INDENT = 6;

/** What a message says: `blocks` are shown, and `text` serves notifications and screen readers. */
export interface Content {
  readonly text: string;
  readonly blocks: KnownBlock[];
}

/**
 * Renders Markdown as a `rich_text` block. Unlike Slack's `mrkdwn` and `markdown`, Slack does not parse
 * its text, so `<!channel>` needs no escape and cannot ping.
 */
export function richText(markdown: string): Content {
  return contentOf(parseMarkdown(markdown));
}

/** The text as it is, for when Slack refuses its rendering. */
export function unstyled(text: string): Content {
  return contentOf([{ type: "paragraph", spans: [{ text }] }]);
}

function contentOf(blocks: readonly Block[]): Content {
  const elements = blocks.flatMap((block, index) => {
    const gap = isProse(block) && isProse(blocks[index + 1]) ? [{ text: "\n\n" }] : [];
    return elementsOf(block, gap);
  });
  return {
    text: shorten(escapeControls(renderText(blocks)) || " ", MAX_FALLBACK).replace(/&\w*…$/, "…"),
    blocks: [{ type: "rich_text", elements: elements.length > 0 ? elements : [section([])] }],
  };
}

/** Slack does parse a message's `text`, and keeps these three characters escaped in it. */
export function escapeControls(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function section(spans: readonly Span[]): RichTextSection {
  return { type: "rich_text_section", elements: inlines(spans) };
}

/** Slack spaces lists, quotes and code by itself, but runs sections together. */
function isProse(block: Block | undefined): boolean {
  return block?.type === "paragraph" || block?.type === "heading" || block?.type === "rule";
}

function elementsOf(block: Block, gap: Span[] = []): Element[] {
  switch (block.type) {
    case "code":
    case "table":
      return [{ type: "rich_text_preformatted", elements: inlines([{ text: renderText([block]) || " " }]) }];
    case "quote":
      return [{ type: "rich_text_quote", elements: inlines(spansOf(block.blocks)) }];
    case "list":
      return listElements(block, 0);
    default:
      return [section([...spansOf([block]), ...gap])];
  }
}

/** Slack's lists do not nest. A list stops for whatever an item holds, and goes on at an `offset`. */
function listElements({ start, items }: List, indent: number): Element[] {
  const elements: Element[] = [];
  let open: RichTextList | undefined;
  for (const [index, item] of items.entries()) {
    const leading = isProse(item[0]) ? 1 : 0;
    if (!open) {
      const numbering = start === undefined ? {} : { offset: Math.max(start + index - 1, 0) };
      const style = start === undefined ? "bullet" : "ordered";
      open = { type: "rich_text_list", style, indent, ...numbering, elements: [] };
      elements.push(open);
    }
    open.elements.push(section(spansOf(item.slice(0, leading))));
    for (const block of item.slice(leading)) {
      open = undefined;
      const deeper = Math.min(indent + 1, MAX_LIST_INDENT);
      elements.push(...(block.type === "list" ? listElements(block, deeper) : elementsOf(block)));
    }
  }
  return elements;
}

/** Flattens blocks for the places that hold only inline text. */
function spansOf(blocks: readonly Block[]): Span[] {
  return blocks.flatMap((block, index): Span[] => {
    const lineBreak = index > 0 ? [{ text: "\n" }] : [];
    if (block.type === "paragraph") return [...lineBreak, ...block.spans];
    if (block.type === "heading")
      return [...lineBreak, ...block.spans.map((span) => ({ ...span, bold: true }))];
    return [...lineBreak, { text: renderText([block]) || " ", code: block.type === "code" || undefined }];
  });
}

/** Slack refuses an element with nothing in it. */
function inlines(spans: readonly Span[]): Inline[] {
  if (spans.length === 0) return [{ type: "text", text: " " }];
  return spans.map(({ text, link, ...style }) => ({
    ...(link ? { type: "link", url: link, text } : { type: "text", text }),
    ...(Object.values(style).some(Boolean) && { style }),
  }));
}
