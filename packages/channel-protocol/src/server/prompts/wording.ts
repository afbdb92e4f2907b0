// The wording of approvals and questions, and the reading of what people type in answer.
import { createHash } from "node:crypto";
import { backticksAround } from "@hooman/core";
import type { AskRequestParams, Meta, PermissionRequestParams } from "../../wire-to-server.ts";

/** An approval or a question, as plain JSON. */
export interface Request {
  readonly id: string;
  readonly kind: "permission" | "ask";
  /** Markdown. */
  readonly text: string;
  readonly options: readonly { readonly id: string; readonly label: string }[];
  readonly approvers?: readonly string[];
  /** By the platform's clock. */
  readonly askedAt: number;
  readonly expiresAt: number;
  readonly meta: Meta;
}

/** The fields that an answer adds to `request_id`. */
export type Choice =
  { behavior: string; reason?: string } | { option_id: string } | { answer: string } | { dismissed: true };

/** For hosts that do not say how long they wait. */
const DEFAULT_WAIT_MS = 10 * 60 * 1000;
const DEFAULT_OPTIONS = [
  { id: "allow_once", label: "Allow" },
  { id: "deny", label: "Deny" },
];
/** "no, use pnpm" or "no 3fa9 use pnpm". "no problem" is not one. */
const DENIAL_WITH_REASON =
  /^(?:no|n|deny)(?:\s+([0-9a-f]{4})[\s,.:;!–—-]+|\s*[,.:;!，]\s*|\s+[–—-]+\s*)(\S.*)$/is;
const LONGEST_NAME = 32;
/** The most that `outcomeText` gives. */
export const LONGEST_OUTCOME = 32 + LONGEST_NAME;
const WORDS: Record<string, readonly string[]> = {
  allow_once: ["yes", "y", "allow", "approve"],
  allow_turn: ["task"],
  allow_always: ["always"],
  deny: ["no", "n", "deny"],
};

export function approval(params: PermissionRequestParams): Omit<Request, "askedAt"> {
  const facts = [...new Set([params.tool_name, params.description, params.input_preview])].join("\n").trim();
  // A model wrote part of this text, so it goes in a code block whose fence the text cannot close.
  const fence = backticksAround(facts, 3);
  const source =
    params.link && /^https?:[^\s<>\\]+$/.test(params.link)
      ? `\n[Open the conversation](<${params.link}>)`
      : "";
  const text = `**Approval needed**\n${fence}\n${facts}\n${fence}${source}`;
  return request(
    "permission",
    text,
    params.options.length > 0 ? params : { ...params, options: DEFAULT_OPTIONS },
  );
}

export function question(params: AskRequestParams): Omit<Request, "askedAt"> {
  const options = params.options.map(({ label }, index) => `${index + 1}. ${label}`).join("\n");
  return request("ask", `${params.question}\n\n${options}`.trim(), params);
}

function request(
  kind: Request["kind"],
  text: string,
  params: Omit<AskRequestParams, "question">,
): Omit<Request, "askedAt"> {
  const { request_id: id, options, approvers, meta, expires_at = Date.now() + DEFAULT_WAIT_MS } = params;
  return { id, kind, text, options, approvers, meta, expiresAt: expires_at };
}

/** Names a request in a button's data, whatever the length of its id. */
export function keyOf(requestId: string): string {
  return createHash("sha256").update(requestId).digest("hex").slice(0, 16);
}

/** What a person types to say which of several approvals they mean. */
function codeOf({ id }: Request): string {
  return keyOf(id).slice(0, 4);
}

/** The text for the buttons of a request that was too long to share a message with them. */
export function pointerTo({ kind }: Request): string {
  return kind === "ask" ? "The question is above." : "**Approval needed** for all of the above.";
}

export function typingHint(request: Request): string {
  if (request.kind === "ask") {
    return `Reply with ${request.options.length > 0 ? "a number or " : ""}your answer, or \`skip\`.`;
  }
  const words = request.options.flatMap(({ id }) => WORDS[id]?.[0] ?? []);
  return `Reply ${words.map((word) => `\`${word} ${codeOf(request)}\``).join(" or ")}.`;
}

/** How to choose options that have no button, or whose word does not say what they cover. */
export function optionHints(request: Request, options: Request["options"]): string {
  const hint = ({ id, label }: Request["options"][number]): string => {
    const quote = backticksAround(label, 1);
    return `\n\nReply \`${WORDS[id]?.[0]} ${codeOf(request)}\` for ${quote}${label}${quote}.`;
  };
  return options.map(hint).join("");
}

export function alwaysOptions({ kind, options }: Request): Request["options"] {
  return options.filter(({ id }) => kind === "permission" && id === "allow_always");
}

/** A request's text where it has no buttons. */
export function withHints(request: Request): string {
  const patterns = alwaysOptions(request).filter(({ label }) => !/^Always(?: allow)?$/.test(label));
  return `${request.text}\n\n${typingHint(request)}${optionHints(request, patterns)}`;
}

/** How a request ended and, if an answer given here ended it, by whom. It is plain text without markup. */
export function outcomeText(
  outcome: string,
  answer?: { readonly choice: Choice; readonly name: string },
): string {
  const word = outcome.replace(/[^a-z ]/gi, " ").slice(0, 16);
  if (!answer || outcomeOf(answer.choice) !== outcome) return word;
  const behavior = "behavior" in answer.choice ? answer.choice.behavior : undefined;
  const verb =
    behavior === "allow_turn"
      ? "allowed for this task"
      : behavior === "allow_always"
        ? "always allowed"
        : word;
  const name = answer.name
    .replace("(@", "(")
    .replace(/[^\p{L}\p{M}\p{N}'’()+-]+/gu, " ")
    .slice(0, LONGEST_NAME)
    .toWellFormed()
    .trim();
  return name ? `${verb} by ${name}` : verb;
}

/** Each button's label and meaning. A question can always be skipped. */
export function choicesOf({ kind, options }: Request): { label: string; choice: Choice }[] {
  if (kind === "permission") return options.map(({ id, label }) => ({ label, choice: { behavior: id } }));
  const choices = options.map(({ id, label }) => ({ label, choice: { option_id: id } }));
  return [...choices, { label: "Skip", choice: { dismissed: true } }];
}

/** Reads `yes`, `task`, `always` or `no`, alone or with the request's code or id. Claude Code's users type the id. */
export function readVerdict(request: Request, text: string): Choice | undefined {
  const [, named = codeOf(request), reason] = DENIAL_WITH_REASON.exec(text) ?? [];
  if (reason && /[\p{L}\p{N}]/u.test(reason))
    return named.toLowerCase() === codeOf(request) ? { behavior: "deny", reason } : undefined;
  const [, word = "", code] = /^([a-z]+)(?:\s+([\w-]+))?[.!]?$/.exec(text.toLowerCase()) ?? [];
  if (code !== undefined && ![codeOf(request), request.id].includes(code)) return undefined;
  const option = request.options.find(({ id }) => WORDS[id]?.includes(word));
  return option && { behavior: option.id };
}

export function namesCode(request: Request, text: string): boolean {
  return text.toLowerCase().split(/\W+/, 2)[1] === codeOf(request);
}

/** Whether `text` is a verdict and nothing more, whichever approval it is for. */
export function isVerdict(text: string): boolean {
  const [, word = ""] = /^([a-z]+)(?:\s+[0-9a-f]{4})?[.!]?$/.exec(text.toLowerCase()) ?? [];
  return Object.values(WORDS).flat().includes(word);
}

/** A chat command, above all /stop, must get through while a question is open. */
export function couldBeAnswer(text: string): boolean {
  return text !== "" && !/^\/[a-z]+(\s|$)/i.test(text);
}

export function readAnswer({ options }: Request, text: string): Choice {
  const lower = text.toLowerCase();
  const option =
    options.find(({ label }) => label.toLowerCase() === lower) ??
    (/^\d+$/.test(text) ? options[Number(text) - 1] : undefined);
  if (option) return { option_id: option.id };
  return lower === "skip" ? { dismissed: true } : { answer: text };
}

/** The outcome that a host would report, for hosts that report none. */
export function outcomeOf(choice: Choice): string {
  if ("behavior" in choice) return choice.behavior === "deny" ? "denied" : "allowed";
  return "dismissed" in choice ? "dismissed" : "answered";
}
