import type { Answer, ChannelEvent, InquiryResponse, Question, Turn } from "@hooman/core";
import type { Secrets } from "../secrets.ts";
import type { Audience } from "./audience.ts";
import type { InquiryRequest } from "./pending-inquiries.ts";

/** An answer that came after its question had ended, as a message for the conversation. */
export type LateAnswer = Pick<ChannelEvent, "origin" | "content" | "private" | "automated" | "guest">;

export function questionRequest(
  { question, options }: Question,
  secrets: Secrets,
  turn: Turn,
  audience: () => Audience,
  onLate: (message: LateAnswer) => void,
): InquiryRequest<Answer> {
  return {
    kind: "question",
    audiences: () => [audience()],
    compose: (frame) => ({
      ...frame,
      kind: "question",
      question: secrets.hide(question),
      options: options.map((option) => secrets.hide(option)),
    }),
    read(response) {
      const value = answerOf(response, options);
      return value && { value, outcome: value.kind === "dismissed" ? "dismissed" : "answered" };
    },
    late(answer, user) {
      if (!("text" in answer)) return;
      const bySender = user === turn.origin.user;
      onLate({
        origin: { ...turn.origin, user },
        content: `You asked: ${question}\nMy answer: ${answer.text}`,
        private: turn.private && bySender,
        // Answering a question must not turn an automated sender into one who may approve.
        automated: turn.cause === "automated" && bySender,
        // Nor a guest into a member.
        ...(turn.guest && bySender && { guest: true }),
      });
    },
  };
}

function answerOf(response: InquiryResponse, options: readonly string[]): Answer | undefined {
  if (response.kind === "approval") return undefined;
  if (response.kind === "dismissed") return { kind: "dismissed" };
  if (response.kind === "text") return { kind: "text", text: response.text };
  const text = options[response.index];
  return text === undefined ? undefined : { kind: "option", index: response.index, text };
}
