import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MARK_PREFIX } from "./environment.ts";
import { listProcesses, type ProcessRow } from "./process-table.ts";
import { Sweep, type TreeIdentity } from "./sweep.ts";

const LEFTOVER_GRACE_MS = 500;

/** One file per running tree, named after its mark. */
function recordsOf(owner: string): string {
  return join(owner, "processes");
}

export function record(owner: string, { mark, pid, birth }: TreeIdentity): void {
  try {
    mkdirSync(recordsOf(owner), { recursive: true, mode: 0o700 });
    writeFileSync(join(recordsOf(owner), mark), [process.pid, pid, birth].join(" "), { mode: 0o600 });
  } catch {
    // A full disk must not keep a child from starting. Only the clean-up after a SIGKILL is lost.
  }
}

export function forget(owner: string, mark: string): void {
  try {
    rmSync(join(recordsOf(owner), mark));
  } catch {
    // A stale record matches no process, and costs the next start one look at the process table.
  }
}

/**
 * Ends what a killed process with the same `owner` left behind. Call it before starting children.
 * After a clean stop it only reads an empty directory.
 */
export async function endLeftovers(owner: string): Promise<void> {
  if (!existsSync(recordsOf(owner))) return;
  const marks = readdirSync(recordsOf(owner)).filter((name) => name.startsWith(MARK_PREFIX));
  if (marks.length === 0) return;
  const table = await listProcesses();
  await Promise.all(marks.map((mark) => endRecorded(owner, mark, table)));
}

async function endRecorded(owner: string, mark: string, table: ProcessRow[]): Promise<void> {
  const path = join(recordsOf(owner), mark);
  if (!existsSync(path)) return;
  const [starter, pid, birth] = readFileSync(path, "utf8").split(" ");
  // Whoever started this tree still runs, as when the directory is a copy of one in use.
  if (table.some((row) => row.pid === Number(pid) && row.parent === Number(starter))) return;
  await new Sweep({ mark, pid: Number(pid) || undefined, birth }, false).end(LEFTOVER_GRACE_MS);
  forget(owner, mark);
}
