import {
  type Block,
  parseMarkdown,
  renderText,
  type Span,
  spellOutList,
} from "@hooman/channel-protocol/markdown";
import type { AdfNode } from "./node.ts";

/** Jira's limit on a comment, which it applies to the document's JSON. */
const MAX_DOCUMENT = 32_767;

export function fitsComment(blocks: readonly Block[]): boolean {
  return JSON.stringify(toAdf(blocks)).length <= MAX_DOCUMENT;
}

export function markdownToAdf(markdown: string): AdfNode & { version: 1 } {
  return toAdf(parseMarkdown(markdown));
}

/** Makes a document that holds only text and its styles, so nothing in it can mention anybody. */
export function toAdf(blocks: readonly Block[]): AdfNode & { version: 1 } {
  return { version: 1, type: "doc", content: blocks.flatMap(asWritten).map(blockNode) };
}

function asWritten(block: Block): Block | Block[] {
  return block.type === "list" && block.markers ? spellOutList(block).flatMap(asWritten) : block;
}

function blockNode(block: Block): AdfNode {
  switch (block.type) {
    case "paragraph":
      return paragraph(block.spans);
    case "heading":
      return { type: "heading", attrs: { level: block.level }, content: block.spans.flatMap(inlineNodes) };
    case "code":
      return {
        type: "codeBlock",
        ...(block.language && { attrs: { language: block.language } }),
        content: block.text ? [{ type: "text", text: block.text }] : [],
      };
    case "quote":
      return container("blockquote", block.blocks);
    case "list": {
      const content = block.items.map((item) => container("listItem", item));
      return block.start === undefined
        ? { type: "bulletList", content }
        : { type: "orderedList", attrs: { order: block.start }, content };
    }
    case "table":
      return {
        type: "table",
        content: block.rows.map((row, index) => ({
          type: "tableRow",
          content: row.map((cell) => ({
            type: index ? "tableCell" : "tableHeader",
            content: [paragraph(cell)],
          })),
        })),
      };
    case "rule":
      return { type: "rule" };
  }
}

/** A quote or a list item must not be empty, and holds only paragraphs, lists and code. */
function container(type: "blockquote" | "listItem", blocks: readonly Block[]): AdfNode {
  const content = blocks.flatMap(nestable).map(blockNode);
  return { type, content: content.length > 0 ? content : [paragraph([])] };
}

function nestable(block: Block): Block | Block[] {
  switch (block.type) {
    case "quote":
      return block.blocks.flatMap(nestable);
    case "heading":
      return { type: "paragraph", spans: block.spans.map((span) => ({ ...span, bold: true })) };
    case "table":
      return { type: "code", text: renderText([block]) };
    case "list":
      // Jira numbers a nested list with letters.
      return block.markers || block.start !== undefined ? spellOutList(block).flatMap(nestable) : block;
    case "rule":
      return { type: "paragraph", spans: [{ text: renderText([block]) }] };
    default:
      return block;
  }
}

function paragraph(spans: readonly Span[]): AdfNode {
  return { type: "paragraph", content: spans.flatMap(inlineNodes) };
}

function inlineNodes(span: Span): AdfNode[] {
  // Code combines with a link and nothing else.
  const styles = span.code ? { code: true } : { strong: span.bold, em: span.italic, strike: span.strike };
  const marks: AdfNode[] = Object.entries(styles).flatMap(([type, on]) => (on ? { type } : []));
  if (span.link) marks.push({ type: "link", attrs: { href: span.link } });
  return (span.text.match(/\n|[^\n]+/g) ?? []).map((text) =>
    text === "\n" ? { type: "hardBreak" } : { type: "text", text, ...(marks.length > 0 && { marks }) },
  );
}
