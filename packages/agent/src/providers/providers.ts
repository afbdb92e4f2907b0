/** An entry of `providers`: a service, and how to reach it. */
export interface ProviderEntry {
  readonly name: string;
  /** Its kind, such as `anthropic` or `ollama`. */
  readonly provider: string;
  readonly options?: Readonly<Record<string, unknown>>;
}

export interface ProviderKind {
  readonly wire: "anthropic" | "responses" | "chat" | "google" | "groq" | "openrouter" | "compatible";
  /** The context length, in tokens, assumed for a model that has no `context` option. */
  readonly context: number;
  readonly baseURL?: string;
  /** The usual variables for its key, the best known first. None if it needs no key. */
  readonly keys?: readonly [string, ...string[]];
  /** The variable by which the vendor's own clients are pointed at another host. */
  readonly address?: string;
}

const hosted = (wire: ProviderKind["wire"], baseURL: string, key: string): ProviderKind => ({
  wire,
  context: 128_000,
  baseURL,
  keys: [key],
});

/** The kinds of provider, by the name that `provider` takes. */
export const PROVIDER_KINDS: ReadonlyMap<string, ProviderKind> = new Map(
  Object.entries<ProviderKind>({
    anthropic: {
      wire: "anthropic",
      context: 200_000,
      baseURL: "https://api.anthropic.com/v1",
      keys: ["ANTHROPIC_API_KEY"],
      address: "ANTHROPIC_BASE_URL",
    },
    openai: {
      wire: "responses",
      context: 128_000,
      baseURL: "https://api.openai.com/v1",
      keys: ["OPENAI_API_KEY"],
      address: "OPENAI_BASE_URL",
    },
    google: {
      wire: "google",
      context: 1_000_000,
      baseURL: "https://generativelanguage.googleapis.com/v1beta",
      keys: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GOOGLE_API_KEY"],
      address: "GOOGLE_GEMINI_BASE_URL",
    },
    openrouter: hosted("openrouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    groq: hosted("groq", "https://api.groq.com/openai/v1", "GROQ_API_KEY"),
    xai: hosted("compatible", "https://api.x.ai/v1", "XAI_API_KEY"),
    ollama: { wire: "compatible", context: 32_000, baseURL: "http://127.0.0.1:11434/v1" },
    "openai-compatible": { wire: "compatible", context: 32_000 },
  }),
);

const ENDPOINT = /\/(chat\/completions|responses|messages)$/;
const VERSION = /\/v\d\w*$/;

/**
 * Gives each provider that names no key the one in its vendor's usual variable. That key goes only to the
 * host it is for: the vendor's, or the one that the vendor's address variable names beside it.
 */
export function withUsualKeys(
  providers: readonly ProviderEntry[],
  env: Readonly<Record<string, string | undefined>>,
): ProviderEntry[] {
  return providers.map((entry) => {
    const { keys, address, baseURL: vendor } = PROVIDER_KINDS.get(entry.provider) ?? {};
    const { options = {} } = entry;
    const logsIn = Object.keys(options.headers ?? {}).some((name) => /^authorization$|api-key$/i.test(name));
    if (!keys || options.apiKey !== undefined || logsIn) return entry;
    const named = (address && env[address]) || undefined;
    const baseURL = options.baseURL ?? named;
    const belongs = originOf(baseURL ?? vendor) === originOf(named ?? vendor);
    const apiKey = belongs ? keys.map((key) => env[key]).find(Boolean) : undefined;
    return { ...entry, options: { ...options, baseURL, apiKey } };
  });
}

/**
 * Turns a configured `baseURL` into the prefix for the API's paths. People paste it with or without the version
 * (`/v1`), so a missing one is added. A full endpoint (`.../chat/completions`) is taken literally.
 */
export function apiRoot(pasted: string, { wire, baseURL: vendor }: ProviderKind): string {
  const url = new URL(pasted);
  const usual = vendor ? new URL(vendor).pathname : "/v1";
  const path = url.pathname.replace(/\/+$/, "");
  if (ENDPOINT.test(path)) url.pathname = path.replace(ENDPOINT, "");
  else if (usual.startsWith(`${path}/`)) url.pathname = usual;
  // The vendors' own clients add the version to whatever they are given.
  else if (["anthropic", "google"].includes(wire) && !VERSION.test(path)) url.pathname = path + usual;
  url.search = "";
  url.hash = "";
  return url.href.replace(/\/+$/, "");
}

function originOf(address: unknown): string | undefined {
  return URL.parse(String(address))?.origin;
}
