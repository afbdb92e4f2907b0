const PAGE = 500;

/** Up to `limit` rows. `read` is given the last row so far and how many to ask for, until it finds none. */
export async function readPages<Row>(
  limit: number,
  read: (last: Row | undefined, limit: number) => Promise<readonly Row[]>,
): Promise<Row[]> {
  const rows: Row[] = [];
  while (rows.length < limit) {
    const page = await read(rows.at(-1), Math.min(limit - rows.length, PAGE));
    if (page.length === 0) break;
    rows.push(...page);
  }
  return rows;
}
