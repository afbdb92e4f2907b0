import { type Block, type Span, spellOutList } from "../document.ts";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
/** Innermost first. */
const TAGS = { code: "code", italic: "em", strike: "del", bold: "strong" } as const;
/** Styles stand on each element, because mail programs drop style sheets. */
const CELL_STYLE = "border:1px solid #ccc;padding:4px 8px;text-align:left";
const QUOTE_STYLE = "margin:0;padding-left:12px;border-left:3px solid #ccc";

/** Writes blocks as a fragment of HTML. All of their text stays text, and nothing in it loads from elsewhere. */
export function toHtml(blocks: readonly Block[]): string {
  return blocks.map(blockHtml).join("\n");
}

function blockHtml(block: Block): string {
  switch (block.type) {
    case "paragraph":
      return `<p>${spansHtml(block.spans)}</p>`;
    case "heading":
      return `<h${block.level}>${spansHtml(block.spans)}</h${block.level}>`;
    case "code":
      return `<pre style="white-space:pre-wrap"><code>${escapeHtml(block.text)}</code></pre>`;
    case "quote":
      return `<blockquote style="${QUOTE_STYLE}">${toHtml(block.blocks)}</blockquote>`;
    case "rule":
      return "<hr>";
    case "list": {
      if (block.markers) return toHtml(spellOutList(block));
      const items = block.items.map((item) => `<li>${itemHtml(item)}</li>`).join("\n");
      return block.start === undefined ? `<ul>${items}</ul>` : `<ol start="${block.start}">${items}</ol>`;
    }
    case "table": {
      const rows = block.rows.map((row, index) => {
        const tag = index === 0 ? "th" : "td";
        return `<tr>${row.map((cell) => `<${tag} style="${CELL_STYLE}">${spansHtml(cell)}</${tag}>`).join("")}</tr>`;
      });
      return `<table style="border-collapse:collapse">${rows.join("\n")}</table>`;
    }
  }
}

/** An item's first paragraph has no tag, which would put a gap around it. */
function itemHtml(item: readonly Block[]): string {
  const [first, ...rest] = item;
  return first?.type === "paragraph" ? spansHtml(first.spans) + toHtml(rest) : toHtml(item);
}

function spansHtml(spans: readonly Span[]): string {
  return spans.map(spanHtml).join("");
}

function spanHtml(span: Span): string {
  // A browser would show a run of spaces as one.
  let html = escapeHtml(span.text)
    .replace(/ (?= )/g, "&nbsp;")
    .replaceAll("\n", "<br>\n");
  for (const [style, tag] of Object.entries(TAGS))
    if (span[style as keyof typeof TAGS]) html = `<${tag}>${html}</${tag}>`;
  return span.link ? `<a href="${escapeHtml(span.link)}">${html}</a>` : html;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}
