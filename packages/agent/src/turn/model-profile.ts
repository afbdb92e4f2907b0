import type { Feature } from "../models/call-model.ts";
import type { Settings } from "../options.ts";
import { type FileLimits, fileLimits } from "../providers/file-limits.ts";
import { askServer, type ServedModel } from "../providers/local-server.ts";
import { type Model, resolveModel } from "../providers/resolve-model.ts";

/** A server can be restarted with another context length at any time. */
const ASK_AGAIN_MS = 10_000;

/** A model as it really runs, which may differ from its configuration. */
export interface ModelProfile {
  readonly model: Model;
  readonly files: FileLimits;
  /** It grows as the provider refuses things. */
  readonly unsupported: Set<Feature>;
  /** Whether the server drops the start of a request that is too long, where others refuse it. */
  readonly truncates: boolean;
}

/** What a session has learned about one model. */
export interface ModelNotes {
  served?: { readonly model: ServedModel; readonly at: number };
  readonly unsupported: Set<Feature>;
}

/** Checks the entry of `llms` that has this name, and finds out how it runs. */
export async function openModel(
  { options, modelNotes: notes }: { options: Settings; modelNotes: Map<string, ModelNotes> },
  name: string,
  signal: AbortSignal,
): Promise<ModelProfile> {
  const model = resolveModel(options, name);
  const known = notes.get(model.name) ?? { unsupported: new Set() };
  notes.set(model.name, known);
  // A server that refuses what is too long is asked only once, since a wrong length does little harm there.
  const mayTruncate = model.kind === "ollama" || known.served?.model.truncates;
  if (
    !known.served ||
    (mayTruncate && (!known.served.model.context || performance.now() - known.served.at > ASK_AGAIN_MS))
  ) {
    known.served = { model: await askServer(model, signal), at: performance.now() };
  }
  const { context = model.context, takesImages, takesTools, truncates = false } = known.served.model;
  if (takesTools === false) known.unsupported.add("tools");
  return {
    model: { ...model, context: model.isContextSet ? Math.min(context, model.context) : context },
    files: { ...fileLimits(model), ...(takesImages === false && { types: [] }) },
    unsupported: known.unsupported,
    truncates,
  };
}
