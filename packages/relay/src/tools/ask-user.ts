import type { Answer, OwnTool, Question } from "@hooman/core";
import * as z from "zod";
import { ASK_USER } from "../policy/policy.ts";
import { ALWAYS_SHOWN, failure, success } from "./results.ts";

const MAX_QUESTION_LENGTH = 3000;
const MAX_OPTION_LENGTH = 200;
const MAX_OPTIONS = 20;

const argumentsSchema = z.lazy(() =>
  z.object({
    question: z.string().trim().min(1).max(MAX_QUESTION_LENGTH),
    options: z.array(z.string().trim().min(1).max(MAX_OPTION_LENGTH)).max(MAX_OPTIONS).nullish(),
  }),
);

export function askUserTool(
  ask: (conversation: string, question: Question, signal: AbortSignal) => Promise<Answer>,
): OwnTool {
  return {
    definition: {
      name: ASK_USER,
      description:
        "Ask the person you are working for a question in their chat, and wait for the answer. " +
        "They may pick one of the options or answer in their own words. Ask only when you cannot go on without them.",
      inputSchema: {
        type: "object",
        properties: {
          question: { type: "string", maxLength: MAX_QUESTION_LENGTH },
          options: {
            type: "array",
            description: "A few short choices, shown as buttons.",
            items: { type: "string", maxLength: MAX_OPTION_LENGTH },
            maxItems: MAX_OPTIONS,
          },
        },
        required: ["question"],
      },
      _meta: ALWAYS_SHOWN,
    },
    async call(given, { caller, signal }) {
      const { data, error } = argumentsSchema.safeParse(given);
      if (!data) return failure(error);
      return success(
        wordsFor(await ask(caller, { question: data.question, options: data.options ?? [] }, signal)),
      );
    },
  };
}

function wordsFor(answer: Answer): string {
  switch (answer.kind) {
    case "option":
      return `The user chose: ${answer.text}`;
    case "text":
      return `The user answered: ${answer.text}`;
    case "dismissed":
      return "The question was dismissed or not answered in time. Do not ask it again.";
    case "nobody":
      return "There is no user available to ask. Carry on with your best judgement.";
  }
}
