// Telegram's two kinds of formatted text, as Markdown: text with entities, and the blocks of a rich message.
import { backticksAround } from "@hooman/core";
import type { MessageEntity, RichBlock, RichMessageButton, RichText } from "grammy/types";

/** Marks only the styles that change what the words mean. Links are reported beside the text. */
export function withEntities(text: string, entities: readonly MessageEntity[] = []): string {
  let result = "";
  let end = 0;
  for (const entity of entities) {
    const part = text.slice(entity.offset, entity.offset + entity.length);
    const marked = entity.offset >= end ? markEntity(entity, part) : undefined;
    if (marked === undefined) continue;
    result += text.slice(end, entity.offset) + marked;
    end = entity.offset + entity.length;
  }
  return result + text.slice(end);
}

function markEntity(entity: MessageEntity, text: string): string | undefined {
  if (entity.type === "strikethrough") return `~~${text}~~`;
  if (entity.type === "pre") return fenced(text, entity.language);
  return entity.type.endsWith("blockquote") ? quoted(text) : undefined;
}

export function readBlocks(blocks: readonly RichBlock[] = []): string {
  return blocks.map(readBlock).filter(Boolean).join("\n\n");
}

function readBlock(block: RichBlock): string {
  switch (block.type) {
    case "heading":
      return `${"#".repeat(block.size)} ${inline(block.text)}`;
    case "pre":
      return fenced(inline(block.text), block.language);
    case "divider":
      return "---";
    case "anchor":
      return "";
    case "mathematical_expression":
      return `$$${block.expression}$$`;
    case "list":
      return block.items
        .map(({ label, has_checkbox, is_checked, blocks }) => {
          const box = has_checkbox ? `[${is_checked ? "x" : " "}] ` : "";
          return `${label} ${box}${readBlocks(blocks).replaceAll("\n", "\n  ")}`;
        })
        .join("\n");
    case "blockquote":
      return quoted(lines(readBlocks(block.blocks), inline(block.credit)));
    case "expandable_blockquote":
    case "pullquote":
      return quoted(lines(inline(block.text), inline(block.credit)));
    case "table": {
      const rows = block.cells.map((row) => `| ${row.map((cell) => inline(cell.text)).join(" | ")} |`);
      return lines(inline(block.caption), ...rows);
    }
    case "details":
      return lines(inline(block.summary), readBlocks(block.blocks));
    case "buttons":
      return block.buttons.map(button).join(" ");
    default:
      return readOtherBlock(block);
  }
}

/** Paragraphs, media, and the kinds that Telegram has yet to invent: their words, or else their name. */
function readOtherBlock(block: {
  type: string;
  text?: RichText;
  blocks?: RichBlock[];
  location?: { latitude: number; longitude: number };
  caption?: { text: RichText; credit?: RichText };
}): string {
  const { type, text, blocks, location, caption } = block;
  const name = location ? `[${type}: ${location.latitude}, ${location.longitude}]` : `[${type}]`;
  const body = text === undefined ? readBlocks(blocks) || name : inline(text);
  return lines(body, inline(caption?.text), inline(caption?.credit));
}

function inline(rich: RichText = ""): string {
  if (typeof rich === "string") return rich;
  if (Array.isArray(rich)) return rich.map(inline).join("");
  const text = "text" in rich ? inline(rich.text) : undefined;
  const link = (target: string): string => (text === target ? target : `[${text}](${target})`);
  switch (rich.type) {
    case "url":
      return link(rich.url);
    case "email_address":
      return link(rich.email_address);
    case "phone_number":
      return link(rich.phone_number);
    case "strikethrough":
      return `~~${text}~~`;
    case "superscript":
      return `^(${text})`;
    case "subscript":
      return `_(${text})`;
    case "custom_emoji":
      return rich.alternative_text;
    case "mathematical_expression":
      return `$${rich.expression}$`;
    case "button":
      return button(rich.button);
    case "anchor":
      return "";
    default:
      return text ?? `[${rich.type}]`;
  }
}

export function button(pressable: Pick<RichMessageButton, "text"> & { url?: string }): string {
  return `[button: ${inline(pressable.text)}]${pressable.url ? `(${pressable.url})` : ""}`;
}

function fenced(code: string, language = ""): string {
  const fence = backticksAround(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}

const quoted = (text: string): string => text.replace(/^/gm, "> ");
export const lines = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join("\n");
