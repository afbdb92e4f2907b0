import { type Findings, type Place, suggest, within } from "../problem.ts";
import type { Settings } from "../schema/settings.ts";
import type { TranscriptionConfig } from "../schema/transcription.ts";
import type { Variables } from "./variables.ts";

const WITHOUT_ENDPOINT = ["anthropic", "google", "xai"];

/** Checks that the setting is one of its two forms, and fills in a command's paths. */
export function resolveTranscription(
  { transcription, providers }: Pick<Settings, "transcription" | "providers">,
  file: Place,
  variables: Variables,
  findings: Findings,
): TranscriptionConfig | undefined {
  if (!transcription) return undefined;
  const { provider, model, command, args = ["{file}"] } = transcription;
  const fail = (key: string[], problem: string): void =>
    findings.fail(within(file, "transcription", ...key), problem);
  const [form, foreign] =
    command === undefined ? ["a provider", ["args"]] : ['"command"', ["provider", "model"]];
  for (const key of foreign.filter((key) => key in transcription))
    fail([key], `has no effect with ${form}. Remove one of them.`);

  if (command !== undefined) {
    if (!args.some((arg) => arg.includes("{file}")))
      fail(["args"], 'must hold "{file}", which stands for the audio.');
    const program = command.includes("/") ? variables.path(command, file) : command;
    return { ...transcription, command: program, args: args.map((arg) => variables.tilde(arg)) };
  }
  const kind = providers.find(({ name }) => name === provider)?.provider;
  const names = providers.map(({ name }) => name);
  if (provider === undefined || model === undefined)
    fail([], 'needs "provider" and "model", or else "command".');
  else if (kind === undefined)
    fail(["provider"], `no entry of "providers" is called "${provider}". ${suggest(provider, names)}`);
  else if (WITHOUT_ENDPOINT.includes(kind))
    fail(
      ["provider"],
      `is of kind ${kind}, which Hooman cannot transcribe with. Use openai, groq or openai-compatible.`,
    );
  return transcription;
}
