import { PROVIDER_KINDS } from "@hooman/agent/providers";
import type { Config, Edit } from "@hooman/config";
import { type Setup, unknownValue } from "./setup.ts";

/** The model for speech of each kind of provider that has one. */
const MODELS = new Map([
  ["openai", "gpt-transcribe"],
  ["groq", "whisper-large-v3-turbo"],
]);
const WITH_VOICE = ["telegram", "slack", "discord", "whatsapp"];
const HOW =
  "To have voice messages transcribed, run `hooman init --transcription openai` or `groq`, " +
  'or name a local program under "transcription" in config.json.';

/** Offers to transcribe voice messages. A script gets that only by its flag, since the audio leaves this machine. */
export async function offerTranscription(setup: Setup): Promise<void> {
  const { flags, dialogue } = setup;
  if (flags.transcription !== undefined) return transcribeWith(setup, flags.transcription);
  const config = setup.config();
  const hasVoice = Object.values(config.servers).some(
    (server) => "channel" in server && WITH_VOICE.includes(server.channel),
  );
  if (config.transcription || !hasVoice) return;
  const kind = [...MODELS.keys()].find(
    (kind) => entryOf(config, kind) ?? config.environment[variableOf(kind)],
  );
  if (kind && (await dialogue.confirm(`Send voice messages to ${kind}, to be transcribed?`, false)))
    return transcribeWith(setup, kind);
  dialogue.tell(HOW);
}

async function transcribeWith(setup: Setup, kind: string): Promise<void> {
  const model = MODELS.get(kind);
  if (!model) throw unknownValue("--transcription", kind, [...MODELS.keys()]);
  const config = setup.config();
  const existing = entryOf(config, kind);
  const provider = existing ?? (config.providers.some(({ name }) => name === kind) ? `${kind}-speech` : kind);
  const { timeout: _, ...written } = config.transcription ?? {};
  if (!(await setup.mayWrite("Transcription", config.transcription && written, { provider, model }))) return;
  const edits: Edit[] = [[["transcription"], { provider, model }]];
  if (!existing) {
    const variable = variableOf(kind);
    const question = { message: `The API key for ${kind}`, secret: true, scripted: `Set ${variable}.` };
    await setup.saveSecrets({
      [variable]: config.environment[variable] || (await setup.dialogue.text(question)),
    });
    edits.push([
      ["providers", -1],
      { name: provider, provider: kind, options: { apiKey: `\${${variable}}` } },
    ]);
  }
  setup.edit(setup.paths.config, edits);
  setup.dialogue.tell(`Voice messages are transcribed by ${model} at ${kind}.`);
}

/** An entry with a `baseURL` is another service that only speaks the vendor's format. */
function entryOf({ providers }: Config, kind: string): string | undefined {
  return providers.find(({ provider, options }) => provider === kind && !options.baseURL)?.name;
}

function variableOf(kind: string): string {
  return PROVIDER_KINDS.get(kind)?.keys?.[0] ?? "";
}
