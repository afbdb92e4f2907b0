import { createHash } from "node:crypto";

// What the real services refuse, from their documentation, their SDKs' source and their users' reports.

type Refusal = [status: number, message: string];

const THINKING = /^(redacted_)?thinking$/;

/** Claude binds a thought to the system prompt, the tools and the messages before it. */
export function claudeSignature({ system, tools, messages }, upTo = messages.length): string {
  const earlier = messages
    .slice(0, upTo)
    .map(({ role, content }) => [role, content.filter(({ type }) => !THINKING.test(type))]);
  const prefix = JSON.stringify([system, tools, earlier], (key, value) =>
    key === "cache_control" ? undefined : value,
  );
  return `signed-${createHash("sha256").update(prefix).digest("hex").slice(0, 12)}`;
}

function anthropic(body): Refusal | undefined {
  const ids = new Set();
  for (const [index, { content }] of body.messages.entries()) {
    const answered = (body.messages[index + 1]?.content ?? []).map((block) => block.tool_use_id);
    for (const block of content) {
      const refuse = (why: string): Refusal => [400, `messages.${index}.content: ${why}`];
      if (block.type === "thinking" && block.signature !== claudeSignature(body, index))
        return refuse(
          "Invalid `signature` in `thinking` block. The block is bound to a different conversation.",
        );
      if (block.type === "text" && !block.text.trim()) return refuse("text content blocks must be non-empty");
      if (block.type === "image" && block.source.data.length > 5 * 2 ** 20)
        return refuse("image exceeds 5 MB maximum");
      if (block.type !== "tool_use") continue;
      if (ids.has(block.id)) return refuse("`tool_use` ids must be unique");
      if (!answered.includes(block.id))
        return refuse("`tool_use` ids were found without `tool_result` blocks");
      ids.add(block.id);
    }
  }
  return undefined;
}

function groq({ messages }): Refusal | undefined {
  if (messages.some((message) => "reasoning_content" in message))
    return [
      400,
      "'messages.2' : for 'role:assistant' the following must be satisfied[('messages.2' : property 'reasoning_content' is unsupported)]",
    ];
  const parts = messages.flatMap(({ content }) => (Array.isArray(content) ? content : []));
  if (parts.filter(({ type }) => type === "image_url").length > 5) return [400, "Too many images provided"];
  return undefined;
}

function openrouter({ model, messages }): Refusal | undefined {
  const unsigned = messages.some((message) => message.tool_calls && !message.reasoning_details?.length);
  return model.startsWith("google/") && unsigned
    ? [400, "Function call is missing a thought_signature in functionCall parts."]
    : undefined;
}

export function refusalOf(path: string, body): Refusal | undefined {
  if (path.includes("/messages")) return anthropic(body);
  if (body.model === "openai/gpt-oss-120b") return groq(body);
  return body.model?.includes("/") ? openrouter(body) : undefined;
}
