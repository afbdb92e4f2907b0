import {
  type Block,
  escapeMrkdwn,
  type List,
  plainParagraph,
  renderText,
  type Span,
  spellOutList,
} from "@hooman/channel-protocol/markdown";
import { shorten } from "@hooman/channel-protocol/server";
import type {
  KnownBlock,
  RichTextBlock,
  RichTextLink,
  RichTextList,
  RichTextPreformatted,
  RichTextSection,
  RichTextText,
} from "@slack/web-api";

type Element = RichTextBlock["elements"][number];
type Inline = RichTextText | RichTextLink;

/** `chat.update` refuses a longer `text`, even beside blocks. */
const MAX_FALLBACK = 4000;
/** Slack's limit on a message's blocks is about 12,000, and counts their structure in a way it does not publish. */
const MAX_STRUCTURE = 12_000;
export const MAX_LENGTH = 3800;
const MAX_LIST_INDENT = 6;

/** What a message says: `blocks` are shown, and `text` serves notifications and screen readers. */
export interface Content {
  readonly text: string;
  readonly blocks: KnownBlock[];
}

export function fits(blocks: readonly Block[]): boolean {
  return (
    renderText(blocks).length <= MAX_LENGTH && JSON.stringify(elementsOf(blocks)).length <= MAX_STRUCTURE
  );
}

/**
 * Renders Markdown as a `rich_text` block. Unlike Slack's `mrkdwn` and `markdown`, Slack does not parse
 * its text, so `<!channel>` needs no escape and cannot ping.
 */
export function richText(blocks: readonly Block[]): Content {
  const elements = elementsOf(blocks);
  return {
    text: shorten(escapeMrkdwn(renderText(blocks)) || " ", MAX_FALLBACK).replace(/&\w*…$/, "…"),
    blocks: [{ type: "rich_text", elements: elements.length > 0 ? elements : [section([])] }],
  };
}

/** Plain text, for when Slack refuses the formatting. */
export function unstyled(blocks: readonly Block[]): Content {
  return richText([plainParagraph(renderText(blocks))]);
}

function section(spans: readonly Span[]): RichTextSection {
  return { type: "rich_text_section", elements: inlines(spans) };
}

/** Slack spaces lists, quotes and code by itself, but runs sections together. */
function isProse(block: Block | undefined): boolean {
  return block?.type === "paragraph" || block?.type === "heading" || block?.type === "rule";
}

/** `indent` is the number of lists around the blocks. */
function elementsOf(blocks: readonly Block[], indent = 0): Element[] {
  // Slack numbers a nested list with letters.
  const asWritten = (block: Block): Block | Block[] =>
    block.type === "list" && (block.markers || (indent > 0 && block.start !== undefined))
      ? spellOutList(block).flatMap(asWritten)
      : block;
  return blocks.flatMap(asWritten).flatMap((block, index, all): Element | Element[] => {
    if (block.type === "quote") return quoteElements(block.blocks);
    if (block.type === "list") return listElements(block, indent);
    if (!isProse(block)) return preformatted(block);
    return section([...spansOf(block), ...(isProse(all[index + 1]) ? [{ text: "\n\n" }] : [])]);
  });
}

function preformatted(block: Block): RichTextPreformatted {
  return { type: "rich_text_preformatted", elements: inlines([{ text: renderText([block]) || " " }]) };
}

/** A quote holds only lines of text. Code interrupts it, with a border that continues the quote's. */
function quoteElements(blocks: readonly Block[]): Element[] {
  const flat = (block: Block): Block | Block[] => {
    if (block.type === "quote") return block.blocks.flatMap(flat);
    return block.type === "list" ? spellOutList(block).flatMap(flat) : block;
  };
  const elements: Element[] = [];
  for (const block of blocks.flatMap(flat)) {
    const last = elements.at(-1);
    if (!isProse(block)) elements.push({ ...preformatted(block), border: 1 });
    else if (last?.type !== "rich_text_quote")
      elements.push({ type: "rich_text_quote", elements: inlines(spansOf(block)) });
    else for (const inline of inlines([{ text: "\n" }, ...spansOf(block)])) last.elements.push(inline);
  }
  return elements;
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
    open.elements.push(section(item.slice(0, leading).flatMap(spansOf)));
    for (const element of elementsOf(item.slice(leading), Math.min(indent + 1, MAX_LIST_INDENT))) {
      open = undefined;
      elements.push(element);
    }
  }
  return elements;
}

function spansOf(block: Block): readonly Span[] {
  if (block.type === "heading") return block.spans.map((span) => ({ ...span, bold: true }));
  return block.type === "paragraph" ? block.spans : [{ text: renderText([block]) }];
}

/** Slack refuses an element with nothing in it. */
function inlines(spans: readonly Span[]): Inline[] {
  if (spans.length === 0) return [{ type: "text", text: " " }];
  return spans.map(({ text, link, ...style }) => ({
    ...(link ? { type: "link", url: link, text } : { type: "text", text }),
    ...(Object.values(style).some(Boolean) && { style }),
  }));
}
