import { findCommand } from "@hooman/acp-supervisor";
import { withUsualKeys } from "@hooman/agent/providers";
import type { Config } from "@hooman/config";
import { messageOf } from "@hooman/core";
import { type Finding, ok, problem, warning } from "./finding.ts";
import { whereItIs } from "./programs.ts";

const SUBJECT = "transcription";

/** Finds the program, or tries the provider's address and key at no cost. */
export async function checkTranscription({
  transcription,
  providers,
  environment,
}: Config): Promise<Finding[]> {
  if (!transcription) return [];
  const { command, provider = "", model = "" } = transcription;
  if (command) {
    if (findCommand(command, environment)) return [ok(SUBJECT, `Audio goes to ${command}.`)];
    const fix = whereItIs(command, environment) ?? "Install it, or give its full path.";
    return [problem(SUBJECT, `${command} was not found, or is not executable. ${fix}`)];
  }
  const { listModels } = await import("@hooman/agent/list-models");
  const llms = [{ name: model, provider, options: { model } }];
  try {
    const listed = await listModels({ providers: withUsualKeys(providers, environment), llms }, model);
    return listed.length === 0 || listed.includes(model)
      ? [ok(SUBJECT, `Audio goes to ${model} at the provider "${provider}".`)]
      : [warning(SUBJECT, `The provider "${provider}" does not list ${model}. Check transcription.model.`)];
  } catch (error) {
    return [problem(SUBJECT, messageOf(error))];
  }
}
