// CommonMark settles every doubt in favour of markup, and a parser for it drops what it cannot place, such as
// a row's extra cells. An agent's answer is full of paths, sums and globs, so this one keeps the characters.
import { type Block, type List, plainParagraph } from "../document.ts";
import { parseSpans } from "./spans.ts";
import { readTable } from "./table.ts";

/** Anything nested deeper stays text. Each level reads its lines again, so this keeps the time linear. */
const MAX_DEPTH = 8;

const FENCE = /^([ \t]*)(`{3,}(?=[^`]*$)|~~~(?=\w*$))(.*)$/s;
const LANGUAGE = /^[\w+#.-]{1,20}$/;
const HEADING = /^ {0,3}(#{1,6}) +(\S.*)$/s;
const RULE = /^ {0,3}(?:-{3,}|\*{3,}|_{3,})\s*$/;
/** Not `> 5 ms`, `>= 5` or Python's `>>>`. */
const QUOTE = /^[ \t]*>>? +(?=\D|\d{1,9}[.)] )(?=\S)/;
const QUOTE_PREFIX = /^[ \t]*>(?: |$|(?=>))/;
/** Not the `* * * * *` of a crontab. */
const ITEM = /^([ \t]*)([-+*]|\d{1,9}[.)])([ \t]+)(?=\S)(?![-+*](?:\s|$))/;
/** Before one of these a bullet may be a sign. */
const AMOUNT = /^[\p{N}\p{Sc}]|^\.\d/u;
const INDENTED = /^(?: {4}|\t)/;

/** A block, and the index of the line after it. */
type Read = readonly [block: Block, next: number] | undefined;

/**
 * Reads Markdown as agents write it. Whatever might not be markup stays text: HTML, `5*6*7`, `__init__`,
 * `2~4` and backslashes.
 *
 * @example
 * parseMarkdown("**Done**: <b>");
 * // [{ type: "paragraph", spans: [{ text: "Done", bold: true }, { text: ": <b>" }] }]
 */
export function parseMarkdown(markdown: string): Block[] {
  return readBlocks(markdown.toWellFormed().split(/\r?\n/), 0);
}

function readBlocks(lines: readonly string[], depth: number): Block[] {
  const blocks: Block[] = [];
  const lastTildes = lines.findLastIndex((line) => line.trim() === "~~~");
  let prose: string[] = [];
  const endProse = (): void => {
    if (prose.length > 0) blocks.push({ type: "paragraph", spans: parseSpans(prose.join("\n")) });
    prose = [];
  };
  const readBlock = (line: string, at: number): Read => {
    // Compilers underline with tildes, so those open a block only if others close it.
    if (FENCE.test(line) && (line.includes("```") || at < lastTildes)) return readFenced(lines, at);
    if (depth === 0 && INDENTED.test(line)) return prose.length > 0 ? undefined : readIndented(lines, at);
    const [, hashes, title = ""] = HEADING.exec(line) ?? [];
    if (hashes)
      return [{ type: "heading", level: hashes.length, spans: parseSpans(title.trimEnd()) }, at + 1];
    if (RULE.test(line)) return [{ type: "rule" }, at + 1];
    if (depth < MAX_DEPTH && QUOTE.test(line)) return readQuote(lines, at, depth);
    if (depth < MAX_DEPTH && ITEM.test(line)) return readList(lines, at, depth);
    return readTable(lines, at);
  };
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] ?? "";
    const blank = line.trim() === "";
    const read = blank ? undefined : readBlock(line, at);
    if (blank || read) endProse();
    else prose.push(line.trimEnd());
    if (read) blocks.push(read[0]);
    at = read?.[1] ?? at + 1;
  }
  endProse();
  return blocks;
}

/** The index of the first line from `from` on that fails `test`. */
function skip(lines: readonly string[], from: number, test: (line: string) => boolean): number {
  let at = from;
  while (at < lines.length && test(lines[at] ?? "")) at++;
  return at;
}

function indentOf(line: string): number {
  return line.search(/[^ \t]|$/);
}

function outdent(line: string, most: number): string {
  return line.slice(Math.min(indentOf(line), most));
}

/** The index of the line that closes the fence at `at`, or the number of lines if none does. */
function fenceEnd(lines: readonly string[], at: number, opening: string, indent: number): number {
  const fence = FENCE.exec(opening)?.[2] ?? "";
  const closes = (line: string): boolean =>
    line.trim().startsWith(fence) && /^(?:`+|~+)$/.test(line.trim()) && indentOf(line) < indent + 4;
  return skip(lines, at + 1, (line) => !closes(line));
}

function readFenced(lines: readonly string[], at: number): Read {
  const opening = lines[at] ?? "";
  const indent = indentOf(opening);
  const end = fenceEnd(lines, at, opening, indent);
  const code = lines.slice(at + 1, end).map((line) => outdent(line, indent));
  const text = code.join("\n");
  if (text.trim() === "")
    return [
      plainParagraph(
        lines
          .slice(at, end + 1)
          .join("\n")
          .trim(),
      ),
      end + 1,
    ];
  const info = FENCE.exec(opening)?.[3]?.trim() ?? "";
  if (LANGUAGE.test(info)) return [{ type: "code", text, language: info }, end + 1];
  return [{ type: "code", text: info ? `${info}\n${text}` : text }, end + 1];
}

function readIndented(lines: readonly string[], at: number): Read {
  const end = skip(lines, at, (line) => INDENTED.test(line) || line.trim() === "");
  const code = lines.slice(at, end).map((line) => line.replace(INDENTED, ""));
  return [{ type: "code", text: code.join("\n").trimEnd() }, end];
}

function readQuote(lines: readonly string[], at: number, depth: number): Read {
  const end = skip(lines, at, (line) => QUOTE_PREFIX.test(line));
  const inner = lines.slice(at, end).map((line) => line.replace(QUOTE_PREFIX, ""));
  return [{ type: "quote", blocks: readBlocks(inner, depth + 1) }, end];
}

function readList(lines: readonly string[], from: number, depth: number): Read {
  const items: Block[][] = [];
  const markers: string[] = [];
  const numbered = /^\s*\d/.test(lines[from] ?? "");
  let signed = false;
  let at = from;
  for (;;) {
    const [prefix, indent = "", marker = ""] = ITEM.exec(lines[at] ?? "") ?? [];
    if (!prefix || /\d/.test(marker) !== numbered) break;
    const { inner, next } = readItem(lines, at, indent.length, prefix.length);
    signed ||= marker === "+" || AMOUNT.test(inner[0] ?? "");
    markers.push(marker);
    items.push(readBlocks(inner, depth + 1));
    at = next;
  }
  const start = numbered ? Number.parseInt(markers[0] ?? "", 10) : undefined;
  const regular =
    start === undefined ? !signed : start > 0 && markers.every((each, index) => each === `${start + index}.`);
  const list: List = { type: "list", start, items, ...(!regular && { markers }) };
  return [list, at];
}

/** An item has every following line that is indented further than its marker, and all of a code block. */
function readItem(
  lines: readonly string[],
  from: number,
  indent: number,
  width: number,
): { inner: string[]; next: number } {
  const inner: string[] = [];
  let codeEnd = -1;
  let at = from;
  for (; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (at > from && at > codeEnd && line.trim() !== "" && indentOf(line) <= indent) break;
    const text = at === from ? withCheckbox(line.slice(width)) : outdent(line, width);
    if (at > codeEnd && text.includes("```") && FENCE.test(text))
      codeEnd = fenceEnd(lines, at, text, width + indentOf(text));
    inner.push(text);
  }
  return { inner, next: at };
}

function withCheckbox(text: string): string {
  return text.replace(/^\[ \] /, "☐ ").replace(/^\[x\] /i, "☑ ");
}
