import { PermanentError } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { JiraApi } from "./api.ts";

/** A quoted string, an escaped character, a bracket, or the ORDER BY clause. */
const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\\.|[()]|\border\s+by\b.*$/gis;
/** A field that is searched for words, as in `comment ~ "disk"`. */
const TEXT_SEARCH = /([^\s("'!~]+)["']?\s*!?~/g;

const parsedSchema = z.object({ queries: z.array(z.object({ errors: z.array(z.string()).default([]) })) });

/** Takes a query apart so that its condition can stand in brackets. `fields` are those whose text it searches. */
export function splitOrder(jql: string): { condition: string; order: string; fields: string[] } {
  let depth = 0;
  let order = "";
  for (const [token] of jql.matchAll(TOKEN)) {
    if (/^order/i.test(token)) order = token;
    if (token === "(") depth++;
    if (token === ")" && --depth < 0) break;
  }
  if (depth !== 0) throw new PermanentError("The brackets of the JQL do not match.");
  const condition = jql.slice(0, jql.length - order.length).trim();
  return { condition, order, fields: Array.from(condition.matchAll(TEXT_SEARCH), ([, field = ""]) => field) };
}

/** What is wrong with a query. A search would take an unknown project for one without issues, and succeed. */
export async function errorsIn(api: JiraApi, jql: string): Promise<string[]> {
  const result = await api.send("POST", "jql/parse?validation=strict", { queries: [jql] });
  return parsedSchema.parse(result).queries.flatMap((query) => query.errors);
}
