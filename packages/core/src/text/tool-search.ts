// Finding a tool by words, for the built-in agent and for the proxy, which both keep seldom needed tools out of requests.
import { searchTerms } from "./search-terms.ts";

export const TOOL_SEARCH = {
  /** Up to this many tools of servers go with every request. */
  mostOffered: 48,
  /** A smaller saving is not worth the search and the step that it takes. */
  leastSavedBytes: 2000,
  /** The key in a tool's `_meta` that leaves it to be found by search. */
  seldom: "hooman/seldom",
} as const;

const MAX_MATCHES = 8;
/** Up to this many are named in the description of a search. */
const MAX_NAMED = 40;

interface Described {
  readonly name: string;
  readonly description?: string | undefined;
}

/** What a search can find, for its description: the tools by name, or by their servers if they are many. */
export function describeSearchable(names: readonly string[]): string {
  const groups = new Set(
    names.length > MAX_NAMED ? names.map((name) => name.split(/__|_(?!.*__)/)[0]) : names,
  );
  return (
    `among ${names.length} more: ${[...groups].slice(0, 50).join(", ")}. ` +
    "Search before saying that you cannot do something."
  );
}

/** The best matches first. A word counts for more the fewer tools have it, and thrice in a name. */
export function searchTools<T extends Described>(tools: readonly T[], query: string): T[] {
  const named = tools.filter(({ name }) => name === query.trim());
  if (named.length > 0) return named;
  const rows = tools.map((tool) => ({
    tool,
    name: words(tool.name),
    description: words(tool.description ?? ""),
    score: 0,
  }));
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
