import { RPC_CODE, RpcError } from "@hooman/core";

/** Pages are large because some clients read only the first. Others take no line over 10 MiB. */
const PAGE_CHARACTERS = 3_000_000;

/** The results of a list method as JSON, by their cursors. `items` are JSON too. */
export type Pages = ReadonlyMap<unknown, string>;

export function paginate(key: string, items: readonly string[]): Pages {
  const pages = new Map<unknown, string>();
  let page: string[] = [];
  let size = 0;
  for (const json of items) {
    if (size > 0 && size + json.length > PAGE_CHARACTERS) {
      pages.set(String(pages.size), `{"${key}":[${page.join(",")}],"nextCursor":"${pages.size + 1}"}`);
      page = [];
      size = 0;
    }
    page.push(json);
    size += json.length;
  }
  return pages.set(String(pages.size), `{"${key}":[${page.join(",")}]}`);
}

export function pageAt(pages: Pages, cursor: unknown): string {
  const page = pages.get(cursor ?? "0");
  if (page !== undefined) return page;
  throw new RpcError(RPC_CODE.invalidParams, "The cursor is not valid. List again from the start.");
}
