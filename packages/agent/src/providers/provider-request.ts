import type { Model } from "./resolve-model.ts";

/** A request to a provider outside the AI SDK, with its key. With a `body`, it is a POST. */
export function providerRequest(
  { wire, connection: { apiKey, query, headers } }: Model,
  url: string,
  signal: AbortSignal,
  body?: object,
): Promise<Response> {
  const login: Record<string, string> =
    wire === "anthropic"
      ? { "x-api-key": apiKey, "anthropic-version": "2023-06-01" }
      : wire === "google"
        ? { "x-goog-api-key": apiKey }
        : { ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  return fetch(url + query, {
    method: body ? "POST" : "GET",
    headers: { ...login, ...(body && { "content-type": "application/json" }), ...headers },
    body: body && JSON.stringify(body),
    // A redirect would take the key to another host.
    redirect: "manual",
    signal,
  });
}
