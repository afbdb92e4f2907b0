import type { Span, Table } from "../document.ts";
import { parseSpans } from "./spans.ts";

/** The table whose header is the line at `at`, if there is one, and the index of the line after it. */
export function readTable(lines: readonly string[], at: number): [table: Table, next: number] | undefined {
  const [header = "", divider = ""] = [lines[at], lines[at + 1]];
  if (!header.includes("|") || !divider.includes("|") || !/^[\s|:-]+$/.test(divider)) return undefined;
  if (!divider.includes("-") || !cellsOf(divider).every((cell) => /^:?-+:?$/.test(cell))) return undefined;
  const rowOf = (line: string): Span[][] => cellsOf(line).map(parseSpans);
  const rows = [rowOf(header)];
  let next = at + 2;
  for (; lines[next]?.includes("|"); next++) rows.push(rowOf(lines[next] ?? ""));
  return [{ type: "table", rows }, next];
}

/** A bar divides cells unless it is escaped or in code. */
function cellsOf(line: string): string[] {
  const row = line.trim().replace(/^\|/, "");
  const cells: string[] = [];
  let start = 0;
  for (const { 0: found, index } of row.matchAll(/\\\||`[^`]*`|\|/g)) {
    if (found !== "|") continue;
    cells.push(row.slice(start, index));
    start = index + 1;
  }
  if (start < row.length || cells.length === 0) cells.push(row.slice(start));
  return cells.map((cell) => cell.trim().replaceAll("\\|", "|"));
}
