import { type Answer, fillForm, isRecord, type Question } from "@hooman/core";
import type { Params } from "../protocol/json-rpc.ts";

/** Puts a server's elicitation to a person, who is told which server asks. */
export async function askPerson(
  server: string,
  { mode, message, url, requestedSchema }: Params,
  ask: (question: Question) => Promise<Answer>,
): Promise<object> {
  const opening = `The MCP server "${server}" asks: ${message}`;
  if (mode === "url") {
    if (!/^https?:\/\/\S+$/.test(String(url))) return { action: "decline" };
    const { action } = await fillForm({ message: `${opening}\n${url}\nGo on?`, requestedSchema: {} }, ask);
    return { action };
  }
  if (!isRecord(requestedSchema)) return { action: "decline" };
  return fillForm({ message: opening, requestedSchema }, ask);
}
