/** A run of text in one style. `text` is literal: no character in it is markup, and it is never empty. */
export interface Span {
  readonly text: string;
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly strike?: boolean;
  readonly code?: boolean;
  /** An `http`, `https` or `mailto` address. */
  readonly link?: string;
}

export interface List {
  readonly type: "list";
  /** The first number of a numbered list. A bulleted list has none. */
  readonly start?: number;
  /**
   * Each item's marker as it was written. It is there when a platform's own bullets or numbers would say
   * something else: for items numbered 2, 5 and 9, or for `+ 5` and `- 3`.
   */
  readonly markers?: readonly string[];
  readonly items: readonly (readonly Block[])[];
}

export interface Table {
  readonly type: "table";
  /** Rows of cells, the header first. Rows may differ in length. */
  readonly rows: readonly (readonly (readonly Span[])[])[];
}

/** What Markdown can say, in the few shapes that a platform's own format has to be made from. */
export type Block =
  | { readonly type: "paragraph"; readonly spans: readonly Span[] }
  | { readonly type: "heading"; readonly level: number; readonly spans: readonly Span[] }
  | { readonly type: "code"; readonly text: string; readonly language?: string }
  | { readonly type: "quote"; readonly blocks: readonly Block[] }
  | { readonly type: "rule" }
  | List
  | Table;

/** What stands before an item of a list. */
export function markerOf({ start, markers }: List, index: number, bullet = "-"): string {
  return markers?.[index] ?? (start === undefined ? bullet : `${start + index}.`);
}

/** A list as lines that start with their markers, for where a platform's own list would change those. */
export function spellOutList(list: List): Block[] {
  const blocks: Block[] = [];
  let lines: Span[] | undefined;
  for (const [index, item] of list.items.entries()) {
    if (lines) lines.push({ text: "\n" });
    else {
      lines = [];
      blocks.push({ type: "paragraph", spans: lines });
    }
    lines.push({ text: `${markerOf(list, index)} ` });
    const [first] = item;
    if (first?.type === "paragraph") for (const span of first.spans) lines.push(span);
    for (const block of item.slice(first?.type === "paragraph" ? 1 : 0)) {
      blocks.push(block);
      lines = undefined;
    }
  }
  return blocks;
}

export function plainParagraph(text: string): Block {
  return { type: "paragraph", spans: [{ text }] };
}
