import * as z from "zod";
import { providerRequest } from "./provider-request.ts";
import type { Model } from "./resolve-model.ts";

const ANSWER_MS = 3000;
const LOAD_MS = 300_000;
/** Ollama's default with less than 24 GiB of video memory. */
const OLLAMA_SMALLEST_DEFAULT = 4096;

/** What a server says of one of its models. Whatever it does not say is absent. */
export interface ServedModel {
  /** The context length that it runs the model with, which is often far below what the model was trained for. */
  readonly context?: number;
  readonly takesImages?: boolean;
  readonly takesTools?: boolean;
  /** Whether it drops the start of a request that is too long, where other servers refuse it. */
  readonly truncates?: boolean;
}

const length = z.number().min(256).optional().catch(undefined);
const ollamaShow = z.object({
  capabilities: z.array(z.string()).optional(),
  parameters: z.string().default(""),
  model_info: z.record(z.string(), z.unknown()).nullish(),
  remote_host: z.string().optional(),
});
const ollamaRunning = z.object({ models: z.array(z.object({ name: z.string(), context_length: length })) });
const listing = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      // vLLM and SGLang, llama.cpp, LM Studio's own listing, and several others.
      max_model_len: length,
      meta: z.object({ n_ctx: length }).nullish(),
      loaded_context_length: length,
      context_length: length,
    }),
  ),
});
const llamaProps = z.object({ default_generation_settings: z.object({ n_ctx: length }) });

type Ask = <T>(path: string, schema: z.ZodType<T>, body?: object, ms?: number) => Promise<T | undefined>;

/** Asks a self-hosted server how it runs `model`. One that does not answer such questions still serves it. */
export async function askServer(model: Model, signal: AbortSignal): Promise<ServedModel> {
  const root = model.connection.baseURL.replace(/\/v1$/, "");
  const ask: Ask = async (path, schema, body, ms = ANSWER_MS) => {
    try {
      const limit = AbortSignal.any([signal, AbortSignal.timeout(ms)]);
      const response = await providerRequest(model, root + path, limit, body);
      const answer = await response.json();
      return response.ok ? schema.parse(answer) : undefined;
    } catch {
      // If the server is down, the request for an answer will say so.
      signal.throwIfAborted();
      return undefined;
    }
  };
  if (model.kind === "ollama") return askOllama(model.model, ask);
  if (model.kind !== "openai-compatible" || model.isContextSet) return {};
  const listed = await ask(`${model.connection.baseURL.slice(root.length)}/models`, listing);
  if (!listed) return {};
  const context =
    contextIn(listed, model.model) ??
    (await ask("/props", llamaProps))?.default_generation_settings.n_ctx ??
    contextIn(await ask("/api/v0/models", listing), model.model);
  // People also set up Ollama as a compatible server.
  return context ? { context } : askOllama(model.model, ask);
}

function contextIn(listed: z.output<typeof listing> | undefined, id: string): number | undefined {
  const { data = [] } = listed ?? {};
  // llama.cpp serves its one model under any name.
  const entry = data.length === 1 ? data[0] : data.find((entry) => entry.id === id);
  return entry?.max_model_len ?? entry?.meta?.n_ctx ?? entry?.loaded_context_length ?? entry?.context_length;
}

/** Ollama chooses the length when it loads a model, and cuts a longer request without saying so. */
async function askOllama(model: string, ask: Ask): Promise<ServedModel> {
  let running = await ask("/api/ps", ollamaRunning);
  if (!running) return {};
  const shown = await ask("/api/show", ollamaShow, { model });
  const { capabilities, parameters = "", model_info, remote_host } = shown ?? {};
  const names = [model.toLowerCase(), `${model.toLowerCase()}:latest`];
  const loaded = (): { context_length?: number } | undefined =>
    running?.models.find(({ name }) => names.includes(name.toLowerCase()));
  if (!loaded() && !remote_host) {
    // A request without a prompt only loads the model, which the first message would have to wait for anyway.
    await ask("/api/generate", z.unknown(), { model, stream: false }, LOAD_MS);
    running = await ask("/api/ps", ollamaRunning);
  }
  const trained = Object.entries(model_info ?? {}).find(([key]) => /^\w+\.context_length$/.test(key))?.[1];
  // A cloud model runs at its full length.
  const assumed = remote_host
    ? length.parse(trained)
    : Number(/^num_ctx\s+(\d+)/m.exec(parameters)?.[1] ?? OLLAMA_SMALLEST_DEFAULT);
  return {
    context: loaded()?.context_length ?? assumed,
    takesImages: capabilities?.includes("vision"),
    takesTools: capabilities?.includes("tools"),
    truncates: !remote_host,
  };
}
