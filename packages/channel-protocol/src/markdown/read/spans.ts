import type { Span } from "../document.ts";
import { canClose, canEnclose, canOpen, EMPHASES, type Emphasis } from "./emphasis.ts";

/** Slack refuses a link to a much longer address. A longer one stays text. */
const LONGEST_URL = 2000;
const TOKEN = /\\?`+|\\\*\\\*|\\[*_]|\*+|_+|~+|!?\[|\]|https?:\/\//g;
const TARGET = /\(((?:https?:\/\/|mailto:)(?:[^\s()]|\([^\s()]*\)){1,2000})(?: +("[^"\n]{0,300}"))?\)/iy;
const TARGET_IN_ANGLES =
  /\(<((?:https?:\/\/|mailto:)(?:[^\s()<>]|\([^\s()<>]*\)){1,2000})>(?: +("[^"\n]{0,300}"))?\)/iy;
const ADDRESS = /(?:(?!\]\(|\*\*)[^\s<>"`\u2018-\u201f\u3000-\u303f\uff00-\uff20]){1,2001}/y;

/** A stretch of the source. A mark stays text until its partner turns up. */
interface Piece {
  text: string;
  code?: true;
  link?: string;
  opens?: readonly Emphasis[];
  closes?: readonly Emphasis[];
}

/** Reads the styles, code and links within one block, in one pass. */
export function parseSpans(source: string): Span[] {
  return spansOf(new Scanner(source).scan());
}

class Scanner {
  readonly #source: string;
  readonly #pieces: Piece[] = [];
  /** The latest mark of each kind that may open a style. */
  readonly #openers = new Map<string, { readonly piece: Piece; readonly end: number }>();
  /** The indexes of the pieces that may start a link's label. */
  #brackets: number[] = [];
  #partners: Map<number, number> | undefined;
  #at = 0;

  constructor(source: string) {
    this.#source = source;
  }

  scan(): Piece[] {
    for (let found = this.#match(TOKEN); found; found = this.#match(TOKEN)) {
      const [token] = found;
      this.#take(found.index - this.#at);
      if (token.endsWith("`")) this.#code(token);
      else if (token.endsWith("[")) this.#brackets.push(this.#pieces.push(this.#next(token.length)) - 1);
      else if (token === "]") this.#link();
      else if (token.startsWith("h")) this.#address();
      else this.#mark(token);
    }
    this.#take(this.#source.length - this.#at);
    return this.#pieces;
  }

  #match(pattern: RegExp, at = this.#at): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.#source);
  }

  #next(length: number): Piece {
    this.#at += length;
    return { text: this.#source.slice(this.#at - length, this.#at) };
  }

  #take(length: number): Piece {
    const piece = this.#next(length);
    if (length > 0) this.#pieces.push(piece);
    return piece;
  }

  #code({ length }: string): void {
    this.#partners ??= pairBackticks(this.#source);
    const end = this.#partners.get(this.#at);
    const text = end === undefined ? "" : this.#source.slice(this.#at + length, end);
    const padded = text.startsWith(" ") && text.endsWith(" ");
    // Neither two stray backticks nor two that stand for apostrophes.
    const inWords = /\w\w/.test(this.#source.charAt(this.#at - 1) + this.#source.charAt((end ?? 0) + length));
    if (end === undefined || text.trim() === "" || (length === 1 && (padded || inWords))) this.#take(length);
    else {
      this.#pieces.push({ text: padded ? text.slice(1, -1) : text, code: true });
      this.#at = end + length;
    }
  }

  #link(): void {
    const start = this.#brackets.pop();
    if (start === undefined) return void this.#take(1);
    const pattern = this.#source[this.#at + 2] === "<" ? TARGET_IN_ANGLES : TARGET;
    const [target, link = "", title] = this.#match(pattern, this.#at + 1) ?? [];
    if (!target || link.length > LONGEST_URL) return void this.#take(1);
    const [bracket, ...label] = this.#pieces.slice(start) as [Piece, ...Piece[]];
    bracket.text = label.some(({ text }) => text.trim()) ? "" : link;
    for (const piece of [bracket, ...label]) piece.link = link;
    if (title) this.#pieces.push({ text: ` ${title}` });
    this.#brackets = [];
    this.#at += 1 + target.length;
  }

  /** No mark inside an address is markup, but those at its end may close a style around it. */
  #address(): void {
    const [address = ""] = this.#match(ADDRESS) ?? [];
    const open = [...this.#openers.keys()].join("");
    let unmatched = address.split(/[)\]]/).length - address.split(/[([]/).length;
    let end = address.length;
    const trails = (last: string): boolean =>
      ")]".includes(last) ? unmatched-- > 0 : `.,;:!?'${open}`.includes(last);
    while (trails(address.charAt(end - 1))) end--;
    const piece = this.#take(end);
    if (address.length <= LONGEST_URL && URL.canParse(piece.text)) piece.link = piece.text;
  }

  #mark(mark: string): void {
    const start = this.#at;
    const afterAddress = this.#pieces.at(-1)?.link !== undefined;
    const before = afterAddress ? "a" : this.#source.slice(Math.max(start - 2, 0), start);
    const piece = this.#take(mark.length);
    const after = this.#source.slice(this.#at, this.#at + 2);
    if (!EMPHASES.has(mark)) return;
    // Three asterisks may end two styles at once, as in `**bold and *italic***`.
    const closed = mark === "***" && !this.#openers.has(mark) ? ["*", "**"] : [mark];
    if (closed.every((each) => this.#openers.has(each)) && canClose(mark, before, after)) {
      for (const each of closed) this.#close(each, piece, start);
    } else if (canOpen(mark, before, after)) this.#openers.set(mark, { piece, end: this.#at });
    // Where this mark is plainly text, as in `5*6`, an earlier one may well be too.
    else this.#openers.delete(mark);
  }

  #close(mark: string, closer: Piece, at: number): void {
    const opener = this.#openers.get(mark);
    this.#openers.delete(mark);
    if (!opener || !canEnclose(mark, this.#source.slice(opener.end, at))) return;
    const styles = EMPHASES.get(mark) ?? [];
    const left = mark.startsWith("\\") ? mark.replaceAll("\\", "") : "";
    Object.assign(opener.piece, { text: left, opens: styles });
    closer.text = left + closer.text.slice(mark.length);
    closer.closes = [...(closer.closes ?? []), ...styles];
  }
}

/** From the position of each run of backticks to that of the next run of the same length in its line. */
function pairBackticks(source: string): Map<number, number> {
  const partners = new Map<number, number>();
  const latest = new Map<number, number>();
  for (const { 0: run, index } of source.matchAll(/`+|\n/g)) {
    if (run === "\n") latest.clear();
    else {
      const earlier = latest.get(run.length);
      if (earlier !== undefined) partners.set(earlier, index);
      latest.set(run.length, index);
    }
  }
  return partners;
}

function spansOf(pieces: readonly Piece[]): Span[] {
  const spans: { -readonly [Key in keyof Span]: Span[Key] }[] = [];
  const depth = { bold: 0, italic: 0, strike: 0 };
  let lastStyle = "";
  for (const { text, code, link, opens = [], closes = [] } of pieces) {
    for (const style of closes) depth[style]--;
    for (const style of opens) depth[style]++;
    if (text === "") continue;
    const [bold, italic, strike] = [depth.bold > 0, depth.italic > 0, depth.strike > 0];
    const style = `${bold}${italic}${strike}${code}${link}`;
    const last = spans.at(-1);
    if (last && style === lastStyle) last.text += text;
    else {
      const emphasis = { ...(bold && { bold }), ...(italic && { italic }), ...(strike && { strike }) };
      spans.push({ text, ...emphasis, ...(code && { code }), ...(link && { link }) });
    }
    lastStyle = style;
  }
  return spans;
}
