import { describeError } from "../errors.ts";
import type { Host } from "../host/host.ts";
import type { ChatWriter } from "../outbound/chat-writer.ts";
import { splitMarkdown } from "../outbound/split-markdown.ts";
import { retry } from "../retry.ts";
import { choicesOf, keyOf, type Request, typingHint } from "./wording.ts";

/** Room below a prompt for the word that says how it ended. */
const OUTCOME_ROOM = 24;
const RETIRE_WITHIN_MS = 5 * 60 * 1000;

/** The message that carries a request's buttons. */
export interface Posted {
  readonly handle: unknown;
  readonly text: string;
}

/** Posts a request, trying until `signal` aborts. Nothing is cut: a long one takes several messages. */
export async function postPrompt(
  host: Host,
  writer: ChatWriter,
  request: Request,
  signal: AbortSignal,
): Promise<Posted | undefined> {
  const { meta } = request;
  const { buttons, maxLength = Number.POSITIVE_INFINITY } = writer.chat;
  const report = (error: unknown): void => host.log(`Could not ask yet: ${describeError(error)}`);
  const post = async (text: string): Promise<void> => {
    for (const step of writer.steps(meta, { text })) await retry(step, signal, report);
  };
  const choices = choicesOf(request);
  if (!buttons || choices.length > (buttons.most ?? choices.length)) {
    await post(`${request.text}\n\n${typingHint(request)}`);
    return undefined;
  }
  const whole = request.kind === "ask" ? `${request.text}\n\n${typingHint(request)}` : request.text;
  const parts = splitMarkdown(whole, (buttons.maxLength ?? maxLength) - OUTCOME_ROOM);
  const text = parts.pop() ?? "";
  for (const part of parts) await post(part);
  const prompt = {
    text,
    buttons: choices.map(({ label }, index) => ({ label, data: `${keyOf(request.id)}:${index}` })),
  };
  const handle = await retry(() => writer.paced(meta, () => buttons.show(meta, prompt)), signal, report);
  return { handle, text: text.replace(`\n\n${typingHint(request)}`, "") };
}

export async function retirePrompt(
  host: Host,
  writer: ChatWriter,
  { meta }: Request,
  posted: Posted,
  outcome: string,
): Promise<void> {
  const { buttons } = writer.chat;
  if (!buttons?.retire) return;
  const word = outcome.replace(/[^a-z ]/gi, " ").slice(0, OUTCOME_ROOM - 8);
  const text = `${posted.text}\n\n**${word.charAt(0).toUpperCase()}${word.slice(1)}**`;
  const retire = async (): Promise<unknown> => buttons.retire?.(meta, posted.handle, text);
  await retry(
    () => writer.paced(meta, retire),
    AbortSignal.any([host.signal, AbortSignal.timeout(RETIRE_WITHIN_MS)]),
  );
}
