import { shellQuote } from "@hooman/core";

/**
 * Every message calls this program `hooman`. Whoever started it by npx or by a script of the checkout has no
 * such command, and gets a line that makes one.
 */
export function aliasAdvice(): string[] {
  if (!process.env.npm_lifecycle_event) return [];
  const path = shellQuote(process.argv[1] ?? "");
  return [`If your shell does not know \`hooman\`, this teaches it:\n\`alias hooman=${shellQuote(path)}\``];
}
