import { expect } from "vitest";

/** The parts of a request to a model that a provider's cache goes by, in order, each as it was sent. */
function cachedParts(text: string): string[] {
  // The marks that say how far to cache move on with each request, and are no part of what is cached.
  const { tools, system, messages } = JSON.parse(text, (key, value) =>
    key === "cache_control" ? undefined : value,
  );
  // Anthropic reads a text as a list of one block, which is the only form that can carry such a mark.
  const blocks = ({ role, content, ...rest }) =>
    (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? [{}])).map((block) => [
      role,
      block,
      rest,
    ]);
  return [tools, system, ...messages.flatMap(blocks)].map((part) => JSON.stringify(part));
}

/** Each of these requests must begin with all of the one before it. */
export function expectGrowingPrefix(requests: readonly string[]): void {
  const parts = requests.map(cachedParts);
  for (const [index, earlier] of parts.slice(0, -1).entries())
    expect(parts[index + 1].slice(0, earlier.length), `request ${index + 2}`).toEqual(earlier);
}
