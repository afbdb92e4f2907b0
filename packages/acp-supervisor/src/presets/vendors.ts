export interface Vendor {
  /** The base address of its API, as the AI SDK takes it. */
  readonly url: string;
  /** The variables that may hold its key. */
  readonly keys: readonly string[];
}

const vendor = (url: string, ...keys: string[]): Vendor => ({ url, keys });

/** The model APIs that agents know by name, under the names of opencode's catalogue. */
export const VENDORS: Readonly<Record<string, Vendor>> = {
  anthropic: vendor("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
  openai: vendor("https://api.openai.com/v1", "OPENAI_API_KEY"),
  google: vendor(
    "https://generativelanguage.googleapis.com/v1beta",
    "GEMINI_API_KEY",
    "GOOGLE_API_KEY",
    "GOOGLE_GENERATIVE_AI_API_KEY",
  ),
  openrouter: vendor("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
  groq: vendor("https://api.groq.com/openai/v1", "GROQ_API_KEY"),
  mistral: vendor("https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
  xai: vendor("https://api.x.ai/v1", "XAI_API_KEY"),
  deepseek: vendor("https://api.deepseek.com", "DEEPSEEK_API_KEY"),
  cerebras: vendor("https://api.cerebras.ai/v1", "CEREBRAS_API_KEY"),
};
