import { type AgentFailure, hasCode, messageOf, RPC_CODE } from "@hooman/core";
import type { Preset } from "./presets/preset.ts";

const MAX_DETAIL_LENGTH = 500;
/** Some agents use ACP's code for a missing login for any error, so the message must be about a login too. */
const ABOUT_LOGIN =
  /auth|\b(log(ged)?|sign(ed)?)[ -]?(in|out)\b|credential|\bset up\b|key\b|\btoken\b.*(expired|invalid|revoked)|(expired|invalid) token\b|\b40[13]\b/i;
// Agents word it in many ways, under three codes. A model or a file that is not found must not match.
const MISSING_SESSION =
  /\b(session|conversation|thread)\b[^.:]{0,80}\b(not found|not loaded|does not exist)|\b(no such|unknown|invalid) session\b|\bno (conversation|rollout|previous sessions?) found|^(resource )?not found\.?$|^resource not found/i;

/** Carries a failure up to the public method that returns it. */
export class AgentFailureError extends Error {
  readonly state: AgentFailure["state"];

  constructor(state: AgentFailure["state"], reason: string) {
    super(reason);
    this.state = state;
  }
}

/** An agent's JSON-RPC error. Agents put the cause in `data`, under a message such as "Internal error". */
export class AgentRpcError extends Error {
  readonly code: unknown;
  readonly data: unknown;
  readonly method: string;
  /** `message` with less cut off, since the wait that a provider states may come last. */
  readonly text: string;

  constructor(
    method: string,
    { code, message, data }: { code?: unknown; message?: unknown; data?: unknown },
  ) {
    const { details, message: inner } = (data ?? {}) as Record<string, unknown>;
    const cause = [details, inner, data].find((part) => typeof part === "string");
    const outer = typeof message === "string" ? message : "Unknown error";
    const text = cause && !outer.includes(cause) ? `${outer}: ${cause}` : outer;
    super(text.slice(0, MAX_DETAIL_LENGTH));
    this.text = text.slice(0, 10 * MAX_DETAIL_LENGTH);
    this.data = data;
    this.code = code;
    this.method = method;
  }
}

export function isMethodNotFound(error: unknown): boolean {
  return error instanceof AgentRpcError && error.code === RPC_CODE.methodNotFound;
}

export function isSessionNotFound(error: unknown): boolean {
  return (
    error instanceof AgentRpcError &&
    (error.code === RPC_CODE.resourceNotFound || MISSING_SESSION.test(error.message))
  );
}

export function needsLogin(error: unknown): boolean {
  if (!(error instanceof AgentRpcError) || error.code !== RPC_CODE.authRequired) return false;
  // Opening a session calls no model, so there the code can mean nothing else.
  return error.method === "session/new" || ABOUT_LOGIN.test(error.message);
}

/** Puts any error in words for a chat. */
export function toFailure(error: unknown, agent: string, preset: Preset | undefined): AgentFailure {
  if (error instanceof AgentFailureError) return { state: error.state, reason: error.message };
  const detail = messageOf(error);
  if (hasCode(error, "unavailable")) return { state: "unavailable", reason: detail };
  if (hasCode(error, "ENOSPC", "EDQUOT"))
    return { state: "unavailable", reason: `The disk is full.\n${detail}` };
  if (!needsLogin(error)) return { state: "failed", reason: detail };
  const fix = preset?.login ?? "Log in with its own command, or put its key in the agent's `env`.";
  return {
    state: "unavailable",
    reason: `The agent "${agent}" needs a login (${detail.replace(/\s+/g, " ")}). ${fix}`,
  };
}
