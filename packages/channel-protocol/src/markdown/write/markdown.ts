import { backticksAround } from "@hooman/core";
import { type Block, markerOf, type Span } from "../document.ts";
import { parseMarkdown } from "../read/blocks.ts";
import { splitBlocks } from "../split.ts";
import { type Marks, writeSpans } from "./spans.ts";

const SMALLEST_LIMIT = 100;

type Inline = (spans: readonly Span[]) => string;

/** Nothing is escaped: what was text in the answer is written as the agent wrote it. */
const MARKS: Marks = {
  bold: "**",
  italic: "*",
  strike: "~~",
  text: ({ text, code }) => (code ? inlineCode(text) : text),
  link: (label, url, bare) => (bare ? label : `[${label}](${url})`),
};

/**
 * Cuts Markdown into parts of at most `limit` UTF-16 units, as {@link splitBlocks} does, for a platform that
 * takes Markdown itself. Text that fits is left as it is.
 */
export function splitMarkdown(markdown: string, limit: number): string[] {
  if (limit < SMALLEST_LIMIT) throw new RangeError(`A part must have room for ${SMALLEST_LIMIT} characters.`);
  if (markdown.length <= limit) return markdown.trim() ? [markdown] : [];
  const parts = splitBlocks(parseMarkdown(markdown), (blocks) => toMarkdown(blocks).length <= limit);
  return Array.from(parts, (blocks) => toMarkdown(blocks));
}

/** Writes blocks as Markdown. A platform for which text has to be escaped gives its own `inline`. */
export function toMarkdown(
  blocks: readonly Block[],
  inline: Inline = (spans) => writeSpans(spans, MARKS),
): string {
  return blocks.map((block) => blockMarkdown(block, inline)).join("\n\n");
}

function blockMarkdown(block: Block, inline: Inline): string {
  switch (block.type) {
    case "paragraph":
      return inline(block.spans);
    case "heading":
      return `${"#".repeat(block.level)} ${inline(block.spans)}`;
    case "code": {
      const fence = backticksAround(block.text, 3);
      return `${fence}${block.language ?? ""}\n${block.text}\n${fence}`;
    }
    case "quote":
      return `> ${toMarkdown(block.blocks, inline).replaceAll("\n", "\n> ")}`;
    case "list": {
      const items = block.items.map((item, index) => {
        const marker = `${markerOf(block, index)} `;
        return marker + toMarkdown(item, inline).replaceAll("\n", `\n${" ".repeat(marker.length)}`);
      });
      return items.join("\n");
    }
    case "table": {
      const [header = [], ...body] = block.rows;
      // Other readers drop the cells for which the header has no column.
      const columns = block.rows.reduce((most, row) => Math.max(most, row.length), 0);
      const padded = Array.from({ length: columns }, (_, column) => header[column] ?? []);
      const [top, ...rest] = [padded, ...body].map((row) => rowMarkdown(row, inline));
      return [top, `|${"---|".repeat(columns)}`, ...rest].join("\n");
    }
    case "rule":
      return "---";
  }
}

function rowMarkdown(row: readonly (readonly Span[])[], inline: Inline): string {
  return `| ${row.map((cell) => inline(cell).replaceAll("|", "\\|")).join(" | ")} |`;
}

export function inlineCode(text: string): string {
  const ticks = backticksAround(text, 1);
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : ticks + text + ticks;
}
