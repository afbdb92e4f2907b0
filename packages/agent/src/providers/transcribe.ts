import { setTimeout as delay } from "node:timers/promises";
import { backoff, messageOf } from "@hooman/core";
import * as z from "zod";
import { ModelError } from "../models/model-error.ts";
import { providerRequest } from "./provider-request.ts";
import type { ProviderEntry } from "./providers.ts";
import { type Model, resolveModel } from "./resolve-model.ts";

const ATTEMPTS = 3;
const LONGEST_WAIT_MS = 20_000;
const answer = z.object({ text: z.string() });

export interface TranscriptionModel {
  /** The name of one of the providers. */
  readonly provider: string;
  readonly model: string;
}

/**
 * The words in `audio`, from a provider with OpenAI's `/audio/transcriptions`, which goes by the file's extension.
 *
 * @throws an error whose message is one sentence without secrets.
 */
export async function transcribeAudio(
  providers: readonly ProviderEntry[],
  { provider, model: id }: TranscriptionModel,
  audio: File,
  signal: AbortSignal,
): Promise<string> {
  const model = resolveModel({ providers, llms: [{ name: id, provider, options: { model: id } }] }, id);
  const form = new FormData();
  form.set("model", id);
  form.set("file", audio);
  for (let attempt = 1; ; attempt++) {
    try {
      return await request(model, form, signal);
    } catch (cause) {
      signal.throwIfAborted();
      const error = ModelError.from(cause, model);
      const wait = error.retryAfterMs ?? backoff(attempt + 3);
      if (!error.isPassing || attempt === ATTEMPTS || wait > LONGEST_WAIT_MS) throw error;
      await delay(wait, undefined, { signal });
    }
  }
}

/** Its failures have the fields of the AI SDK's, which `ModelError` reads. */
async function request(model: Model, form: FormData, signal: AbortSignal): Promise<string> {
  const url = `${model.connection.baseURL}/audio/transcriptions`;
  const response = await providerRequest(model, url, signal, form).catch((error: Error) => {
    throw Object.assign(new Error(messageOf(error.cause ?? error)), { url, isRetryable: true });
  });
  const responseBody = await response.text();
  const isJson = response.ok && response.headers.get("content-type")?.includes("json");
  const text = isJson ? answer.safeParse(JSON.parse(responseBody)).data?.text : undefined;
  if (text !== undefined) return text;
  throw Object.assign(new Error("its answer holds no transcript"), {
    statusCode: response.status,
    responseBody,
    responseHeaders: Object.fromEntries(response.headers),
  });
}
