import { PDF } from "@hooman/toolbox";
import { firstUnanswered } from "../content/old-files.ts";
import type { Feature } from "../models/call-model.ts";
import { type Message, partsOf } from "../models/messages.ts";
import { ModelError } from "../models/model-error.ts";
import { withoutCalls, withoutFiles, withoutReasoning } from "../models/rewrite.ts";

/** How servers say that they cannot take a feature at all. */
const UNSUPPORTED: Record<Feature, RegExp> = {
  tools:
    /(not|n't|no endpoints found that) support (for )?(tool|function)|(tool|function)(s| use| call(s|ing))?\W* (is |are )?(not (supported|enabled)|unsupported)|enable-auto-tool-choice|tools param requires/i,
  reasoning:
    /property 'reasoning\w*' is unsupported|reasoning(_content)?\W+(property .{0,60}unsupported|extra inputs|is not supported with)/i,
  effort:
    /reasoning.?effort|not support thinking|thinking.{0,30}not supported|invalid reasoning value|reasoning is mandatory/i,
  usage: /stream_options|include_usage/i,
  temperature: /temperature/i,
  system:
    /system (role|message|prompt)s? .{0,10}not supported|not support .{0,3}system|developer instruction/i,
};

interface Repair {
  /** What a provider says when this is the fault. */
  readonly symptom: RegExp;
  apply(message: Message, isNew: boolean): Message;
}

const FILES = /image|vision|multimodal|media|pdf|document|\bfile|too large|content must be a string/i;

/** In the order of what they cost the conversation. */
const REPAIRS: readonly Repair[] = [
  { symptom: /thinking|thought|reasoning|signature|encrypted/i, apply: withoutReasoning },
  {
    symptom: /pdf|document/i,
    apply: (message) => withoutFiles(message, ({ mediaType }) => mediaType === PDF),
  },
  { symptom: FILES, apply: (message, isNew) => (isNew ? withoutFiles(message) : message) },
  { symptom: /tool|function|role|thinking|thought|reasoning/i, apply: withoutCalls },
  { symptom: FILES, apply: (message) => withoutFiles(message) },
];

/** The features that `error` may be about. */
export function refusedFeatures(error: unknown): Feature[] {
  if (!(error instanceof ModelError) || error.reason !== "refused") return [];
  return (Object.keys(UNSUPPORTED) as Feature[]).filter((feature) => UNSUPPORTED[feature].test(error.detail));
}

/**
 * The messages to try after `error`, or undefined if nothing is left. Repairs that fit the provider's words come
 * first. The others follow, because many providers do not say what they object to.
 */
export function repair(messages: readonly Message[], { reason, detail }: ModelError): Message[] | undefined {
  const candidates =
    reason === "refused"
      ? [...REPAIRS.filter(({ symptom }) => symptom.test(detail)), ...REPAIRS]
      : REPAIRS.filter(({ symptom }) => reason === "overflow" && symptom === FILES);
  const from = firstUnanswered(messages);
  for (const { apply } of candidates) {
    const repaired = messages.map((message, index) => apply(message, index >= from));
    if (repaired.some((message, index) => message !== messages[index])) return repaired;
  }
  return undefined;
}

/** A model that declined to go on from these results would decline every later message too. */
export function withoutNewResults(messages: readonly Message[]): Message[] {
  const from = firstUnanswered(messages);
  return messages.map((message, index) => {
    const [result] = partsOf(message);
    if (index < from || result?.type !== "tool-result") return message;
    // A failure from an earlier turn, such as a cancelled call, is not what it declined.
    if (result.output.type !== "text" && messages.at(-1)?.role !== "tool") return message;
    const value = "[The call was made, but its result is left out: the provider declined to go on from it]";
    return { role: "tool", content: [{ ...result, output: { type: "error-text", value } }] };
  });
}
