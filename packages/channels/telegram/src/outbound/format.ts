// Markdown as text and entities. No parse mode is involved, so nothing in the text can be taken for markup.
import {
  type Block,
  type List,
  markerOf,
  renderText,
  type Span,
  spansText,
} from "@hooman/channel-protocol/markdown";
import type { MessageEntity } from "grammy/types";

export const MAX_TEXT = 4096;
/** Telegram drops the entities past this many without a word, and a link's address with them. */
const MAX_ENTITIES = 100;
/** Telegram links text only to a public web address. Any other is spelled out. */
const LINKABLE = /^https?:\/\/[\w-]+\.[\w.-]+(?:[/?#:]|$)/i;

export interface Formatted {
  text: string;
  entities: MessageEntity[];
}

type Style = MessageEntity extends infer Entity
  ? Entity extends unknown
    ? Omit<Entity, "offset" | "length">
    : never
  : never;

/** Telegram notifies whoever is named like this, except in code or a link. A name may go on in the next span. */
const MENTION = /(?<!\w)(@\w{3,32}(?!\w)|@\w*$)/;

/** Whether one message holds these blocks, also if it has to go without its formatting. */
export function fits(blocks: readonly Block[]): boolean {
  return [plain, format].every((write) => {
    const { text, entities } = write(blocks);
    return text.length <= MAX_TEXT && entities.length <= MAX_ENTITIES;
  });
}

export function format(blocks: readonly Block[]): Formatted {
  const out: Formatted = { text: "", entities: [] };
  writeBlocks(out, blocks, "\n\n", { indent: "", quoted: false });
  out.entities.sort((a, b) => a.offset - b.offset || b.length - a.length);
  return out;
}

/** Without styles, and with the address of each link spelled out. */
export function plain(blocks: readonly Block[]): Formatted {
  const out: Formatted = { text: "", entities: [] };
  writeSpan(out, { text: renderText(blocks) });
  return out;
}

interface Place {
  readonly indent: string;
  readonly quoted: boolean;
}

function writeBlocks(out: Formatted, blocks: readonly Block[], gap: string, place: Place): void {
  for (const [index, block] of blocks.entries()) {
    if (index > 0) out.text += block.type === "list" ? gap : gap + place.indent;
    writeBlock(out, block, place);
  }
}

function writeBlock(out: Formatted, block: Block, place: Place): void {
  const start = out.text.length;
  switch (block.type) {
    case "paragraph":
    case "heading":
      for (const span of block.spans)
        writeSpan(out, block.type === "heading" ? { ...span, bold: true } : span);
      break;
    case "quote":
      writeBlocks(out, block.blocks, "\n", { ...place, quoted: true });
      // Telegram's quotes do not nest.
      if (!place.quoted) style(out, start, { type: "blockquote" });
      break;
    case "list":
      writeList(out, block, place);
      break;
    default:
      out.text += renderText([block]);
      if (block.type !== "rule")
        style(out, start, { type: "pre", ...("language" in block && { language: block.language }) });
  }
}

function writeList(out: Formatted, list: List, place: Place): void {
  for (const [index, item] of list.items.entries()) {
    out.text += `${index > 0 ? "\n" : ""}${place.indent}${markerOf(list, index, "•")} `;
    writeBlocks(out, item, "\n", { ...place, indent: `${place.indent}   ` });
  }
}

function writeSpan(out: Formatted, given: Span): void {
  const { link, text } = given;
  const span =
    link && !LINKABLE.test(link) ? { ...given, text: spansText([{ text, link }]), link: undefined } : given;
  const pieces = span.code || span.link ? [span.text] : span.text.split(MENTION);
  for (const [index, piece] of pieces.entries()) {
    const start = out.text.length;
    out.text += piece;
    // Code cannot overlap any other style.
    if (index % 2 === 1 || (span.code && !span.link)) style(out, start, { type: "code" });
    else for (const each of stylesOf(span)) style(out, start, each);
  }
}

function stylesOf({ text, bold, italic, strike, link }: Span): Style[] {
  const styles: Style[] = [];
  if (bold) styles.push({ type: "bold" });
  if (italic) styles.push({ type: "italic" });
  if (strike) styles.push({ type: "strikethrough" });
  // Telegram finds a bare address by itself.
  if (link && link !== text) styles.push({ type: "text_link", url: link });
  return styles;
}

/** Styles all that has been written since `offset`. */
function style(out: Formatted, offset: number, entity: Style): void {
  if (out.text.length > offset) out.entities.push({ ...entity, offset, length: out.text.length - offset });
}
