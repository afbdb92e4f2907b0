import type { ContentBlock, SessionUpdate } from "@agentclientprotocol/sdk";
import { partsOf, transcribe } from "../models/messages.ts";
import type { History } from "./history.ts";

/** A call goes by the number of its result's message, since some providers use an id more than once. */
export function callId(messageNumber: number): string {
  return `call-${messageNumber}`;
}

/** The updates that show a stored session to a client. */
export function* replay({ messages, header }: History): Generator<SessionUpdate> {
  const inputs = new Map<string, unknown>();
  for (const [index, message] of messages.entries()) {
    const sessionUpdate = message.role === "user" ? "user_message_chunk" : "agent_message_chunk";
    for (const part of partsOf(message)) {
      if (part.type === "text") {
        yield { sessionUpdate, content: text(part.text) };
      } else if (part.type === "file" && part.mediaType.startsWith("image/")) {
        yield {
          sessionUpdate,
          content: { type: "image", data: part.data, mimeType: part.mediaType },
        };
      } else if (part.type === "reasoning" && part.text) {
        yield { sessionUpdate: "agent_thought_chunk", content: text(part.text) };
      } else if (part.type === "tool-call") {
        inputs.set(part.toolCallId, part.input);
      } else if (part.type === "tool-result") {
        yield {
          sessionUpdate: "tool_call",
          toolCallId: callId(header.first + index),
          title: part.toolName,
          status: part.output.type === "text" ? "completed" : "failed",
          rawInput: inputs.get(part.toolCallId),
          content: [{ type: "content", content: text(transcribe(message)) }],
        };
      }
    }
  }
}

function text(text: string): ContentBlock {
  return { type: "text", text };
}
