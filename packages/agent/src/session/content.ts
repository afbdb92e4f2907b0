import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { FilePart, ModelMessage, TextPart } from "ai";
import type { ModelCall } from "../models/model-output.ts";
import { isText, type ToolResult, textOf } from "../tools/tool-servers.ts";
import type { Entry } from "./history.ts";

const READABLE = /^(image\/(png|jpeg|gif|webp)|application\/pdf)$/;

const text = (text: string): TextPart => ({ type: "text", text: text.toWellFormed() });
const isFile = (part: { type: string }): part is FilePart => part.type === "file";

/** ACP and MCP share their content blocks, but a tool's have been checked by nobody. */
function partOf(unchecked: unknown): TextPart | FilePart {
  if (isText(unchecked)) return text(unchecked.text);
  const block = unchecked as ContentBlock | undefined;
  switch (block?.type) {
    case "image":
    case "audio":
      return media(block.data, block.mimeType);
    case "resource_link":
      return text(`[${block.name}](${block.uri})`);
    case "resource": {
      const { uri, mimeType, text: body, blob } = (block.resource ?? {}) as Record<string, unknown>;
      return typeof body === "string" ? text(`The contents of ${uri}:\n${body}`) : media(blob, mimeType, uri);
    }
    default:
      return text(JSON.stringify(block ?? null));
  }
}

function media(data: unknown, mediaType: unknown, uri?: unknown): TextPart | FilePart {
  // The AI SDK would fetch data that reads as a URL. Base64 never has a colon.
  if (typeof data === "string" && !data.includes(":") && READABLE.test(String(mediaType))) {
    return { type: "file", data, mediaType: String(mediaType) };
  }
  return text(`[${uri ?? "An attachment"} of type ${mediaType}, which you cannot be shown]`);
}

export function promptEntry(prompt: readonly ContentBlock[]): Entry {
  const content = prompt.map(partOf).filter((part) => isFile(part) || part.text.trim());
  return { role: "user", content: content.length > 0 ? content : [text("[An empty message]")] };
}

/** The result of a call, with at most `most` characters of its text. */
export function resultEntry({ toolCallId, toolName }: ModelCall, result: ToolResult, most: number): Entry {
  const parts = result.content.map(partOf);
  const files = parts.filter(isFile);
  const whole =
    textOf(parts) || JSON.stringify(result.structuredContent) || (files[0] ? "[Attached]" : "[No output]");
  const value =
    whole.length > most
      ? `${whole.slice(0, most / 2)}\n[${whole.length - most} characters left out]\n${whole.slice(-most / 2)}`
      : whole;
  const output = { type: result.isError ? "error-text" : "text", value: value.toWellFormed() } as const;
  const content = [{ type: "tool-result", toolCallId, toolName, output } as const];
  return { role: "tool", content, ...(files.length > 0 && { files }) };
}

/** The chat formats take only text as a result, so a tool's images follow the results as the user's. */
export function toMessages(entries: readonly Entry[]): ModelMessage[] {
  const messages: ModelMessage[] = [];
  const waiting: FilePart[] = [];
  for (const [index, { files = [], ...message }] of entries.entries()) {
    messages.push(message);
    waiting.push(...files);
    if (waiting.length === 0 || entries[index + 1]?.role === "tool") continue;
    messages.push({
      role: "user",
      content: [text("[Attached to the tool results above]"), ...waiting.splice(0)],
    });
  }
  return messages;
}

export function partsOf({ content }: Entry): Exclude<Entry["content"], string>[number][] {
  return typeof content === "string" ? [text(content)] : content;
}

export function filesOf(entry: Entry): FilePart[] {
  return [...(entry.files ?? []), ...partsOf(entry).filter(isFile)];
}

/** The entry with a note in the place of each file, or the same object if it has none. */
export function withoutFiles(entry: Entry): Entry {
  if (filesOf(entry).length === 0) return entry;
  const note = "[A file is left out here, because the model's provider refused it]";
  const content = partsOf(entry).map((part) => {
    if (part.type !== "tool-result" || part.output.type !== "text") return isFile(part) ? text(note) : part;
    return { ...part, output: { type: "text", value: `${part.output.value}\n${note}` } };
  });
  return { role: entry.role, content } as Entry;
}

/** An entry as plain text, without thoughts or the bytes of files. */
export function transcribe(entry: Entry): string {
  const lines = partsOf(entry).flatMap((part) => {
    if (part.type === "tool-call") return `Calls ${part.toolName} with ${JSON.stringify(part.input)}`;
    if (part.type === "tool-result") return "value" in part.output ? String(part.output.value) : [];
    return part.type === "text" ? part.text : isFile(part) ? `[${part.mediaType}]` : [];
  });
  return lines.join("\n");
}
