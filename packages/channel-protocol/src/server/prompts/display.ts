import { describeError } from "../errors.ts";
import type { Host } from "../host/host.ts";
import type { ChatWriter } from "../outbound/chat-writer.ts";
import { retry } from "../retry.ts";
import { choicesOf, keyOf, pointerTo, type Request, typingHint } from "./wording.ts";

const LONGEST_OUTCOME = 16;
const RETIRE_WITHIN_MS = 5 * 60 * 1000;

/** The message that carries a request's buttons. */
export interface Posted {
  readonly handle: unknown;
  /** Markdown. */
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
  const { buttons } = writer.chat;
  const report = (error: unknown): void => host.log(`Could not ask yet: ${describeError(error)}`);
  const post = async (text: string): Promise<void> => {
    for (const step of writer.steps(meta, { text })) await retry(step, signal, report);
  };
  const choices = choicesOf(request);
  if (!buttons || choices.length > (buttons.most ?? choices.length)) {
    await post(`${request.text}\n\n${typingHint(request)}`);
    return undefined;
  }
  const hint = request.kind === "ask" ? `\n\n${typingHint(request)}` : "";
  const withOutcome = `${request.text}${hint}\n\n**${"x".repeat(LONGEST_OUTCOME)}**`;
  const long = writer.split(withOutcome, "buttons").length > 1;
  if (long) await post(request.text);
  const text = long ? pointerTo(request) : request.text;
  const prompt = {
    text: writer.split(text + hint, "buttons")[0] ?? writer.split(pointerTo(request))[0],
    buttons: choices.map(({ label }, index) => ({ label, data: `${keyOf(request.id)}:${index}` })),
  };
  const handle = await retry(() => writer.paced(meta, () => buttons.show(meta, prompt)), signal, report);
  return { handle, text };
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
  const word = outcome.replace(/[^a-z ]/gi, " ").slice(0, LONGEST_OUTCOME);
  const text = `${posted.text}\n\n**${word.charAt(0).toUpperCase()}${word.slice(1)}**`;
  const retire = async (): Promise<unknown> =>
    buttons.retire?.(meta, posted.handle, writer.split(text, "buttons").at(-1));
  await retry(
    () => writer.paced(meta, retire),
    AbortSignal.any([host.signal, AbortSignal.timeout(RETIRE_WITHIN_MS)]),
  );
}
