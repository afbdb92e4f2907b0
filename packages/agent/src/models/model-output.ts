import { isRecord } from "@hooman/core";
import type { AssistantContent, AssistantModelMessage, ContentPart, ToolSet } from "ai";

export interface ModelCall {
  readonly toolCallId: string;
  readonly toolName: string;
  /** Whatever the model wrote, which may not even be JSON. */
  readonly input: unknown;
}

/** What a model said in one step. */
export interface ModelOutput {
  /** All of it, as later requests repeat it. */
  readonly message: AssistantModelMessage;
  readonly text: string;
  readonly calls: readonly ModelCall[];
}

export type Part = ContentPart<ToolSet>;
type SentPart = Exclude<AssistantContent, string>[number];

export function outputOf(parts: readonly Part[]): ModelOutput {
  return {
    message: { role: "assistant", content: parts.flatMap(sendable) },
    text: parts.map((part) => (part.type === "text" ? part.text : "")).join(""),
    calls: parts
      .filter((part) => part.type === "tool-call")
      .map(({ toolCallId, toolName, input }) => ({ toolCallId, toolName: legal(toolName), input })),
  };
}

/** A provider wants its metadata back, such as the signature of a thought. */
function sendable(part: Part): SentPart | [] {
  const providerOptions = "providerMetadata" in part ? part.providerMetadata : undefined;
  switch (part.type) {
    case "text":
      return part.text || providerOptions ? { type: part.type, text: part.text, providerOptions } : [];
    case "reasoning":
      return { type: part.type, text: part.text, providerOptions };
    case "file":
    case "reasoning-file":
      return { type: part.type, data: part.file.base64, mediaType: part.file.mediaType, providerOptions };
    case "custom":
      return { type: part.type, kind: part.kind, providerOptions };
    case "tool-call": {
      // Providers refuse a whole history over one call with an illegal name, or arguments that are no object.
      const [toolName, input] = [legal(part.toolName), isRecord(part.input) ? part.input : {}];
      return { type: part.type, toolCallId: part.toolCallId, toolName, input, providerOptions };
    }
    default:
      // No provider wants its sources back, and the rest comes of tools that it runs itself. We ask for none.
      return [];
  }
}

function legal(toolName: string): string {
  return toolName.replace(/[^\w-]/g, "_").slice(0, 64) || "_";
}
