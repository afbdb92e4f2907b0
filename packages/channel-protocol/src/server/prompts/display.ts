import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Meta, PermissionRequestParams } from "../../wire-to-server.ts";
import { describeError } from "../errors.ts";
import type { Host } from "../host/host.ts";
import type { ThreadedRequest } from "../outbound/chat.ts";
import type { ChatWriter } from "../outbound/chat-writer.ts";
import { retry } from "../retry.ts";
import {
  alwaysOptions,
  choicesOf,
  keyOf,
  LONGEST_OUTCOME,
  optionHints,
  pointerTo,
  type Request,
  typingHint,
  withHints,
} from "./wording.ts";

const FILE_WITHIN_MS = 10_000;
const RETIRE_WITHIN_MS = 5 * 60 * 1000;

/** The message that carries a request's buttons, or that people reply to. */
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
  if (writer.chat.ask) {
    await askInThread(writer, request, withHints(request), signal, { attachment, report });
    return { handle: null, text: "" };
  }
  if (attachment && writer.chat.sendFile) await postFile(writer, meta, attachment, signal).catch(report);
  const isCrowded = request.options.length > (buttons?.mostForApproval ?? Number.POSITIVE_INFINITY);
  const typed = isCrowded ? alwaysOptions(request) : [];
  const choices = choicesOf(request)
    .map(({ label }, index) => ({ label, data: `${keyOf(request.id)}:${index}` }))
    .filter((_, index) => !typed.some((option) => option === request.options[index]));
  if (!buttons || choices.length > (buttons.most ?? choices.length)) {
    await post(withHints(request));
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

/** Posts `markdown` so that a reply to it answers the request. */
export async function askInThread(
  writer: ChatWriter,
  { id, kind, meta, expiresAt }: Request,
  markdown: string,
  signal: AbortSignal,
  { attachment, report }: Pick<ThreadedRequest, "attachment"> & { report?: (error: unknown) => void } = {},
): Promise<void> {
  for (const [index, text] of writer.split(markdown).entries()) {
    const request = { key: keyOf(id), kind, expiresAt, attachment: index === 0 ? attachment : undefined };
    await retry(() => writer.paced(meta, async () => writer.chat.ask?.(meta, text, request)), signal, report);
  }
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
