import { backticksAround } from "@hooman/core";
import { Parser } from "htmlparser2";

/** A long thread nests three or four levels for each mail. */
const MAX_DEPTH = 400;
/** Each level may copy the text inside it. This bounds the sum of those copies. */
const MAX_COPIED = 20 * 2 ** 20;
const MAX_LENGTH = 8 * 2 ** 20;
const UNSEEN_TAGS = new Set(["script", "style", "title", "template", "svg"]);
const UNSEEN_STYLE = /(^|[;\s])(display\s*:\s*none|visibility\s*:\s*hidden)/i;
const LINE_TAGS = /^(div|section|article|header|footer|center|address|dt|dd|caption|figcaption|li|tr|td|th)$/;
const MARKS = new Map(
  Object.entries({ b: "**", strong: "**", i: "*", em: "*", s: "~~", del: "~~", strike: "~~" }),
);
/** Marks the edge of a block. However many meet, they make one line break. */
const EDGE = "\0";
/** The same for the edge of a paragraph, which makes an empty line. */
const GAP = "\u0001";
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are the two marks above
const EDGES = /[\0\u0001]/g;

interface Element {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly unseen: boolean;
  readonly preformatted: boolean;
  text: string;
  /** The cells of a row, or the rows of a table. */
  readonly cells: string[];
  readonly rows: string[][];
  items: number;
}

/**
 * A mail's HTML as Markdown, line for line as its writer saw it. Nothing is escaped, since a model reads the
 * text as it stands. Throws a `RangeError` for HTML that is too large or too deeply nested.
 */
export function htmlToMarkdown(html: string): string {
  if (html.length > MAX_LENGTH) throw new RangeError("The HTML is too large.");
  const root = element("", {});
  const open = [root];
  let copied = 0;
  const top = (): Element => open.at(-1) ?? root;
  const parser = new Parser({
    onopentag(tag, attributes) {
      if (open.push(element(tag, attributes, top())) > MAX_DEPTH)
        throw new RangeError("The HTML is nested too deeply.");
    },
    ontext(text) {
      const clean = text.replace(EDGES, "");
      top().text += top().preformatted ? clean.replaceAll(" ", "\u00a0") : clean.replace(/[ \t\r\n]+/g, " ");
    },
    onclosetag() {
      const closed = open.length > 1 ? open.pop() : undefined;
      if (!closed || closed.unseen) return;
      copied += closed.text.length;
      if (copied > MAX_COPIED) throw new RangeError("The HTML is too large.");
      const text = write(closed, open);
      top().text += text;
    },
  });
  parser.end(html.replaceAll("\r\n", "\n"));
  return layOut(root.text).replaceAll("\u00a0", " ");
}

function element(tag: string, attributes: Element["attributes"], parent?: Element): Element {
  const { style = "" } = attributes;
  const unseen = UNSEEN_TAGS.has(tag) || "hidden" in attributes || UNSEEN_STYLE.test(style);
  const preformatted = tag === "pre" || /white-space\s*:\s*pre/i.test(style) || parent?.preformatted === true;
  return {
    tag,
    attributes,
    unseen: unseen || parent?.unseen === true,
    preformatted,
    text: "",
    cells: [],
    rows: [],
    items: 0,
  };
}

function write(closed: Element, ancestors: readonly Element[]): string {
  const { tag, attributes, text } = closed;
  const nearest = (...tags: string[]): Element | undefined =>
    ancestors.findLast((each) => tags.includes(each.tag));
  const paragraph = (content: string): string => GAP + content + GAP;
  if (tag === "br") return "\n";
  if (tag === "hr") return paragraph("---");
  if (tag === "img") return attributes.alt?.trim() ? `[image: ${attributes.alt.trim()}]` : "";
  if (tag === "a") return link(text, attributes.href?.trim() ?? "");
  if (tag === "sup") return `^${text}`;
  if (tag === "code" && !closed.preformatted) return around(text, backticksAround(text, 1));
  if (tag === "pre") return paragraph(preformatted(layOut(text), attributes.class));
  if (tag === "blockquote") return paragraph(layOut(text).replace(/^/gm, ">\u00a0"));
  if (/^h[1-6]$/.test(tag)) return paragraph(`${"#".repeat(Number(tag[1]))} ${layOut(text)}`);
  if (tag === "li") return EDGE + item(layOut(text), nearest("ul", "ol")) + EDGE;
  if (tag === "ul" || tag === "ol") return nearest("li") ? EDGE + text + EDGE : paragraph(text);
  if (tag === "td" || tag === "th") nearest("tr")?.cells.push(...cells(layOut(text), attributes.colspan));
  if (tag === "tr") nearest("table")?.rows.push(closed.cells);
  if (tag === "table") return paragraph(table(closed));
  // Outlook makes each line a paragraph without margins.
  if (tag === "p" && !attributes.class?.startsWith("Mso")) return paragraph(text);
  if (tag === "p" || LINE_TAGS.test(tag)) return EDGE + text + EDGE;
  const mark = MARKS.get(tag);
  return mark && !closed.preformatted ? around(text, mark) : text;
}

/** Turns edges into line breaks, and drops the spaces that a browser would not show. */
function layOut(text: string): string {
  let laid = "";
  let owed = 0;
  let breaks = 2;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are the two marks above
  for (const piece of text.split(/([\0\u0001\n])/)) {
    if (piece === EDGE || piece === GAP) owed = Math.max(owed, piece === GAP ? 2 : 1);
    const content = piece === EDGE || piece === GAP ? "" : piece.replace(/ +/g, " ").replace(/^ | $/g, "");
    if (content === "") continue;
    laid += "\n".repeat(Math.max(owed - breaks, 0)) + content;
    breaks = content === "\n" ? Math.max(breaks, owed) + 1 : 0;
    owed = 0;
  }
  return laid.trimEnd().replace(/^\n+/, "");
}

/** Marks must touch their text, and cannot span lines. */
function around(text: string, mark: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are the two marks above
  return text.replace(/[^\s\0\u0001](?:[^\n\0\u0001]*[^\s\0\u0001])?/g, (line) => mark + line + mark);
}

function link(text: string, href: string): string {
  const label = layOut(text);
  if (
    !/^(https?|mailto):/i.test(href) ||
    [href, `${href}/`].includes(label) ||
    [`mailto:${label}`, `${label}/`].includes(href)
  )
    return text;
  return text.replace(text.trim(), () => (label ? `[${label}](${href})` : href));
}

/** Thunderbird sets signatures and quoted plain text in `pre`, and those are no code. */
function preformatted(text: string, classes = ""): string {
  const fence = backticksAround(text, 3);
  return classes.startsWith("moz-") ? text : `${fence}\n${text}\n${fence}`;
}

function item(text: string, list: Element | undefined): string {
  const start = Number.parseInt(list?.attributes.start ?? "1", 10) || 0;
  const marker = list?.tag === "ol" ? `${start + list.items++}. ` : "- ";
  return marker + text.replaceAll("\n", `\n${"\u00a0".repeat(marker.length)}`);
}

function cells(text: string, colspan = "1"): string[] {
  return Array.from({ length: Math.min(Number.parseInt(colspan, 10) || 1, 20) }, (_, at) =>
    at === 0 ? text : "",
  );
}

/** Mail uses tables for layout as well. One with a single row or column, or with a table inside, is taken for that. */
function table({ rows, text }: Element): string {
  const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
  if (rows.length < 2 || columns < 2 || text.includes("\n|---|")) return text;
  // Text outside the cells must not be lost. A caption can stand above the table.
  const [caption = ""] = layOut(text).split("\n", 1);
  const [all, inCells, inCaption] = [layOut(text), rows.flat().join(""), caption].map((each) =>
    each.replace(/\s/g, ""),
  );
  if (all !== inCells && all !== `${inCaption}${inCells}`) return text;
  const line = (row: readonly string[]): string =>
    `| ${row.map((cell) => cell.replace(/\n+/g, " ").replaceAll("|", "\\|")).join(" | ")} |`;
  const [header = [], ...body] = rows;
  const padded = Array.from({ length: columns }, (_, column) => header[column] ?? "");
  const lines = [line(padded), `|${"---|".repeat(columns)}`, ...body.map(line)].join("\n");
  return all === inCells ? lines : caption + GAP + lines;
}
