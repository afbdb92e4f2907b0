import { type Models, resolveModel } from "./resolve-model.ts";

interface Listing {
  readonly data?: readonly { readonly id: string }[];
  readonly models?: readonly { readonly name: string }[];
}

/**
 * Asks the provider of one of `llms` for its models, which proves the address and the key at no cost.
 * A provider that keeps no such list gives an empty one.
 */
export async function listModels(models: Models, llm: string): Promise<string[]> {
  const { wire, connection, provider } = resolveModel(models, llm);
  const { apiKey, baseURL, query, headers } = connection;
  const login: Record<string, string> =
    wire === "anthropic"
      ? { "x-api-key": apiKey, "anthropic-version": "2023-06-01" }
      : wire === "google"
        ? { "x-goog-api-key": apiKey }
        : { ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  const { host } = new URL(baseURL);
  const response = await fetch(`${baseURL}/models${query}`, {
    headers: { ...login, ...headers },
    redirect: "manual",
    signal: AbortSignal.timeout(15_000),
  }).catch((cause) => {
    throw new Error(
      `${host} cannot be reached. Check the network, and the address of the provider "${provider}".`,
      { cause },
    );
  });
  // Google answers a bad key with 400.
  if ([400, 401, 403].includes(response.status)) {
    throw new Error(
      `${host} refused the key (HTTP ${response.status}). Check the key of the provider "${provider}".`,
    );
  }
  const listing = (await response.json().catch(() => undefined)) as Listing | undefined;
  return (
    listing?.data?.map(({ id }) => id) ??
    listing?.models?.map(({ name }) => name.replace(/^models\//, "")) ??
    []
  );
}
