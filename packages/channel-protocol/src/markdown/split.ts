import { type Block, plainParagraph } from "./document.ts";
import { BLOCK_GAP, sliceable } from "./slice.ts";
import { renderText } from "./write/text.ts";

/** Whether a platform takes these blocks as one message. */
export type Fits = (blocks: readonly Block[]) => boolean;

/** Where a part may end, best first. */
const GAPS = [BLOCK_GAP, "\n", " "];
/** No emoji or letter with accents is longer than this. */
const GRAPHEME_ROOM = 32;

/**
 * Divides blocks into parts that each fit: between blocks if it can, else between lines, rows or items, then
 * words, then characters. What is cut keeps its meaning: code stays code, a table repeats its header, and
 * items keep their numbers.
 *
 * @example
 * const parts = [...splitBlocks(parseMarkdown(answer), (blocks) => renderText(blocks).length <= 160)];
 */
export function splitBlocks(blocks: readonly Block[], fits: Fits): Generator<readonly Block[]> {
  return split(blocks, fits, true);
}

function* split(blocks: readonly Block[], fits: Fits, mayFlatten: boolean): Generator<readonly Block[]> {
  const { text, slice, indexAt, startOf } = sliceable(blocks);
  let room = 1024;
  for (let from = 0; from < text.length; ) {
    const fitsUpTo = (length: number): boolean => fits(slice(from, from + length));
    room = longest(fitsUpTo, room, text.length - from);
    const blockEnd = startOf(indexAt(from) + 1);
    if (mayFlatten && from + room < blockEnd - 1 && !hasRoomForText(slice(from, from + 1), fits)) {
      yield* split(slice(from, blockEnd).map(flatten), fits, false);
      from = blockEnd;
      continue;
    }
    let length = from + room === text.length ? room : findCut(text, from, room);
    // Less text can take more room, as when a cut makes a word look like a mention.
    while (length < room && length > 2 && !fitsUpTo(length)) length = findCut(text, from, length - 1);
    if (text.slice(from, from + length).trim()) yield slice(from, from + length);
    from += length;
    if (text[from] === "\n" || text[from] === BLOCK_GAP) from++;
  }
}

/** The greatest length that fits, to within 2 %, found in a few tries from `guess`. At least 1. */
function longest(fits: (length: number) => boolean, guess: number, most: number): number {
  let [low, high] = [0, Math.min(guess, most)];
  for (let step = Math.ceil(guess / 8); fits(high); step *= 4) {
    if (high === most) return most;
    [low, high] = [high, Math.min(high + step, most)];
  }
  while (high - low > 1 + low / 50) {
    const middle = (low + high) >> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return Math.max(low, 1);
}

/** False if what every part has to repeat, such as a header or a link's address, fills half of a message. */
function hasRoomForText(smallest: readonly Block[], fits: Fits): boolean {
  return fits([...smallest, ...smallest]);
}

function flatten(block: Block): Block {
  const text = renderText([block]);
  return block.type === "table" || block.type === "code" ? { type: "code", text } : plainParagraph(text);
}

/** The length of the part that starts at `from` and may have `room` characters. */
function findCut(text: string, from: number, room: number): number {
  const window = text.slice(from, from + 2 * room + GRAPHEME_ROOM);
  let passed = 0;
  for (const [rank, gap] of GAPS.entries()) {
    const at = window.lastIndexOf(gap, gap === " " ? room - 1 : room);
    if (at <= passed) continue;
    passed = at;
    // A short part is worth it if the block, line or word after it then stays whole.
    const following = window.slice(at + 1, at + 2 + room);
    const staysWhole =
      following.length <= room || GAPS.slice(0, rank + 1).some((end) => following.includes(end));
    if (at > room / 2 || staysWhole) return gap === " " ? at + 1 : at;
  }
  const start = Math.max(room - GRAPHEME_ROOM, 0);
  const near = window.slice(start, room + GRAPHEME_ROOM);
  const grapheme = new Intl.Segmenter().segment(near).containing(room - start)?.index ?? 0;
  if (grapheme > 1) return start + grapheme;
  // One grapheme can outgrow a whole part. Then at least no surrogate pair is cut.
  return window.slice(0, room).isWellFormed() ? room : room - 1 || 2;
}
