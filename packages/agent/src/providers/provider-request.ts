import type { Model } from "./resolve-model.ts";

/** A request to a provider outside the AI SDK, with its key. With a `body`, it is a POST, of JSON or of a form. */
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
  const isJson = body !== undefined && !(body instanceof FormData);
  return fetch(url + query, {
    method: body ? "POST" : "GET",
    headers: { ...login, ...(isJson && { "content-type": "application/json" }), ...headers },
    body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
    // A redirect would take the key to another host.
    redirect: "manual",
    signal,
  });
}
