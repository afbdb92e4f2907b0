import type {
  LanguageModelV4FinishReason,
  LanguageModelV4StreamPart,
  LanguageModelV4Usage,
  SharedV4ProviderOptions,
} from "@ai-sdk/provider";
import { isRecord, parseExactJson, ThinkingFilter } from "@hooman/core";
import type { CallPart, Message, Part } from "./messages.ts";

export interface ModelCall {
  readonly toolCallId: string;
  readonly toolName: string;
  /** Whatever the model wrote, which may not even be JSON. */
  readonly input: unknown;
}

/** What a model said in one step. */
export interface ModelReply {
  /** All of it, as later requests repeat it. */
  readonly message: Message;
  readonly text: string;
  readonly hasThoughts: boolean;
  readonly calls: readonly ModelCall[];
  readonly finish: LanguageModelV4FinishReason["unified"];
  readonly usage: LanguageModelV4Usage;
}

export interface ReplyListener {
  onText?(text: string): void;
  onThought?(text: string): void;
  onWarning?(warning: string): void;
}

interface Block {
  readonly type: "text" | "reasoning";
  text: string;
  /** A provider wants its metadata back, such as the signature of a thought. */
  providerOptions?: SharedV4ProviderOptions;
}

/** The stream ended without an error, and yet without a whole answer. */
export class BrokenReply extends Error {
  constructor(reason = "no reason given") {
    super(`its answer broke off (${reason})`);
  }
}

/** Collects a model's stream, and tells `listener` of its words as they come. */
export async function readReply(
  stream: AsyncIterable<LanguageModelV4StreamPart>,
  listener: ReplyListener,
): Promise<ModelReply> {
  const parts: Part[] = [];
  const calls: ModelCall[] = [];
  const blocks = new Map<string, Block>();
  const written = new Map<string, string>();
  let [text, hasThoughts] = ["", false];
  let current: Block | undefined;
  let end: Extract<LanguageModelV4StreamPart, { type: "finish" }> | undefined;

  function think(thought: string): void {
    hasThoughts ||= thought !== "";
    if (thought) listener.onThought?.(thought);
  }
  function say(words: string): void {
    text += words;
    if (current) current.text += words;
    listener.onText?.(words);
  }
  const tags = new ThinkingFilter({ onText: say, onThought: think });
  function blockFor(part: { type: string; id: string; providerMetadata?: SharedV4ProviderOptions }): Block {
    const type = part.type.startsWith("text") ? "text" : "reasoning";
    const key = `${type}/${part.id}`;
    const open = part.type.endsWith("-start") ? undefined : blocks.get(key);
    const block = open ?? { type, text: "" };
    if (!open) parts.push(block);
    blocks.set(key, block);
    block.providerOptions = part.providerMetadata ?? block.providerOptions;
    return block;
  }

  for await (const part of stream) {
    switch (part.type) {
      case "text-delta":
        current = blockFor(part);
        tags.push(part.delta);
        break;
      case "reasoning-delta":
        blockFor(part).text += part.delta;
        think(part.delta);
        break;
      case "text-start":
      case "text-end":
      case "reasoning-start":
      case "reasoning-end":
        blockFor(part);
        break;
      case "tool-input-delta":
        written.set(part.id, (written.get(part.id) ?? "") + part.delta);
        break;
      case "tool-call": {
        // OpenRouter's provider 3.1 turns malformed arguments into `{}`, and the tool would run with its defaults.
        const json = (part.input === "{}" && written.get(part.toolCallId)) || part.input;
        const call = {
          toolCallId: part.toolCallId,
          toolName: legal(part.toolName),
          input: argumentsIn(json),
        };
        calls.push(call);
        parts.push({ ...callPart(call), providerOptions: part.providerMetadata });
        break;
      }
      case "custom":
        parts.push({ type: part.type, kind: part.kind, providerOptions: part.providerMetadata });
        break;
      case "stream-start":
        for (const warning of part.warnings) listener.onWarning?.(Object.values(warning).join(": "));
        break;
      case "finish":
        end = part;
        break;
      case "error":
        throw part.error;
      default:
      // The rest is of no use in a later request, or comes of features that we do not ask for.
    }
  }
  tags.end();
  const { unified: finish, raw } = end?.finishReason ?? {};
  if (!end || !finish || finish === "error" || finish === "interrupted" || (finish === "other" && !raw)) {
    throw new BrokenReply(raw);
  }
  const content = parts.filter((part) => part.type !== "text" || part.text.trim() || part.providerOptions);
  const message = { role: "assistant", content } as const;
  return {
    message,
    text,
    hasThoughts: hasThoughts || parts.some(({ type }) => type === "reasoning"),
    calls,
    finish,
    usage: end.usage,
  };
}

function argumentsIn(json: string): unknown {
  try {
    const input = parseExactJson(json.trim() || "{}") ?? {};
    // Some servers encode the arguments twice.
    return typeof input === "string" ? parseExactJson(input) : input;
  } catch {
    // The model is told that its arguments are malformed.
    return json;
  }
}

/** Providers refuse a whole history over one call whose arguments are no object. */
function callPart({ input, ...call }: ModelCall): CallPart {
  const exact = JSON.stringify(isRecord(input) ? input : {});
  const plain = JSON.parse(exact);
  return {
    type: "tool-call",
    ...call,
    input: plain,
    exactInput: JSON.stringify(plain) === exact ? undefined : exact,
  };
}

/** They do the same over an illegal name. */
function legal(toolName: string): string {
  return toolName.replace(/[^\w-]/g, "_").slice(0, 64) || "_";
}
