import stringWidth from "fast-string-width";
import { type Block, markerOf, type Span, type Table } from "../document.ts";
import { spellOutLink, writeSpans } from "./spans.ts";

/** How a platform that takes only text writes the things that it can style. */
export interface TextStyle {
  spans(spans: readonly Span[]): string;
  code(text: string, language?: string): string;
  /** Writes what stands before an item, where a list has no markers of its own. The default leaves it as it is. */
  marker?(marker: string): string;
  /** What starts a line of a quote. The default is `> `. */
  readonly quote?: string;
}

/** Padding every row to one long cell would multiply the table's size. */
const MAX_PADDED_WIDTH = 40;

/** Text without styles. What is struck out keeps its marks, since it would otherwise say the opposite. */
export function spansText(spans: readonly Span[]): string {
  return writeSpans(spans, { strike: "~~", text: ({ text }) => text, link: spellOutLink });
}

/** Lays blocks out as lines of text, with `-` for bullets, `>` for quotes, and tables as aligned code. */
export function renderText(
  blocks: readonly Block[],
  style: TextStyle = { spans: spansText, code: (text) => text },
): string {
  return blocks.map((block) => blockText(block, style, "", "")).join("\n\n");
}

/** `first` goes before the block's first line, and `rest` before the others. */
function blockText(block: Block, style: TextStyle, first: string, rest: string): string {
  const prose = (spans: readonly Span[]): string => first + style.spans(spans).replaceAll("\n", `\n${rest}`);
  const nested = (blocks: readonly Block[], start: string, indent: string): string =>
    blocks.map((each, index) => blockText(each, style, index === 0 ? start : indent, indent)).join("\n");
  switch (block.type) {
    case "paragraph":
      return prose(block.spans);
    case "heading":
      return prose(block.spans.map((span) => ({ ...span, bold: true })));
    case "rule":
      return `${first}———`;
    case "quote": {
      const { quote = "> " } = style;
      return nested(block.blocks, first + quote, rest + quote);
    }
    case "list": {
      const items = block.items.map((item, index) => {
        const marker = `${markerOf(block, index)} `;
        const written = block.markers ? style.spans([{ text: marker }]) : (style.marker?.(marker) ?? marker);
        return nested(item, (index === 0 ? first : rest) + written, rest + " ".repeat(marker.length));
      });
      return items.join("\n");
    }
    default:
      // Code is neither indented nor quoted, since that would become part of it.
      return (
        (first === rest ? "" : `${first}\n`) +
        (block.type === "code" ? style.code(block.text, block.language) : style.code(tableText(block)))
      );
  }
}

function tableText({ rows }: Table): string {
  const cells = rows.map((row) => row.map(spansText).map((text) => ({ text, width: widthOf(text) })));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, { width }] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, Math.min(width, MAX_PADDED_WIDTH));
    }
  }
  const lines = cells.map((row) =>
    row.map(({ text, width }, column) => text + " ".repeat(Math.max((widths[column] ?? 0) - width, 0))),
  );
  return lines.map((line) => line.join(" | ").trimEnd()).join("\n");
}

/** In columns of a fixed-width font, of which Chinese characters and emoji take two. */
function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text.slice(0, 8 * MAX_PADDED_WIDTH));
}
