/** The lines that open and close a code block. Both are short enough to repeat in every part. */
interface Fence {
  readonly opening: string;
  readonly closing: string;
}

const FENCE = /^( {0,12})(`{3,12}(?=[^`]*$)|~{3,12}(?!~))(.*)$/s;
const LONGEST_LANGUAGE = 20;
/** Room for a line break, the deepest indent and the longest fence. */
const CLOSING_ROOM = 25;
const SMALLEST_LIMIT = 100;

/**
 * Cuts Markdown into parts of at most `limit` UTF-16 units: between paragraphs if it can, else between lines,
 * words or characters, and never inside an emoji. A code block that is cut is closed and opened again.
 */
export function splitMarkdown(text: string, limit: number): string[] {
  if (limit < SMALLEST_LIMIT) throw new RangeError(`A part must have room for ${SMALLEST_LIMIT} characters.`);
  const parts: string[] = [];
  let head = "";
  let start = 0;
  while (head.length + text.length - start > limit) {
    const room = limit - head.length - CLOSING_ROOM;
    const { end, next } = findCut(text.slice(start, start + room + CLOSING_ROOM), room);
    const part = head + text.slice(start, start + end);
    const fence = openFence(part);
    parts.push(fence ? `${part}\n${fence.closing}` : part);
    head = fence ? `${fence.opening}\n` : "";
    start += next;
  }
  parts.push(head + text.slice(start));
  return parts.filter(hasContent);
}

/** Where a part of at most `room` units ends, and where the next begins. */
function findCut(window: string, room: number): { end: number; next: number } {
  for (const gap of ["\n\n", "\n", " "]) {
    let end = window.lastIndexOf(gap, room);
    // Backticks in the middle of a line would open a code block at the start of a part.
    while (gap === " " && end > 0 && /^ *[`~]/.test(window.slice(end)))
      end = window.lastIndexOf(gap, end - 1);
    if (end > room / 2) return { end, next: end + gap.length };
  }
  const grapheme = new Intl.Segmenter().segment(window).containing(room)?.index;
  // One grapheme can outgrow a whole part. Then at least no surrogate pair is cut.
  const end = grapheme || (window.slice(0, room).isWellFormed() ? room : room - 1);
  return { end, next: end };
}

/** The code block that is still open at the end of `markdown`. */
function openFence(markdown: string): Fence | undefined {
  let open: Fence | undefined;
  for (const line of markdown.split("\n")) {
    const [, indent, marks, info = ""] = FENCE.exec(line) ?? [];
    if (marks === undefined) continue;
    const language = info.trim().length <= LONGEST_LANGUAGE ? info.trim() : "";
    if (!open) open = { opening: indent + marks + language, closing: indent + marks };
    else if (marks.startsWith(open.closing.trim()) && info.trim() === "") open = undefined;
  }
  return open;
}

/** Platforms refuse an empty message, and a cut next to a fence can leave an empty code block. */
function hasContent(part: string, _index: number, parts: string[]): boolean {
  if (part.trim() === "") return false;
  return parts.length === 1 || !/^ *(`{3,}|~{3,})[\w-]*\n\s*\1\s*$/.test(part);
}
