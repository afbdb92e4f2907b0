import type * as z from "zod";
import type { Findings } from "../problem.ts";
import { check } from "../schema/check.ts";
import type { Settings } from "../schema/settings.ts";
import { port, wholeNumber } from "../schema/values.ts";

/** The flags of `hooman daemon` that stand in for a key of the file. */
export interface Overrides {
  readonly agent?: string;
  /** `mode`, `model` and `effort` apply to the default agent. */
  readonly mode?: string;
  readonly model?: string;
  readonly effort?: string;
  readonly maxActiveSessions?: number;
  /** In seconds. 0 is never. */
  readonly sessionIdle?: number;
  readonly mcpProxyPort?: number;
}

type Resolved = Omit<Settings, "agent"> & { agent: string };

const LONGEST_IDLE_SECONDS = 24 * 86_400;

export function applyOverrides(settings: Resolved, overrides: Overrides, findings: Findings): Resolved {
  const flag = (name: string, schema: z.ZodType<number>, value: number | undefined): number | undefined =>
    value === undefined ? undefined : check(schema, value, { file: name, key: [] }, findings);

  const { agent, agents, daemon } = settings;
  const { mode, model, effort, sessionIdle } = overrides;
  if (sessionIdle !== undefined && !(sessionIdle >= 0 && sessionIdle <= LONGEST_IDLE_SECONDS)) {
    findings.fail(
      { file: "--session-idle", key: [] },
      `must be seconds, from 0 (never) to ${LONGEST_IDLE_SECONDS}.`,
    );
  }
  return {
    ...settings,
    agents: {
      ...agents,
      [agent]: {
        ...agents[agent],
        ...(mode && { mode }),
        ...(model && { model }),
        ...(effort && { effort }),
      },
    },
    daemon: {
      ...daemon,
      sessions: {
        max:
          flag("--max-active-sessions", wholeNumber(1), overrides.maxActiveSessions) ?? daemon.sessions.max,
        timeout: sessionIdle === undefined ? daemon.sessions.timeout : Math.ceil(sessionIdle * 1000),
      },
      mcproxy: { port: flag("--mcp-proxy-port", port, overrides.mcpProxyPort) ?? daemon.mcproxy.port },
    },
  };
}
