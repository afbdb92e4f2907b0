// For an agent that puts every listed tool in every request. The list stays the same whatever it finds, so that a
// provider's cache holds, and so a tool that it has found is called through another.
import { describeSearchable, isRecord, parseExactJson, searchTools, TOOL_SEARCH } from "@hooman/core";
import type { Listing } from "../catalogue/listing.ts";
import type { Params } from "../protocol/json-rpc.ts";

export const FIND_TOOLS = "find_tools";
export const CALL_TOOL = "call_tool";

/** The tools to leave out of the list: the seldom needed, or all of the servers' when they are too many. */
export function unlistedAmong(listings: readonly Listing[]): Listing[] {
  const isSeldom = ({ definition }: Listing): boolean => metaOf(definition)[TOOL_SEARCH.seldom] === true;
  const usual = listings.filter(
    (listing) =>
      listing.server !== undefined &&
      !isSeldom(listing) &&
      metaOf(listing.definition)["anthropic/alwaysLoad"] !== true,
  );
  const unlisted = [...listings.filter(isSeldom), ...(usual.length > TOOL_SEARCH.mostOffered ? usual : [])];
  const saved = unlisted.reduce((bytes, { json }) => bytes + json.length, 0);
  return saved < TOOL_SEARCH.leastSavedBytes ? [] : unlisted;
}

export function searchDefinitions(unlisted: readonly Listing[]): object[] {
  const names = unlisted.map(({ definition }) => definition.name);
  return [
    {
      name: FIND_TOOLS,
      description: `Finds tools for ${CALL_TOOL} by name or keyword, ${describeSearchable(names)}`,
      inputSchema: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
      annotations: { readOnlyHint: true },
    },
    {
      name: CALL_TOOL,
      description: `Calls a tool that ${FIND_TOOLS} has described.`,
      inputSchema: {
        type: "object",
        // As text, because some providers take no object whose properties are not listed.
        properties: { name: { type: "string" }, arguments: { type: "string", description: "A JSON object" } },
        required: ["name", "arguments"],
      },
    },
  ];
}

export function findTools(unlisted: readonly Listing[], { query }: Params): string {
  if (typeof query !== "string") throw new Error('Give the words to look for as "query".');
  const found = searchTools(
    unlisted.map(({ definition }) => definition),
    query,
  );
  const lines = found.map(({ name, description, inputSchema }) =>
    JSON.stringify({ name, description, inputSchema }),
  );
  return lines.join("\n") || "No tool matches. Try other words.";
}

/** The call that a call of `call_tool` stands for. */
export function innerCall({ name, arguments: given }: Params): { name: string; args: Params } {
  if (typeof name !== "string") throw new Error(`Give the tool's "name", as ${FIND_TOOLS} shows it.`);
  const args = typeof given === "string" ? parseExactJson(given || "{}") : (given ?? {});
  if (!isRecord(args)) throw new Error('"arguments" must be one JSON object.');
  return { name, args };
}

function metaOf({ _meta }: Listing["definition"]): Params {
  return isRecord(_meta) ? _meta : {};
}
