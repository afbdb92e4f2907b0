import { withUsualKeys } from "@hooman/agent/providers";
import type { Config, TranscriptionConfig } from "@hooman/config";
import { readAudio } from "./audio.ts";
import { transcribeLocally } from "./local-command.ts";

/**
 * The words in the file at `path`, or undefined if it is not audio.
 * @throws an error whose message tells the sender why there are none.
 */
export async function transcribe(
  config: Config,
  path: string,
  cancelled: AbortSignal,
): Promise<string | undefined> {
  const audio = await readAudio(path);
  if (!audio) return undefined;
  const { transcription } = config;
  if (!transcription) throw new Error('An operator can turn that on with "transcription" in config.json.');
  const limit = AbortSignal.timeout(transcription.timeout);
  const printed = await wordsIn(audio, transcription, config, AbortSignal.any([cancelled, limit])).catch(
    (error: unknown) => {
      throw limit.aborted ? new Error(`It took more than ${transcription.timeout / 1000} s.`) : error;
    },
  );
  // PostgreSQL stores no NUL.
  const text = printed.replaceAll("\0", "").toWellFormed().trim();
  if (!text) throw new Error("No speech was found in it.");
  return text;
}

async function wordsIn(
  audio: File,
  { command, args, provider = "", model = "" }: TranscriptionConfig,
  config: Config,
  signal: AbortSignal,
): Promise<string> {
  if (command) return transcribeLocally({ command, args }, audio, config, signal);
  const { transcribeAudio } = await import("@hooman/agent/transcribe");
  const providers = withUsualKeys(config.providers, config.environment);
  return transcribeAudio(providers, { provider, model }, audio, signal);
}
