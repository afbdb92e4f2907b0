import { isRecord } from "./json.ts";

const MAX_PAGES = 10_000;

/**
 * The items under `key` on every page of an MCP list, a page at a time. `request` gets each page's params.
 * A cursor that comes round again ends the list.
 */
export async function* listPages(
  key: string,
  request: (params: { cursor?: unknown }) => Promise<unknown>,
): AsyncGenerator<unknown[], void> {
  const cursors = new Set<unknown>();
  for (let cursor: unknown; !cursors.has(cursor); ) {
    if (cursors.add(cursor).size > MAX_PAGES) throw new Error(`the list has over ${MAX_PAGES} pages`);
    const page = await request(cursor === undefined ? {} : { cursor }).catch((error: unknown) => {
      // MCP says that an empty cursor is a real one, but some servers mean "no more" by it, and then refuse it.
      if (cursor === "") return { [key]: [] };
      throw error;
    });
    // Go's encoder writes an empty list as null.
    const items = isRecord(page) && page[key] === null ? [] : isRecord(page) && page[key];
    if (!isRecord(page) || !Array.isArray(items)) throw new Error("the answer holds no list");
    yield items;
    cursor = page.nextCursor ?? undefined;
  }
}
