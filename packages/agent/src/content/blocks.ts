import { excerpt, isRecord, parseExactJson } from "@hooman/core";
import { type FilePart, isFile, type Message, type TextPart, textPart } from "../models/messages.ts";
import type { ModelCall } from "../models/read-reply.ts";
import { isText, type ToolResult, textOf } from "../tools/tool-servers.ts";
import { fileAttachment, pathOf, type Room, textAttachment } from "./attachments.ts";

const MAX_RESULT_BYTES = 60_000;

/** A prompt as a message. The sender's own words are never shortened. */
export async function promptMessage(blocks: readonly unknown[], room: Room): Promise<Message> {
  const content = (await partsFor(blocks, room)).filter((part) => isFile(part) || part.text.trim());
  return { role: "user", content: content.length > 0 ? content : [textPart("[An empty message]")] };
}

/** The result of a call as a message, shortened to fit. */
export async function resultMessage(call: ModelCall, result: ToolResult, room: Room): Promise<Message> {
  const maxBytes = Math.min(MAX_RESULT_BYTES, room.textBytes);
  // A little less for the files, so that their own cuts and the words around them survive the cut of the whole.
  const parts = await partsFor(result.content, { ...room, textBytes: maxBytes * 0.8 });
  const files = parts.filter(isFile);
  const texts = [textOf(parts), structuredText(result)].filter(Boolean);
  const note = (missing: number): string => `[${missing} characters left out]`;
  const share = Buffer.byteLength(texts.join("")) > maxBytes ? maxBytes / texts.length : maxBytes;
  const text = texts.map((text) => excerpt(text, share, note)).join("\n");
  const message = textResult(call, text || (files[0] ? "[Attached]" : "[No output]"), result.isError);
  return files.length > 0 ? { ...message, files } : message;
}

export function textResult({ toolCallId, toolName }: ModelCall, text: string, isError = false): Message {
  const output = { type: isError ? "error-text" : "text", value: text.toWellFormed() } as const;
  return { role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output }] };
}

/** A result's structured content, unless its text already is that, as MCP recommends. */
function structuredText({ content, structuredContent }: ToolResult): string {
  if (structuredContent == null) return "";
  const json = JSON.stringify(structuredContent);
  const repeats = (text: string): boolean => {
    try {
      return JSON.stringify(parseExactJson(text)) === json;
    } catch {
      // It is prose.
      return false;
    }
  };
  return content.filter(isText).some(({ text }) => repeats(text)) ? "" : json;
}

/** Attachments share the room equally. Files beyond what one request takes become their text. */
async function partsFor(blocks: readonly unknown[], room: Room): Promise<(TextPart | FilePart)[]> {
  const sharing = Math.max(1, blocks.filter((block) => isRecord(block) && block.type === "resource").length);
  const share = { ...room, textBytes: Math.floor(room.textBytes / sharing), tokens: room.tokens / sharing };
  const parts: (TextPart | FilePart)[] = [];
  let { totalSize, count } = room.files;
  for (const block of blocks) {
    const part = await partFor(block, share);
    const isExcess = isFile(part) && (count === 0 || part.data.length > totalSize);
    parts.push(isExcess ? textPart(part.fallback ?? "") : part);
    if (isFile(part) && !isExcess) [totalSize, count] = [totalSize - part.data.length, count - 1];
  }
  return parts;
}

/** ACP and MCP share their content blocks, but a tool's have been checked by nobody. */
async function partFor(block: unknown, room: Room): Promise<TextPart | FilePart> {
  if (isText(block)) return textPart(block.text);
  const { type, resource, ...fields } = isRecord(block) ? block : ({} as Record<string, unknown>);
  const { uri, name, text, data, blob = data } = isRecord(resource) ? resource : fields;
  if (type === "resource_link") return textPart(`[${name}](${pathOf(uri) ?? uri})`);
  if (type === "resource" && typeof text === "string") return textAttachment(text, uri, room);
  if (typeof blob === "string") return fileAttachment(blob, uri, room);
  return textPart(JSON.stringify(block ?? null));
}
