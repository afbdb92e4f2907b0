import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Meta, PermissionRequestParams } from "../../wire-to-server.ts";
import { describeError } from "../errors.ts";
import type { Host } from "../host/host.ts";
import type { ChatWriter } from "../outbound/chat-writer.ts";
import { retry } from "../retry.ts";
import {
  choicesOf,
  keyOf,
  LONGEST_OUTCOME,
  optionHints,
  pointerTo,
  type Request,
  typingHint,
} from "./wording.ts";

const FILE_WITHIN_MS = 10_000;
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
  attachment?: PermissionRequestParams["attachment"],
): Promise<Posted | undefined> {
  const { meta } = request;
  const { buttons } = writer.chat;
  const report = (error: unknown): void => host.log(`Could not ask yet: ${describeError(error)}`);
  const post = async (text: string): Promise<void> => {
    for (const step of writer.steps(meta, { text })) await retry(step, signal, report);
  };
  if (attachment && writer.chat.sendFile) await postFile(writer, meta, attachment, signal).catch(report);
  const always = request.options.filter(({ id }) => request.kind === "permission" && id === "allow_always");
  const isCrowded = request.options.length > (buttons?.mostForApproval ?? Number.POSITIVE_INFINITY);
  const typed = isCrowded ? always : [];
  const choices = choicesOf(request)
    .map(({ label }, index) => ({ label, data: `${keyOf(request.id)}:${index}` }))
    .filter((_, index) => !typed.some((option) => option === request.options[index]));
  if (!buttons || choices.length > (buttons.most ?? choices.length)) {
    const patterns = always.filter(({ label }) => !/^Always(?: allow)?$/.test(label));
    await post(`${request.text}\n\n${typingHint(request)}${optionHints(request, patterns)}`);
    return undefined;
  }
  const hint = request.kind === "ask" ? `\n\n${typingHint(request)}` : optionHints(request, typed);
  const withOutcome = `${request.text}${hint}\n\n**${"x".repeat(LONGEST_OUTCOME)}**`;
  const long = writer.split(withOutcome, "buttons").length > 1;
  if (long) await post(request.text);
  const text = long ? pointerTo(request) : request.text;
  const prompt = {
    text: writer.split(text + hint, "buttons")[0] ?? writer.split(pointerTo(request))[0],
    buttons: choices,
  };
  const handle = await retry(() => writer.paced(meta, () => buttons.show(meta, prompt)), signal, report);
  return { handle, text };
}

/** Tried only briefly, since the request must not wait for its file. */
async function postFile(
  writer: ChatWriter,
  to: Meta,
  { name, text }: NonNullable<PermissionRequestParams["attachment"]>,
  signal: AbortSignal,
): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "hooman-request-"));
  const path = join(folder, name.replace(/[^\w.-]|^\.|^$/g, "_"));
  const briefly = AbortSignal.any([signal, AbortSignal.timeout(FILE_WITHIN_MS)]);
  try {
    await writeFile(path, text);
    await retry(() => writer.say(to, { text: "", attachments: [path] }), briefly);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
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
  const text = `${posted.text}\n\n**${outcome.charAt(0).toUpperCase()}${outcome.slice(1)}**`;
  const retire = async (): Promise<unknown> =>
    buttons.retire?.(meta, posted.handle, writer.split(text, "buttons").at(-1));
  await retry(
    () => writer.paced(meta, retire),
    AbortSignal.any([host.signal, AbortSignal.timeout(RETIRE_WITHIN_MS)]),
  );
}
