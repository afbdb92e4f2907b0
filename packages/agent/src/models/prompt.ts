import type { LanguageModelV4Message, LanguageModelV4Prompt } from "@ai-sdk/provider";
import { parseExactJson } from "@hooman/core";
import { type FilePart, type Message, type Part, partsOf, textPart } from "./messages.ts";

/** The messages as the AI SDK's providers take them. */
export function toPrompt(messages: readonly Message[]): LanguageModelV4Prompt {
  const merged: { role: Message["role"]; parts: Part[] }[] = [];
  // Many chat templates insist that roles alternate.
  function add(role: Message["role"], parts: readonly Part[]): void {
    const last = merged.at(-1);
    if (last?.role === role) last.parts.push(...parts);
    else if (parts.length > 0) merged.push({ role, parts: [...parts] });
  }
  const waiting: FilePart[] = [];
  for (const [index, message] of messages.entries()) {
    add(message.role, partsOf(message));
    // The chat formats take only text as a result, so a tool's files follow the results as the user's.
    waiting.push(...(message.files ?? []));
    if (waiting.length > 0 && messages[index + 1]?.role !== "tool") {
      add("user", [textPart("[Attached to the tool results above]"), ...waiting.splice(0)]);
    }
  }
  return merged.map(
    ({ role, parts }) =>
      ({
        role,
        content: (role === "user" ? joinTexts(parts) : parts).map(toSdkPart),
      }) as LanguageModelV4Message,
  );
}

/** A lone text is sent as a string, which is all that servers for text-only models take. */
function joinTexts(parts: readonly Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (last?.type === "text" && part.type === "text")
      joined.splice(-1, 1, textPart(`${last.text}\n\n${part.text}`));
    else joined.push(part);
  }
  return joined;
}

function toSdkPart(part: Part): object {
  if (part.type === "file" || part.type === "reasoning-file") {
    const { type, data, mediaType, providerOptions } = part;
    const filename = mediaType.startsWith("image/") ? undefined : "document.pdf";
    return { type, mediaType, filename, data: { type: "data", data }, providerOptions };
  }
  if (part.type !== "tool-call" || !part.exactInput) return part;
  const exact = parseExactJson(part.exactInput);
  // Behind `toJSON`, the exact numbers survive the copy that OpenRouter's provider makes to sort the keys.
  return { ...part, input: { toJSON: () => exact } };
}
