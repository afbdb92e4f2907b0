import { RPC_CODE } from "@hooman/core";
import * as z from "zod";
import { fail } from "../errors.ts";
import { apiRoot, PROVIDER_KINDS, type ProviderEntry, type ProviderKind } from "./providers.ts";

/** An entry of `llms`: one model of a provider. */
export interface LlmEntry {
  readonly name: string;
  /** The name of a `ProviderEntry`. */
  readonly provider: string;
  readonly options?: Readonly<Record<string, unknown>>;
  readonly default?: boolean;
}

export interface Models {
  readonly providers: readonly ProviderEntry[];
  readonly llms: readonly LlmEntry[];
}

/** A model with its provider, checked and with the defaults filled in. */
export interface Model extends z.output<typeof llmOptions> {
  readonly name: string;
  readonly provider: string;
  readonly kind: string;
  readonly wire: ProviderKind["wire"];
  readonly context: number;
  /** Whether `context` is the configured one, and not a default. */
  readonly isContextSet: boolean;
  readonly connection: {
    apiKey: string;
    baseURL: string;
    /** The query string of the configured `baseURL`, with its `?`. It is added to every request. */
    query: string;
    headers?: Record<string, string>;
  };
}

export const EFFORTS = ["default", "none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export type Effort = (typeof EFFORTS)[number];

// Strict, or a misspelt baseURL would send a private server's key and prompts to the public service.
const providerOptions = z.strictObject({
  apiKey: z.string().trim().optional(),
  baseURL: z.url({ protocol: /^https?$/, error: "Expected an http or https URL" }).optional(),
  headers: z.record(z.string(), z.string()).optional(),
  api: z.enum(["responses", "chat"]).optional(),
});
const usdPerMillion = z.number().min(0);
const llmOptions = z.strictObject({
  model: z.string().min(1),
  maxTokens: z.int().positive().optional(),
  temperature: z.number().min(0).optional(),
  context: z.int().min(1000).optional(),
  fallback: z.boolean().optional(),
  price: z
    .strictObject({
      input: usdPerMillion,
      output: usdPerMillion,
      cacheRead: usdPerMillion.optional(),
      cacheWrite: usdPerMillion.optional(),
    })
    .optional(),
});

/** The name of the default model, or "" if none is set up. A session still opens, and its first prompt fails. */
export function defaultLlm({ llms }: Models): string {
  return (llms.find((llm) => llm.default) ?? llms[0])?.name ?? "";
}

/**
 * Checks one entry of `llms` and its provider, and no other, without a request to it.
 *
 * @throws an error whose message is one sentence with the cause and the fix.
 */
export function resolveModel({ providers, llms }: Models, name: string): Model {
  if (llms.length === 0)
    fail('No model is set up: run `hooman init`, or add "providers" and "llms".', RPC_CODE.authRequired);
  const llm = llms.find((llm) => llm.name === name) ?? fail(`No entry of "llms" is called "${name}".`);
  const provider =
    providers.find((provider) => provider.name === llm.provider) ??
    fail(`No entry of "providers" is called "${llm.provider}".`);
  const subject = `The provider "${provider.name}"`;
  const kind =
    PROVIDER_KINDS.get(provider.provider) ??
    fail(
      `${subject} has the unsupported kind "${provider.provider}": use ${[...PROVIDER_KINDS.keys()].join(", ")}.`,
    );

  const { api, apiKey = "", headers, ...given } = parse(providerOptions, provider.options, subject);
  const baseURL = given.baseURL ?? kind.baseURL ?? fail(`${subject} needs a "baseURL" in its options.`);
  if (api === "responses" && kind.wire !== "responses")
    fail(`${subject} must be of kind openai to use "api".`);
  if (kind.keys && !apiKey && !given.baseURL && !headers) {
    fail(
      `${subject} has no key: set ${kind.keys[0]}, or add "apiKey" to its options.`,
      RPC_CODE.authRequired,
    );
  }
  const options = parse(llmOptions, llm.options, `The model "${name}"`);
  return {
    ...options,
    name,
    provider: provider.name,
    kind: provider.provider,
    wire: kind.wire === "responses" ? (api ?? kind.wire) : kind.wire,
    context: options.context ?? kind.context,
    isContextSet: options.context !== undefined,
    connection: { apiKey, baseURL: apiRoot(baseURL, kind), query: new URL(baseURL).search, headers },
  };
}

function parse<Schema extends z.ZodObject>(
  schema: Schema,
  options: unknown,
  subject: string,
): z.output<Schema> {
  const parsed = schema.safeParse(options ?? {});
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => [...path, message].join(": ")).join("; ");
  return fail(`${subject} has bad options (${problems}): it takes ${Object.keys(schema.shape).join(", ")}.`);
}
