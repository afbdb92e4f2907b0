import { searchTerms } from "@hooman/toolbox/memory";
import type { AgentTool } from "./agent-tool.ts";
import { failure } from "./tool-servers.ts";

export const SEARCH_TOOL = "tool_search";
/** Up to this many tools of servers go with every request. It also bounds how many found ones do. */
const MAX_OFFERED = 48;
const MAX_MATCHES = 8;
/** Up to this many are named in the description of the search. */
const MAX_NAMED = 40;
/** A smaller saving is not worth the search and the step that it takes. */
const LEAST_SAVED_BYTES = 2000;

/**
 * The tools to put in a request. Those that are seldom needed are left to `tool_search`, which adds to `found`, and
 * so are all of the servers' when they are too many or take more than `maxBytes`. The latest in `found` are offered.
 */
export function offeredTools(tools: readonly AgentTool[], found: Set<string>, maxBytes: number): AgentTool[] {
  const sizeOf = ({ definition }: AgentTool): number => JSON.stringify(definition).length;
  const bytes = (list: readonly AgentTool[]): number => list.reduce((sum, tool) => sum + sizeOf(tool), 0);
  const usual = tools.filter((tool) => tool.deferred === "crowded");
  const isCrowded = usual.length > MAX_OFFERED || bytes(usual) > maxBytes;
  const deferred = tools.filter((tool) =>
    isCrowded ? tool.deferred !== "never" : tool.deferred === "seldom",
  );
  if (!isCrowded && bytes(deferred) < LEAST_SAVED_BYTES) return [...tools];
  const byName = new Map(deferred.map((tool) => [tool.definition.name, tool]));
  let room = maxBytes;
  const recent = [...found].reverse().flatMap((name) => byName.get(name) ?? []);
  const offered = recent.filter((tool, index) => {
    room -= sizeOf(tool);
    return room >= 0 || index === 0;
  });
  return [
    ...tools.filter((tool) => !byName.has(tool.definition.name)),
    searchTool(deferred, found),
    ...deferred.filter((tool) => offered.includes(tool)),
  ];
}

/** Keeps `found` in order of last use, and drops the least recently used. */
export function markUsed(found: Set<string>, name: string): void {
  found.delete(name);
  found.add(name);
  for (const stale of [...found].slice(0, -MAX_OFFERED)) found.delete(stale);
}

function searchTool(tools: readonly AgentTool[], found: Set<string>): AgentTool {
  const names = tools.map(({ definition }) => definition.name);
  const groups = new Set(
    names.length > MAX_NAMED ? names.map((name) => name.split(/__|_(?!.*__)/)[0]) : names,
  );
  return {
    definition: {
      name: SEARCH_TOOL,
      description:
        `Loads tools by name or keyword, among ${tools.length} more: ${[...groups].slice(0, 50).join(", ")}. ` +
        "Search before saying that you cannot do something.",
      inputSchema: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
      annotations: { readOnlyHint: true },
    },
    kind: "search",
    asks: false,
    deferred: "never",
    preview: async ({ query }) => ({ title: `Find tools for ${query}` }),
    async call({ query }) {
      if (typeof query !== "string") return failure("query must be a string.");
      const matches = rank(tools, query).map((tool) => tool.definition);
      for (const { name } of matches.toReversed()) markUsed(found, name);
      const lines = matches.map(({ name, description = "" }) => `${name}: ${description.slice(0, 160)}`);
      return { content: [{ type: "text", text: lines.join("\n") || "No tool matches. Try other words." }] };
    },
  };
}

/** A word counts for more the fewer tools have it, and thrice in a name. */
function rank(tools: readonly AgentTool[], query: string): AgentTool[] {
  const named = tools.filter(({ definition }) => definition.name === query.trim());
  if (named.length > 0) return named;
  const rows = tools.map((tool) => {
    const { name, description = "" } = tool.definition;
    return {
      tool,
      name: words(name),
      description: words(description),
      score: 0,
    };
  });
  for (const word of words(query)) {
    const having = rows.filter((row) => row.name.has(word) || row.description.has(word));
    const rarity = Math.log(1 + rows.length / having.length);
    for (const row of having) row.score += rarity * (row.name.has(word) ? 3 : 1);
  }
  return rows
    .filter((row) => row.score > 0)
    .sort((a, b) => b.score - a.score || a.name.size - b.name.size)
    .slice(0, MAX_MATCHES)
    .map((row) => row.tool);
}

function words(text: string): Set<string> {
  const spaced = text.slice(0, 2000).replace(/([a-z])([A-Z])/g, "$1 $2");
  const terms = searchTerms(spaced).filter((word) => !/^(an?|the)$/.test(word));
  return new Set(terms.map((word) => word.replace(/(?<=...)s$/, "")));
}
