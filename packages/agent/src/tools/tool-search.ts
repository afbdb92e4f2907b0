import { describeSearchable, searchTools, TOOL_SEARCH } from "@hooman/core";
import type { AgentTool } from "./agent-tool.ts";
import { failure } from "./tool-servers.ts";

export const SEARCH_TOOL = "tool_search";

/**
 * The tools to put in a request. Those that are seldom needed are left to `tool_search`, which adds to `found`, and
 * so are all of the servers' when they are too many or take more than `maxBytes`. The latest in `found` are offered.
 */
export function offeredTools(tools: readonly AgentTool[], found: Set<string>, maxBytes: number): AgentTool[] {
  const sizeOf = ({ definition }: AgentTool): number => JSON.stringify(definition).length;
  const bytes = (list: readonly AgentTool[]): number => list.reduce((sum, tool) => sum + sizeOf(tool), 0);
  const usual = tools.filter((tool) => tool.deferred === "crowded");
  const isCrowded = usual.length > TOOL_SEARCH.mostOffered || bytes(usual) > maxBytes;
  const deferred = tools.filter((tool) =>
    isCrowded ? tool.deferred !== "never" : tool.deferred === "seldom",
  );
  if (!isCrowded && bytes(deferred) < TOOL_SEARCH.leastSavedBytes) return [...tools];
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
  for (const stale of [...found].slice(0, -TOOL_SEARCH.mostOffered)) found.delete(stale);
}

function searchTool(tools: readonly AgentTool[], found: Set<string>): AgentTool {
  const definitions = tools.map(({ definition }) => definition);
  return {
    definition: {
      name: SEARCH_TOOL,
      description: `Loads tools by name or keyword, ${describeSearchable(definitions.map(({ name }) => name))}`,
      inputSchema: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
      annotations: { readOnlyHint: true },
    },
    kind: "search",
    asks: false,
    deferred: "never",
    preview: async ({ query }) => ({ title: `Find tools for ${query}` }),
    async call({ query }) {
      if (typeof query !== "string") return failure("query must be a string.");
      const matches = searchTools(definitions, query);
      for (const { name } of matches.toReversed()) markUsed(found, name);
      const lines = matches.map(({ name, description = "" }) => `${name}: ${description.slice(0, 160)}`);
      return { content: [{ type: "text", text: lines.join("\n") || "No tool matches. Try other words." }] };
    },
  };
}
