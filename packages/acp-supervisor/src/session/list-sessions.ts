import * as z from "zod";
import type { AgentProcess } from "../process/agent-process.ts";

/** A session that an agent has on the host, whoever began it. */
export interface ListedSession {
  readonly session: string;
  readonly directory: string;
  readonly title?: string;
  /** When it was last changed. */
  readonly at?: number;
}

const MOST_PAGES = 5;

const text = z.string().nullish();
const pageSchema = z.object({
  sessions: z.array(z.object({ sessionId: z.string(), cwd: z.string(), title: text, updatedAt: text })),
  nextCursor: text,
});

export async function listSessions(process: AgentProcess): Promise<ListedSession[]> {
  if (!process.capabilities.sessionCapabilities?.list) return [];
  const listed: ListedSession[] = [];
  let cursor: string | null | undefined;
  for (let pages = 0; pages === 0 || (cursor && pages < MOST_PAGES); pages++) {
    const page = pageSchema.parse(
      await process.call("session/list", { cursor }, process.options.limits.open),
    );
    for (const { sessionId, cwd, title, updatedAt } of page.sessions) {
      const at = Date.parse(updatedAt ?? "") || undefined;
      listed.push({ session: sessionId, directory: cwd, title: title ?? undefined, at });
    }
    cursor = page.nextCursor;
  }
  return listed;
}
