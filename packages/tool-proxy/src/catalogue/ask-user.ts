/** The host's tool for putting a question to a person. No route hides it. */
export const ASK_USER = "ask_user";

/** Gemini CLI 0.72 drops any MCP tool that is called `ask_user`, along with its own, so it gets this name. */
export const ASK_PERSON = "ask_person";

/** Of the tool's two names, the one that this client is not shown. Both can be called. */
export function unlistedName(clientName: string): string {
  return clientName.startsWith("gemini-cli") ? ASK_USER : ASK_PERSON;
}
