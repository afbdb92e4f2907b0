import type { Api } from "@hooman/daemon";
import { stringify } from "csv-stringify/sync";

const COLUMNS = ["time", "decision", "action", "input", "requester", "by", "conversation", "message"];

export interface AuditFilter {
  readonly since?: number;
  readonly allowed?: boolean;
  readonly text?: string;
}

/** Every decision that fits, as CSV in which no cell can become a spreadsheet's formula. */
export async function* auditAsCsv(api: Api, filter: AuditFilter): AsyncGenerator<string> {
  let page = await api.call("audit.search", { ...filter, limit: 1000 });
  yield stringify([COLUMNS], { bom: true });
  for (;;) {
    const rows = page.decisions.map((one) => ({
      ...one,
      time: new Date(one.at).toISOString(),
      decision: one.allowed ? "allowed" : "denied",
    }));
    // Quoted, since some spreadsheets also start a new cell at a semicolon.
    yield stringify(rows, { columns: COLUMNS, escape_formulas: true, quoted_string: true });
    if (page.next === undefined) return;
    page = await api.call("audit.search", { ...filter, limit: 1000, before: page.next });
  }
}
