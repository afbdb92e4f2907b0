import type {
  LanguageModelV4CustomPart,
  LanguageModelV4ReasoningPart,
  LanguageModelV4TextPart,
  LanguageModelV4ToolCallPart,
  SharedV4ProviderOptions,
} from "@ai-sdk/provider";

// These are stored, so a later version must still read them.

export type TextPart = LanguageModelV4TextPart;

export interface FilePart {
  readonly type: "file" | "reasoning-file";
  /** In base64. */
  readonly data: string;
  readonly mediaType: string;
  /** The text that replaces the file when it is too old, or a model cannot take it. */
  readonly fallback?: string;
  /** An estimate, where it differs from that for an image. */
  readonly tokens?: number;
  readonly providerOptions?: SharedV4ProviderOptions;
}

export interface CallPart extends LanguageModelV4ToolCallPart {
  /** The arguments as JSON text, if `input` has lost digits of a large integer. */
  readonly exactInput?: string;
}

interface ResultPart {
  readonly type: "tool-result";
  readonly toolCallId: string;
  readonly toolName: string;
  readonly output: { readonly type: "text" | "error-text"; readonly value: string };
}

export type Part =
  TextPart | FilePart | CallPart | ResultPart | LanguageModelV4ReasoningPart | LanguageModelV4CustomPart;

export interface Message {
  readonly role: "user" | "assistant" | "tool";
  /** A tool's message holds one result. */
  readonly content: string | readonly Part[];
  /** The files that came with that result. */
  readonly files?: readonly FilePart[];
  /** Whether it holds the notes that replaced older messages. */
  readonly summary?: boolean;
}

export function textPart(text: string): TextPart {
  return { type: "text", text: text.toWellFormed() };
}

export function isFile(part: Part): part is FilePart {
  return part.type === "file";
}

export function partsOf({ content }: Message): readonly Part[] {
  return typeof content === "string" ? [textPart(content)] : content;
}

export function filesOf(message: Message): FilePart[] {
  return [...(message.files ?? []), ...partsOf(message).filter(isFile)];
}

export function inputText({ input, exactInput }: CallPart): string {
  return exactInput ?? JSON.stringify(input);
}

/** A message as plain text, without thoughts or the bytes of files. */
export function transcribe(message: Message): string {
  const lines = partsOf(message).flatMap((part) => {
    if (part.type === "tool-call") return `Calls ${part.toolName} with ${inputText(part)}`;
    if (part.type === "tool-result") return part.output.value;
    return part.type === "text" ? part.text : isFile(part) ? `[${part.mediaType}]` : [];
  });
  return lines.join("\n");
}
