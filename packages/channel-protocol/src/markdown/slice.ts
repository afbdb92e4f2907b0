// Gives every character of a document a position, so that any stretch of it can be taken as a document.
import type { Block, List, Span, Table } from "./document.ts";

/** Stands between two blocks in a {@link Sliceable}'s text, where lines, items and rows have a line break. */
export const BLOCK_GAP = "\f";

interface Sliceable<T> {
  /** The characters without any markup. The indexes of this are the positions. */
  readonly text: string;
  /** What lies from `from` up to `to`, within all that encloses it. */
  slice(from: number, to: number): readonly T[];
}

interface Sequence<T> extends Sliceable<T> {
  /** The index of the member at this position. */
  indexAt(position: number): number;
  /** The position of a member's first character. */
  startOf(index: number): number;
}

export function sliceable(blocks: readonly Block[]): Sequence<Block> {
  // A heading belongs with what follows it.
  return sequence(blocks.map(ofBlock), (index) => (blocks[index]?.type === "heading" ? "\n" : BLOCK_GAP));
}

function ofBlock(block: Block): Sliceable<Block> {
  switch (block.type) {
    case "paragraph":
    case "heading":
      return wrap(ofSpans(block.spans), (spans) => ({ ...block, spans }));
    case "quote":
      return wrap(sliceable(block.blocks), (blocks) => ({ ...block, blocks }));
    case "code":
      return ofText(block);
    case "list":
      return ofList(block);
    case "table":
      return ofTable(block);
    case "rule":
      return { text: "—", slice: () => [block] };
  }
}

function ofText<T extends { readonly text: string }>(whole: T): Sliceable<T> {
  return { text: whole.text, slice: (from, to) => [{ ...whole, text: whole.text.slice(from, to) }] };
}

function ofSpans(spans: readonly Span[]): Sliceable<Span> {
  return sequence(spans.map(ofText), () => "");
}

/** An item keeps its number. The rest of an item that was cut stands before the list, with no marker. */
function ofList(list: List): Sliceable<Block> {
  const items = sequence(
    list.items.map((item) => wrap(sliceable(item), (blocks) => blocks)),
    () => "\n",
  );
  return {
    text: items.text,
    slice(from, to) {
      const index = items.indexAt(from);
      const first = from > items.startOf(index) ? index + 1 : index;
      const start = Math.min(items.startOf(first), to);
      const rest = items.slice(from, start).flat();
      const whole = items.slice(start, to);
      if (whole.length === 0) return rest;
      const markers = list.markers?.slice(first, first + whole.length);
      return [
        ...rest,
        { ...list, start: list.start === undefined ? undefined : list.start + first, markers, items: whole },
      ];
    },
  };
}

/** Every slice has the header. In a row that was cut, each cell stays in its column. */
function ofTable({ rows }: Table): Sliceable<Block> {
  const header = rows.slice(1).some((row) => row.some((cell) => cell.length > 0)) ? rows.slice(0, 1) : [];
  const body = rows.slice(header.length).map((row): Sliceable<Table["rows"][number]> => {
    // The space after each cell gives an empty one a position too.
    const cells = sequence(
      row.map(ofSpans).map((cell) => ({
        text: `${cell.text} `,
        slice: (from: number, to: number) => [cell.slice(from, to)],
      })),
      () => "",
    );
    return {
      text: cells.text,
      slice: (from, to) => [
        [...Array.from({ length: cells.indexAt(from) }, () => []), ...cells.slice(from, to)],
      ],
    };
  });
  return wrap(
    sequence(body, () => "\n"),
    (part) => ({ type: "table", rows: [...header, ...part] }),
  );
}

function wrap<Inner, Outer>(
  inner: Sliceable<Inner>,
  enclose: (slice: readonly Inner[]) => Outer,
): Sliceable<Outer> {
  return {
    text: inner.text,
    slice(from, to) {
      const slice = inner.slice(from, to);
      return slice.length > 0 ? [enclose(slice)] : [];
    },
  };
}

/** A slice takes time in proportion to its own length, not to the sequence's. */
function sequence<T>(members: readonly Sliceable<T>[], gapAfter: (index: number) => string): Sequence<T> {
  const starts: number[] = [];
  let text = "";
  for (const [index, member] of members.entries()) {
    if (index > 0) text += gapAfter(index - 1);
    starts.push(text.length);
    text += member.text;
  }
  const startOf = (index: number): number => starts[index] ?? text.length;
  const indexAt = (position: number): number => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (startOf(middle) <= position) low = middle;
      else high = middle;
    }
    return low;
  };
  const slice = (from: number, to: number): T[] => {
    const found: T[] = [];
    for (let index = indexAt(from); index < members.length && startOf(index) < to; index++) {
      const member = members[index] as Sliceable<T>;
      const first = Math.max(from - startOf(index), 0);
      const last = Math.min(to - startOf(index), member.text.length);
      if (first < last) for (const each of member.slice(first, last)) found.push(each);
    }
    return found;
  };
  return { text, slice, indexAt, startOf };
}
